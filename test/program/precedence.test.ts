import { expect, test } from "vitest";
import { HOUR_MS, MINUTE_MS } from "../../src/core/time.ts";
import { addKey } from "../support/endpoint.ts";
import { CHEAP_NIGHT, daily, march, startPlain } from "../support/plain-world.ts";

const IDS = ["garage", "cellar"];
const commands = ({ home }) => IDS.map((id) => home.inverter(id).command);
const batteryW = ({ home }) => IDS.reduce((total, id) => total + home.inverter(id).powerW, 0);
const PANEL = { headers: { "x-batcontrol-panel": "1" } };

async function startWritable({ options = {}, ...setup } = {}) {
  const program = await startPlain({ ...setup, options: { mcp: { allow_writes: true }, ...options } });
  const key = addKey(program.app.database, "owner", "admin");
  const ask = program.ask;
  return Object.assign(program, {
    key,
    async ask(name, args = {}) {
      const envelope = await ask(name, args, key);
      await program.advance(2000);
      return envelope;
    },
  });
}

test("a car that starts during export is not fed, and the journal says who decided", async () => {
  const program = await startWritable({ level: 90, options: { planner: { allow_export: true } } });
  for (const id of IDS) await program.ask("set_override", { inverter_id: id, mode: "export", duration_minutes: 60 });
  expect(batteryW(program)).toBe(-6500);
  program.home.changeWorld({ carW: daily(7000) });
  await program.advance(2000);
  expect(batteryW(program)).toBe(0);
  const rows = (await program.ask("list_decisions")).data.decisions;
  expect(rows.slice(0, 2).map((row) => `${row.mode} ${row.decided_by}`)).toEqual([
    "hold car_charging",
    "export override",
  ]);
  const again = await program.ask("set_override", { inverter_id: "garage", mode: "export", duration_minutes: 5 });
  expect(again.summary).toContain("for now this has no effect, because the car is charging");
});

test("a house that jumps to 5 kW cuts the charge to its import limit within seconds", async () => {
  const world = { ...CHEAP_NIGHT, importPrice: daily(0.4, [2, 3, 0.1]) };
  const program = await startPlain({ level: 10, world, options: { grid: { import_limit_w: 8000 } } });
  expect(batteryW(program)).toBe(6500);
  program.home.changeWorld({ loadW: daily(5000) });
  await program.advance(2000);
  expect(batteryW(program)).toBeLessThanOrEqual(3000);
  expect(batteryW(program)).toBeGreaterThanOrEqual(2800);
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
  for (const id of IDS) expect(program.home.inverter(id).socPercent).toBeGreaterThan(39);
  expect((await program.ask("get_decision")).data).toMatchObject({ mode: "hold", reason_code: "backup_reserve" });
});

test("an override acts, is not fed by the other battery, survives a restart, and expires", async () => {
  const program = await startWritable();
  const override = { inverter_id: "garage", mode: "grid_charge", power_w: 3000, duration_minutes: 20 };
  const preview = await program.ask("set_override", { ...override, dry_run: true });
  expect(preview.data.extra_cost).toBeGreaterThan(0);
  expect(commands(program)[0].mode).toBe("self_consumption");
  await program.ask("set_override", override);
  expect(IDS.map((id) => program.home.inverter(id).powerW)).toEqual([3000, 0]);
  await program.advance(4 * MINUTE_MS);
  expect(await program.ask("get_decision")).toMatchObject({
    summary: expect.stringMatching(
      /because one battery must not charge another; for garage .* a manual override is set/,
    ),
    data: { reason_code: "cross_charging", measured: { battery: "charging", likely_cause: "our_command" } },
  });
  expect((await program.ask("get_plan")).data.periods[0].reason_code).toBe("cross_charging");
  await program.stopApp();
  await program.startApp();
  expect((await program.ask("get_inverter", { inverter_id: "garage" })).data).toMatchObject({
    decided_by: "override",
    power_w: 3000,
  });
  await program.advance(20 * MINUTE_MS);
  expect(commands(program)[0].mode).toBe("self_consumption");
  expect((await program.ask("get_status")).data.overrides).toEqual([]);
});

