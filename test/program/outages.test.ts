import { expect, test } from "vitest";
import { MINUTE_MS } from "../../src/core/time.ts";
import { addKey } from "../support/endpoint.ts";
import { CHEAP_NIGHT, startPlain } from "../support/plain-world.ts";
import { ENTITIES, inverterEntities } from "../support/simulated-home.ts";

const modes = ({ home }) => ["garage", "cellar"].map((id) => home.inverter(id).command.mode);
const CHARGING = ["grid_charge", "grid_charge"];
const RELEASED = ["self_consumption", "self_consumption"];

async function midCharge() {
  const program = await startPlain({ level: 10, world: CHEAP_NIGHT, options: { mcp: { allow_writes: true } } });
  await program.advance(2 * MINUTE_MS);
  expect(modes(program)).toEqual(CHARGING);
  const key = addKey(program.app.database, "owner", "admin");
  return { program, ask: (name, input) => program.ask(name, input, key) };
}

const faults = async (ask) => (await ask("get_health")).data.sources.filter(({ state }) => state === "fault");

test.each([
  ["is down", (home) => home.goDown()],
  ["answers 502", (home) => home.answer502()],
  ["hangs", (home) => home.hang()],
  ["rejects the token", (home) => home.rejectToken()],
])("while Home Assistant %s a charge runs out, a write is kept, and then the charge goes on", async (_fault, begin) => {
  const { program, ask } = await midCharge();
  await begin(program.home);
  // Not `program.advance`, which would wait for a server that hangs.
  await program.clock.advance(2 * MINUTE_MS);
  expect((await faults(ask)).map(({ id }) => id)).toContain("connection");
  expect((await ask("set_setting", { name: "backup_reserve_percent", value: 12 })).available).toBe(true);
  await program.clock.advance(18 * MINUTE_MS);
  expect(modes(program)).toEqual(RELEASED);
  expect((await ask("get_status")).data).toMatchObject({ mode: "self_consumption", decided_by: "fail_safe" });

  await program.home.comeBack();
  // A rejected token is tried again only after an hour, so that Core does not ban the address.
  for (let minute = 0; minute < 61 && !program.app.link.connected(); minute++) await program.advance(MINUTE_MS);
  await program.advance(3 * MINUTE_MS);
  expect([modes(program), await faults(ask)]).toEqual([CHARGING, []]);
  expect(program.app.controller.rules().backupReservePercent).toBe(12);
});

test("a quick restart of Core does not interrupt a charge, and brings back the heartbeat", async () => {
  const { program, ask } = await midCharge();
  await program.home.restart();
  for (let minute = 0; minute < 20; minute++) {
    await program.advance(MINUTE_MS);
    expect(modes(program)).toEqual(CHARGING);
  }
  expect(program.home.hub.states.all.has("sensor.batcontrol_edge_heartbeat")).toBe(true);
  expect([await faults(ask), program.home.hub.notifications.size]).toEqual([[], 0]);
});

test("an alert that stands is shown again after a restart of Core", async () => {
  const { program } = await midCharge();
  program.home.setEntity(inverterEntities("garage").level, "unavailable");
  await program.advance(20 * MINUTE_MS);
  await program.home.restart();
  await program.advance(MINUTE_MS);
  expect([...program.home.hub.notifications.keys()]).toEqual(["batcontrol_edge_no_plan"]);
});

test.each([inverterEntities("garage").level, inverterEntities("garage").mode, ENTITIES.price, ENTITIES.gridPower])(
  "a charge goes on when %s is renamed, also after a restart of the add-on",
  async (entityId) => {
    const { program, ask } = await midCharge();
    program.home.renameEntity(entityId, `${entityId}_renamed`);
    await program.advance(20 * MINUTE_MS);
    expect([modes(program), await faults(ask)]).toEqual([CHARGING, []]);
    await program.stopApp();
    expect(modes(program)).toEqual(RELEASED);
    await program.startApp();
    await program.advance(MINUTE_MS);
    expect([modes(program), await faults(ask)]).toEqual([CHARGING, []]);
  },
);
