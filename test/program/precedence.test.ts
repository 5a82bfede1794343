import { expect, test } from "vitest";
import { HOUR_MS, MINUTE_MS } from "../../src/core/time.ts";
import { PANEL } from "../support/endpoint.ts";
import { batteryWOf, INVERTER_IDS, modesOf, RELEASED, startOwned } from "../support/owned-program.ts";
import { CHEAP_NIGHT, daily, startPlain } from "../support/plain-world.ts";

test("a car that starts during export is not fed, and the journal says who decided", async () => {
  const program = await startOwned({ level: 90, options: { planner: { allow_export: true } } });
  for (const id of INVERTER_IDS)
    await program.tell("set_override", { inverter_id: id, mode: "export", duration_minutes: 60 });
  expect(batteryWOf(program)).toBe(-6500);
  program.home.changeWorld({ carW: daily(7000) });
  await program.advance(2000);
  expect(batteryWOf(program)).toBe(0);
  const rows = (await program.ask("list_decisions")).data.decisions;
  expect(rows.slice(0, 2).map((row) => `${row.mode} ${row.decided_by}`)).toEqual([
    "hold car_charging",
    "export override",
  ]);
  const again = await program.tell("set_override", { inverter_id: "garage", mode: "export", duration_minutes: 5 });
  expect(again.summary).toContain("for now this has no effect, because the car is charging");
});

test("a house that jumps to 5 kW cuts the charge to its import limit within seconds", async () => {
  const world = { ...CHEAP_NIGHT, importPrice: daily(0.4, [2, 3, 0.1]) };
  const program = await startPlain({ level: 10, world, options: { grid: { import_limit_w: 8000 } } });
  expect(batteryWOf(program)).toBe(6500);
  program.home.changeWorld({ loadW: daily(5000) });
  await program.advance(2000);
  expect(batteryWOf(program)).toBeLessThanOrEqual(3000);
  expect(batteryWOf(program)).toBeGreaterThanOrEqual(2800);
});

test("the backup reserve is kept through a dear evening", async () => {
  const world = { loadW: daily(3000), importPrice: daily(0.5) };
  const program = await startPlain({
    clock: "18:00",
    level: 45,
    world,
    options: { planner: { backup_reserve_percent: 40 } },
  });
  await program.advance(2 * HOUR_MS);
  for (const id of INVERTER_IDS) expect(program.home.inverter(id).socPercent).toBeGreaterThan(39);
  expect((await program.ask("get_decision")).data).toMatchObject({ mode: "hold", reason_code: "backup_reserve" });
});

test("a setting shows in the configuration, steers the battery, and can be cleared", async () => {
  const program = await startOwned({ level: 50 });
  await program.tell("set_setting", { name: "backup_reserve_percent", value: 50 });
  expect((await program.ask("get_config")).data).toMatchObject({
    configured: { backup_reserve_percent: 0 },
    effective: { backup_reserve_percent: 50 },
  });
  expect(batteryWOf(program)).toBeGreaterThanOrEqual(0);
  expect((await program.tell("set_setting", { name: "backup_reserve_percent", value: 101 })).error_code).toBe(
    "validation.input",
  );
  await program.tell("clear_setting", { name: "backup_reserve_percent" });
  expect(batteryWOf(program)).toBe(-600);
});

test("a pause lets go, outranks an override, leaves the owner's own changes alone, and ends on time", async () => {
  const program = await startOwned({ level: 10, world: CHEAP_NIGHT });
  await program.http.rest("PUT", "pause", { headers: PANEL, key: program.key, body: { until: "02:20" } });
  await program.advance(2000);
  expect(modesOf(program)).toEqual(RELEASED);
  expect(
    (await program.tell("set_override", { inverter_id: "garage", mode: "hold", duration_minutes: 5 })).error_code,
  ).toBe("conflict.state");
  program.home.commandByHand("garage", { mode: "hold", powerW: 0 }, 10 * MINUTE_MS);
  await program.advance(9 * MINUTE_MS);
  expect([modesOf(program)[0], (await program.ask("get_status")).data.decided_by]).toEqual(["hold", "pause"]);
  expect((await program.ask("get_status")).summary).toContain("left alone until 02:20, because control is paused");
  const goal = await program.tell("set_charge_goal", { soc_percent: 50, by: "06:00", dry_run: true });
  expect(goal.summary).toContain("until control resumes");
  await program.advance(11 * MINUTE_MS);
  expect(modesOf(program)[0]).toBe("grid_charge");
});