test.each([
  [{ mode: "grid_charge", power_w: 3 }, "validation.input", "For 3 kW, give 3000"],
  [{ mode: "grid_charge", power_w: 4001 }, "validation.input", "at most 4000 W"],
  [{ mode: "hold", power_w: 500 }, "validation.input", "takes no power"],
  [{ mode: "limit_charge" }, "validation.input", "needs power_w"],
  [{ mode: "hold", duration_minutes: 1441 }, "validation.input", "1440"],
  [{ mode: "export", power_w: 500 }, "conflict.state", "planner.allow_export"],
])("the override %j is refused", async (args, code, words) => {
  const program = await startWritable({ options: { planner: { allow_export: false } } });
  const refusal = await program.ask("set_override", { inverter_id: "garage", duration_minutes: 30, ...args });
  expect(refusal).toMatchObject({ error_code: code, reason: expect.stringContaining(words) });
  expect((await program.ask("list_changes")).data?.changes ?? []).toEqual([]);
});

test("a charge goal is met in the cheap hour before it, and then ends", async () => {
  const program = await startWritable({
    clock: "14:00",
    level: 30,
    world: { importPrice: daily(0.3, [15, 17, 0.29]) },
  });
  const set = await program.ask("set_charge_goal", { soc_percent: 80, by: "18:00" });
  expect(set.data).toMatchObject({ reachable: true, charge_goal: { by: march("18:00") } });
  await program.advance(55 * MINUTE_MS);
  expect(commands(program).map(({ mode }) => mode)).not.toContain("grid_charge");
  await program.advance(march("18:00") - program.clock.nowMs());
  expect((await program.ask("get_battery")).data.soc_percent).toBeCloseTo(80, -0.7);
  expect((await program.ask("get_status")).data.charge_goal).toBeNull();
  expect((await program.ask("list_decisions", { limit: 100 })).data.decisions.map((row) => row.reason_code)).toContain(
    "charge_goal",
  );
});

test("a goal that cannot be reached says how far it gets", async () => {
  const program = await startWritable({ level: 10 });
  const { summary, data } = await program.ask("set_charge_goal", { soc_percent: 100, by: "02:30", dry_run: true });
  expect(data).toMatchObject({ reachable: false, expected_soc_percent: expect.closeTo(10 + (3250 * 0.95) / 150, 0) });
  expect(summary).toMatch(/only 3[01]% can be reached/);
});

test("a setting shows in the configuration, steers the battery, and can be cleared", async () => {
  const program = await startWritable({ level: 50 });
  await program.ask("set_setting", { name: "backup_reserve_percent", value: 50 });
  expect((await program.ask("get_config")).data).toMatchObject({
    configured: { backup_reserve_percent: 0 },
    effective: { backup_reserve_percent: 50 },
  });
  expect(batteryW(program)).toBeGreaterThanOrEqual(0);
  expect((await program.ask("set_setting", { name: "backup_reserve_percent", value: 101 })).error_code).toBe(
    "validation.input",
  );
  await program.ask("clear_setting", { name: "backup_reserve_percent" });
  expect(batteryW(program)).toBe(-600);
});

test("with control off a write says that it changes the advice only, and nothing is sent", async () => {
  const program = await startWritable({ options: { control: { enabled: false } } });
  const { summary, data } = await program.ask("set_override", {
    inverter_id: "cellar",
    mode: "hold",
    duration_minutes: 5,
  });
  expect([summary.endsWith("this changes the advice only."), data.advice_only]).toEqual([true, true]);
  expect(program.home.actions).toEqual([]);
});

test("a pause lets go, outranks an override, leaves the owner's own changes alone, and ends on time", async () => {
  const program = await startWritable({ level: 10, world: CHEAP_NIGHT });
  await program.http.rest("PUT", "pause", { ...PANEL, key: program.key, body: { until: "02:20" } });
  await program.advance(2000);
  expect(commands(program).map(({ mode }) => mode)).toEqual(["self_consumption", "self_consumption"]);
  expect(
    (await program.ask("set_override", { inverter_id: "garage", mode: "hold", duration_minutes: 5 })).error_code,
  ).toBe("conflict.state");
  program.home.commandByHand("garage", { mode: "hold", powerW: 0 }, 10 * MINUTE_MS);
  await program.advance(9 * MINUTE_MS);
  expect([commands(program)[0].mode, (await program.ask("get_status")).data.decided_by]).toEqual(["hold", "pause"]);
  expect((await program.ask("get_status")).summary).toContain("left alone until 02:20, because control is paused");
  const goal = await program.ask("set_charge_goal", { soc_percent: 50, by: "06:00", dry_run: true });
  expect(goal.summary).toContain("until control resumes");
  await program.advance(11 * MINUTE_MS);
  expect(commands(program)[0].mode).toBe("grid_charge");
});

