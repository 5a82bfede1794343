import { expect, onTestFinished, test } from "vitest";
import { planHouse } from "../../src/core/fleet/plan-house.ts";
import { HOUR_MS, MINUTE_MS } from "../../src/core/time.ts";
import { CHARGING, modesOf, RELEASED } from "../support/owned-program.ts";
import { CHEAP_NIGHT, daily, march, startPlain } from "../support/plain-world.ts";
import { startProgram } from "../support/program.ts";
import { ENTITIES, inverterEntities } from "../support/simulated-home.ts";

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
  expect(modesOf(program)).toEqual(CHARGING);
  program.home.setEntity(LEVEL, "unavailable");
  await program.advance(30 * MINUTE_MS);
  expect(modesOf(program)).toEqual(RELEASED);
  expect((await program.ask("get_decision")).data).toMatchObject({ decided_by: "fail_safe", reason_code: "no_level" });
  expect(await program.ask("get_battery")).toMatchObject({ available: false, reason: expect.stringContaining(LEVEL) });
  expect((await program.ask("get_current")).data).toMatchObject({ soc_percent: null, import_price_per_kwh: 0.1 });
  expect(program.home.actions.filter(({ action }) => action === "persistent_notification.create")).toHaveLength(1);
  program.home.releaseEntity(LEVEL);
  await program.advance(MINUTE_MS);
  expect([modesOf(program), program.home.hub.notifications.size]).toEqual([CHARGING, 0]);
});

test("a level that freezes during a charge ends it", async () => {
  const program = await startPlain({ level: 10, world: CHEAP_NIGHT });
  program.home.setEntity(LEVEL, "10");
  await program.advance(HOUR_MS);
  expect(modesOf(program)).toEqual(RELEASED);
  expect((await program.ask("get_status")).data.reason_code).toBe("no_level");
});

test("when prices run out the battery is released, and sun and consumption can still be asked for", async () => {
  const program = await startPlain({ clock: "12:30", options: { planner: { slot_minutes: 60 } } });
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
  expect(modesOf(program)).toEqual(CHARGING);
  broken = true;
  await program.advance(4 * MINUTE_MS);
  const answer = await program.ask("get_decision");
  expect([modesOf(program), answer.data.reason_code]).toEqual([RELEASED, "planner_failed"]);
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
  expect(modesOf(program)).toEqual(RELEASED);
  await program.advance(3000);
  expect(modesOf(program)).toEqual(CHARGING);
  expect((await program.ask("get_price_forecast")).data.slots[0]).toMatchObject({
    time_start: march("02:00"),
    value: 0.1,
  });
  await program.advance(25 * MINUTE_MS);
  expect([modesOf(program), (await program.ask("get_status")).data.reason_code]).toEqual([RELEASED, "planner_failed"]);
});

test("the cheap night is still used when the solar source fails at 23:00", async () => {
  const importPrice = (timeMs: number) => (new Date(timeMs).getUTCHours() < 4 ? 0.1 : 0.45);
  const program = await startProgram({
    at: "2026-12-10T22:30:00+01:00",
    home: { historyDays: 3, reportEveryMs: 5 * MINUTE_MS, world: { importPrice, carW: () => 0 } },
  });
  onTestFinished(program.stop);
  program.home.hub.energy.solarForecasts = () => ({});
  await program.advance(35 * MINUTE_MS);

  const { sources } = (await program.ask("get_health")).data;
  const solar = sources.find(({ id }) => id === "solar_forecast");
  expect([solar.state, Math.round(solar.age_seconds / 60)]).toEqual(["stale", 35]);
  const { periods } = (await program.ask("get_plan")).data;
  expect(periods.map(({ mode }) => mode)).toContain("grid_charge");
});
