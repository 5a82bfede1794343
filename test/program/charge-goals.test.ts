import { expect, test } from "vitest";
import { MINUTE_MS } from "../../src/core/time.ts";
import { modesOf, startOwned } from "../support/owned-program.ts";
import { daily, march } from "../support/plain-world.ts";

test("a charge goal is met in the cheap hour before it, and then ends", async () => {
  const program = await startOwned({
    clock: "14:00",
    level: 30,
    world: { importPrice: daily(0.3, [15, 17, 0.29]) },
  });
  const set = await program.tell("set_charge_goal", { soc_percent: 80, by: "18:00" });
  expect(set.data).toMatchObject({ reachable: true, charge_goal: { by: march("18:00") } });
  await program.advance(55 * MINUTE_MS);
  expect(modesOf(program)).not.toContain("grid_charge");
  await program.advance(march("18:00") - program.clock.nowMs());
  expect((await program.ask("get_battery")).data.soc_percent).toBeCloseTo(80, -0.7);
  expect((await program.ask("get_status")).data.charge_goal).toBeNull();
  expect((await program.ask("list_decisions", { limit: 100 })).data.decisions.map((row) => row.reason_code)).toContain(
    "charge_goal",
  );
});

test("a goal that cannot be reached says how far it gets", async () => {
  const program = await startOwned({ level: 10 });
  const { summary, data } = await program.tell("set_charge_goal", { soc_percent: 100, by: "02:30", dry_run: true });
  expect(data).toMatchObject({ reachable: false, expected_soc_percent: expect.closeTo(10 + (3250 * 0.95) / 150, 0) });
  expect(summary).toMatch(/only 3[01]% can be reached/);
});

test("a goal is met on time although the faster battery is full first", async () => {
  const program = await startOwned({ clock: "14:00", level: 70, prepare: (home) => home.setLevel("garage", 90) });
  await program.tell("set_charge_goal", { soc_percent: 100, by: "15:00" });
  await program.advance(march("15:00") - program.clock.nowMs());
  expect((await program.ask("get_battery")).data.soc_percent).toBeGreaterThanOrEqual(99);
});