test("a battery that ignores its command is reported as measured, not as commanded", async () => {
  const program = await startPlain({
    level: 10,
    world: CHEAP_NIGHT,
    prepare: (home) => IDS.map((id) => home.ignoreCommands(id)),
  });
  await program.advance(15 * MINUTE_MS);
  const { summary, data } = await program.ask("get_decision");
  expect(data).toMatchObject({ applied: false, measured: { battery: "idle" } });
  expect(summary).toMatch(/^The battery is at 10% and idle.*not in force on the inverter, and the aim is to charge/);
  expect(data.fault.cause).toMatch(/garage|cellar/);
});

test("a charge at .25 although .21 follows names the limit, the later use and the cost of not charging", async () => {
  const world = { importPrice: daily(0.6, [2, 3, 0.25], [3, 4, 0.21]), loadW: daily(1500) };
  const program = await startPlain({ level: 10, world });
  const { summary, data } = await program.ask("get_decision");
  expect(data.explanation).toMatchObject({
    import_price_per_kwh: 0.25,
    cheaper_slot: { time: march("03:00"), price_per_kwh: 0.21, binding_limit: "charge_power" },
    next_use: { time: march("04:00"), price_per_kwh: 0.6 },
  });
  expect(summary).toContain(
    "will be used from 04:00, at €0.60 per kWh, and the cheaper slot at 03:00, at €0.21 per kWh, is already at full charging power",
  );
  expect(summary).toContain(`would cost €${data.explanation.next_best.extra_cost.toFixed(2)} more`);
});

test("a key for one inverter is not told which other one keeps it from charging", async () => {
  const program = await startPlain({ level: 10, world: CHEAP_NIGHT, prepare: (home) => home.ignoreCommands("cellar") });
  await program.advance(15 * MINUTE_MS);
  const [owner, lodger] = [null, ["garage"]].map((ids, index) =>
    addKey(program.app.database, `k${index}`, "viewer", ids),
  );
  const garage = { inverter_id: "garage" };
  expect((await program.ask("get_inverter", garage, owner)).data.control.fault.cause).toContain("cellar");
  for (const [name, args] of [["get_inverter", garage], ["get_health"], ["get_status"], ["get_decision"]]) {
    const envelope = await program.ask(name, args, lodger);
    expect([name, envelope.available, /cellar/i.test(JSON.stringify(envelope))]).toEqual([name, true, false]);
  }
});

test("the journal does not blame someone else for what our last command was still doing", async () => {
  const program = await startWritable();
  await program.ask("set_override", { inverter_id: "garage", mode: "grid_charge", duration_minutes: 5 });
  await program.advance(10 * MINUTE_MS);
  const { data } = await program.ask("get_decision", { at: "02:06" });
  expect(data.mode).toBe("self_consumption");
  expect(data.measured.likely_cause).not.toBe("steered_elsewhere");
});

test("a goal is met on time although the faster battery is full first", async () => {
  const program = await startWritable({ clock: "14:00", level: 70, prepare: (home) => home.setLevel("garage", 90) });
  await program.ask("set_charge_goal", { soc_percent: 100, by: "15:00" });
  await program.advance(march("15:00") - program.clock.nowMs());
  expect((await program.ask("get_battery")).data.soc_percent).toBeGreaterThanOrEqual(99);
});

test("a change of power too small to be written is not reported as applied", async () => {
  const program = await startWritable();
  const charge = { inverter_id: "garage", mode: "grid_charge", duration_minutes: 30 };
  await program.ask("set_override", { ...charge, power_w: 3000 });
  await program.ask("set_override", { ...charge, power_w: 3050 });
  const { data } = await program.ask("get_inverter", { inverter_id: "garage" });
  expect([data.applied, data.power_w]).toEqual([true, commands(program)[0].powerW]);
});
