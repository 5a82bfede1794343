import { expect, test } from "vitest";
import { MINUTE_MS } from "../../src/core/time.ts";
import { fakeBroker } from "../support/fake-broker.ts";
import { CHARGING, modesOf, RELEASED, startMidCharge } from "../support/owned-program.ts";
import { ENTITIES, inverterEntities } from "../support/simulated-home.ts";

test.each([
  ["is down", (home) => home.goDown()],
  ["answers 502", (home) => home.answer502()],
  ["hangs", (home) => home.hang()],
  ["rejects the token", (home) => home.rejectToken()],
])("while Home Assistant %s a charge runs out, a write is kept, and then the charge goes on", async (_fault, begin) => {
  const program = await startMidCharge();
  await begin(program.home);
  // Not `program.advance`, which would wait for a server that hangs.
  await program.clock.advance(2 * MINUTE_MS);
  expect((await program.faults()).map(({ id }) => id)).toContain("connection");
  expect((await program.ask("set_setting", { name: "backup_reserve_percent", value: 12 })).available).toBe(true);
  await program.clock.advance(18 * MINUTE_MS);
  expect(modesOf(program)).toEqual(RELEASED);
  expect((await program.ask("get_status")).data).toMatchObject({ mode: "self_consumption", decided_by: "fail_safe" });

  await program.home.comeBack();
  // A rejected token is tried again only after an hour, so that Core does not ban the address.
  for (let minute = 0; minute < 61 && !program.app.link.connected(); minute++) await program.advance(MINUTE_MS);
  await program.advance(3 * MINUTE_MS);
  expect([modesOf(program), await program.faults()]).toEqual([CHARGING, []]);
  expect(program.app.controller.rules().backupReservePercent).toBe(12);
});

test("a quick restart of Core does not interrupt a charge, and brings back the heartbeat", async () => {
  const program = await startMidCharge();
  await program.home.restart();
  for (let minute = 0; minute < 20; minute++) {
    await program.advance(MINUTE_MS);
    expect(modesOf(program)).toEqual(CHARGING);
  }
  expect(program.home.hub.states.all.has("sensor.batcontrol_edge_heartbeat")).toBe(true);
  expect([await program.faults(), program.home.hub.notifications.size]).toEqual([[], 0]);
});

test("an alert that stands is shown again after a restart of Core", async () => {
  const program = await startMidCharge();
  program.home.setEntity(inverterEntities("garage").level, "unavailable");
  await program.advance(20 * MINUTE_MS);
  await program.home.restart();
  await program.advance(MINUTE_MS);
  expect([...program.home.hub.notifications.keys()]).toEqual(["batcontrol_edge_no_plan"]);
});

const { level, mode } = inverterEntities("garage");

test.each([level, mode, ENTITIES.script, ENTITIES.price, ENTITIES.gridPower])(
  "a charge goes on when %s is renamed, also after a restart of the add-on",
  async (entityId) => {
    const program = await startMidCharge();
    program.home.renameEntity(entityId, `${entityId}_renamed`);
    await program.advance(20 * MINUTE_MS);
    expect([modesOf(program), await program.faults()]).toEqual([CHARGING, []]);
    // Prices that were read before would carry the charge too.
    expect((await program.ask("get_health")).data.sources.filter(({ state }) => state !== "ok")).toEqual([]);
    await program.stopApp();
    expect(modesOf(program)).toEqual(RELEASED);
    await program.startApp();
    await program.advance(MINUTE_MS);
    expect([modesOf(program), await program.faults()]).toEqual([CHARGING, []]);
  },
);

test("a broker that goes away interrupts no charge, and an override that came over it runs its course", async () => {
  const broker = fakeBroker();
  const program = await startMidCharge({
    options: { entities: { override_controls: true } },
    app: { mqttUrl: "127.0.0.1", dial: broker.dial },
    // Home Assistant listens there: it makes the entities that are announced.
    prepare({ hub }) {
      broker.onPublish = ({ topic }) =>
        topic.endsWith("/config") && hub.states.set("sensor.batcontrol_edge_mode", "unknown", {});
    },
  });
  const set = (key, value, stamp) => broker.deliver("batcontrol_edge/command", broker.commandFor(key, value, stamp));
  set("override_duration", 30, 1);
  set("override_mode_cellar", "hold", 2);
  await program.advance(MINUTE_MS);
  const select = () => broker.latest("batcontrol_edge/state/override_mode_cellar").state;
  expect([select(), await program.faults()]).toEqual(["hold", []]);

  broker.goDown();
  for (let minutes = 0; minutes < 25; minutes += 5) {
    await program.advance(5 * MINUTE_MS);
    expect(modesOf(program)).toEqual(["grid_charge", "hold"]);
  }
  expect((await program.faults()).map(({ id }) => id)).toEqual(["entities"]);
  await program.advance(5 * MINUTE_MS);
  expect(modesOf(program)).toEqual(CHARGING);

  broker.up = true;
  await program.advance(5 * MINUTE_MS);
  expect([select(), await program.faults()]).toEqual(["automatic", []]);
  expect((await program.ask("list_changes")).data.changes).toMatchObject([{ origin: "mqtt", inverter_id: "cellar" }]);
});
