import { expect, test } from "vitest";
import { MINUTE_MS } from "../../src/core/time.ts";
import { INVERTER_IDS, modesOf, startOwned } from "../support/owned-program.ts";

test("an override acts, is not fed by the other battery, survives a restart, and expires", async () => {
  const program = await startOwned();
  const override = { inverter_id: "garage", mode: "grid_charge", power_w: 3000, duration_minutes: 20 };
  const preview = await program.tell("set_override", { ...override, dry_run: true });
  expect(preview.data.extra_cost).toBeGreaterThan(0);
  expect(modesOf(program)[0]).toBe("self_consumption");
  await program.tell("set_override", override);
  expect(INVERTER_IDS.map((id) => program.home.inverter(id).powerW)).toEqual([3000, 0]);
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
  expect(modesOf(program)[0]).toBe("self_consumption");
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
  const program = await startOwned({ options: { planner: { allow_export: false } } });
  const refusal = await program.tell("set_override", { inverter_id: "garage", duration_minutes: 30, ...args });
  expect(refusal).toMatchObject({ error_code: code, reason: expect.stringContaining(words) });
  expect((await program.ask("list_changes")).data.changes).toEqual([]);
});

test("with control off a write says that it changes the advice only, and nothing is sent", async () => {
  const program = await startOwned({ options: { control: { enabled: false } } });
  const { summary, data } = await program.tell("set_override", {
    inverter_id: "cellar",
    mode: "hold",
    duration_minutes: 5,
  });
  expect([summary.endsWith("this changes the advice only."), data.advice_only]).toEqual([true, true]);
  expect(program.home.actions).toEqual([]);
});

test("a change of power too small to be written is not reported as applied", async () => {
  const program = await startOwned();
  const charge = { inverter_id: "garage", mode: "grid_charge", duration_minutes: 30 };
  await program.tell("set_override", { ...charge, power_w: 3000 });
  await program.tell("set_override", { ...charge, power_w: 3050 });
  const { data } = await program.ask("get_inverter", { inverter_id: "garage" });
  expect([data.applied, data.power_w]).toEqual([true, program.home.inverter("garage").command.powerW]);
});
