import { expect, test } from "vitest";
import { planHouse } from "../../src/core/fleet/plan-house.ts";
import { HOUR_MS, MINUTE_MS } from "../../src/core/time.ts";
import { CHEAP_NIGHT, daily, march, startPlain } from "../support/plain-world.ts";
import { ENTITIES, inverterEntities } from "../support/simulated-home.ts";

const modes = ({ home }) => ["garage", "cellar"].map((id) => home.inverter(id).command.mode);
const CHARGING = ["grid_charge", "grid_charge"];
const RELEASED = ["self_consumption", "self_consumption"];
const LEVEL = inverterEntities("garage").level;

test("before Home Assistant answers, reads say why there is nothing yet, and then they recover", async () => {
  const program = await startPlain({ prepare: (home) => home.goDown() });
  for (const name of ["get_status", "get_battery", "get_price_forecast", "get_plan", "list_decisions"]) {
    expect(await program.ask(name), name).toMatchObject({ available: false, reason: expect.stringMatching(/retry/i) });
  }
  expect((await program.ask("get_version")).data.time_zone).toBeNull();
  await program.home.comeBack();
  await program.advance(2 * MINUTE_MS);
  expect((await program.ask("list_decisions")).data.decisions.map((row) => row.decided_by)).toEqual(["planner"]);
});

test("a level that is unavailable for 3 minutes is never read as 0, and starts no grid charge", async () => {
  const program = await startPlain({ clock: "01:58", level: 60, world: CHEAP_NIGHT });
  program.home.setEntity(LEVEL, "unavailable");
  await program.advance(3 * MINUTE_MS);
  const { summary, data } = await program.ask("get_battery");
  expect(data).toMatchObject({ soc_percent: expect.closeTo(60, 0), soc_live: false });
  expect(summary).toContain("was last reported at 60%");
  expect(program.home.actions.filter(({ data }) => JSON.stringify(data).includes("grid_charge"))).toEqual([]);
  program.home.releaseEntity(LEVEL);
  await program.advance(20 * MINUTE_MS);
  expect(program.home.hub.notifications.size).toBe(0);
  expect((await program.ask("get_battery")).data.soc_live).toBe(true);
});

test("a long outage of the level ends a charge, raises one alert, and clears it afterwards", async () => {
  const program = await startPlain({ level: 10, world: CHEAP_NIGHT });
  expect(modes(program)).toEqual(CHARGING);
  program.home.setEntity(LEVEL, "unavailable");
  await program.advance(30 * MINUTE_MS);
  expect(modes(program)).toEqual(RELEASED);
  expect((await program.ask("get_decision")).data).toMatchObject({ decided_by: "fail_safe", reason_code: "no_level" });
  expect(await program.ask("get_battery")).toMatchObject({ available: false, reason: expect.stringContaining(LEVEL) });
  expect((await program.ask("get_current")).data).toMatchObject({ soc_percent: null, import_price_per_kwh: 0.1 });
  expect(program.home.actions.filter(({ action }) => action === "persistent_notification.create")).toHaveLength(1);
  program.home.releaseEntity(LEVEL);
  await program.advance(MINUTE_MS);
  expect([modes(program), program.home.hub.notifications.size]).toEqual([CHARGING, 0]);
});

test("a level that freezes during a charge ends it", async () => {
  const program = await startPlain({ level: 10, world: CHEAP_NIGHT });
  program.home.setEntity(LEVEL, "10");
  await program.advance(HOUR_MS);
  expect(modes(program)).toEqual(RELEASED);
  expect((await program.ask("get_status")).data.reason_code).toBe("no_level");
});

test("when prices run out the battery is released, and sun and consumption can still be asked for", async () => {
  const program = await startPlain({ clock: "12:30" });
  program.home.setEntity(ENTITIES.price, "unavailable", {});
  await program.advance(11 * HOUR_MS);
  expect((await program.ask("get_status")).data.decided_by).toBe("planner");
  await program.advance(HOUR_MS);
  expect((await program.ask("get_status")).data).toMatchObject({ mode: "self_consumption", reason_code: "no_prices" });
  expect(await program.ask("get_price_forecast")).toMatchObject({
    available: false,
    reason: expect.stringContaining(ENTITIES.price),
  });
  expect((await program.ask("get_consumption_forecast")).available).toBe(true);
});

test("a planner that throws releases the battery, and its words reach only the log", async () => {
  let broken = false;
  const planner = (request) => {
    if (broken) throw new Error("canary in the planner");
    return planHouse(request);
  };
  const program = await startPlain({ level: 10, world: CHEAP_NIGHT, app: { planner } });
  expect(modes(program)).toEqual(CHARGING);
  broken = true;
  await program.advance(4 * MINUTE_MS);
  const answer = await program.ask("get_decision");
  expect([modes(program), answer.data.reason_code]).toEqual([RELEASED, "planner_failed"]);
  expect(JSON.stringify(answer)).not.toContain("canary");
  expect(program.logLines.join()).toContain("canary in the planner");
});

test("a planner that stalls across a slot boundary leaves the stored plan to switch on time", async () => {
  let stalled = false;
  const planner = (request) => (stalled ? new Promise(() => undefined) : planHouse(request));
  const world = { ...CHEAP_NIGHT, importPrice: daily(0.4, [2, 3, 0.1]) };
  const program = await startPlain({ clock: "01:50", level: 10, world, app: { planner } });
  stalled = true;
  await program.advance(10 * MINUTE_MS - 3000);
  expect(modes(program)).toEqual(RELEASED);
  await program.advance(3000);
  expect(modes(program)).toEqual(CHARGING);
  expect((await program.ask("get_price_forecast")).data.slots[0]).toMatchObject({
    time_start: march("02:00"),
    value: 0.1,
  });
  await program.advance(25 * MINUTE_MS);
  expect([modes(program), (await program.ask("get_status")).data.reason_code]).toEqual([RELEASED, "planner_failed"]);
});

test.each([
  ["forward", 5 * HOUR_MS],
  ["back", -5 * HOUR_MS],
])("when the clock jumps %s, the next plan is for the new time", async (_direction, byMs) => {
  const program = await startPlain({ level: 10, world: CHEAP_NIGHT });
  program.clock.jump(byMs);
  await program.advance(4 * MINUTE_MS);
  expect(modes(program)).not.toContain("grid_charge");
  const [first] = (await program.ask("get_consumption_forecast")).data.slots;
  expect(first.time_start).toBe(march("02:00") + byMs);
});

test("the journal survives a restart, and a decision reads the same a day later", async () => {
  const program = await startPlain({ level: 10, world: CHEAP_NIGHT });
  await program.advance(MINUTE_MS);
  const { sentence, explanation } = (await program.ask("get_decision", { at: "02:01" })).data;
  await program.stopApp();
  expect(modes(program)).toEqual(RELEASED);
  await program.clock.advance(24 * HOUR_MS);
  await program.startApp();
  expect((await program.ask("get_decision", { at: "yesterday 02:01" })).data).toMatchObject({
    sentence,
    explanation,
    applied: true,
  });
  expect((await program.ask("get_decision", { at: "yesterday 12:00" })).available).toBe(false);
});

test("while Home Assistant is down after a restart, the journal is still told in local time", async () => {
  const program = await startPlain();
  await program.stopApp();
  await program.home.goDown();
  await program.startApp();
  expect((await program.ask("list_decisions")).data.decisions[0].decided_at_local).toBe("2026-03-10 02:00");
});
