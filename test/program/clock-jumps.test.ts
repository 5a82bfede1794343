import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../src/core/time.ts";
import { CHARGING, modesOf, RELEASED, startMidCharge, startOwned } from "../support/owned-program.ts";
import { CHEAP_NIGHT, march, startPlain } from "../support/plain-world.ts";

test.each([
  ["forward", 5 * HOUR_MS],
  ["back", -5 * HOUR_MS],
])("when the clock jumps %s, the next plan is for the new time", async (_direction, byMs) => {
  const program = await startPlain({ level: 10, world: CHEAP_NIGHT });
  program.clock.jump(byMs);
  await program.advance(4 * MINUTE_MS);
  expect(modesOf(program)).not.toContain("grid_charge");
  const [first] = (await program.ask("get_consumption_forecast")).data.slots;
  expect(first.time_start).toBe(march("02:00") + byMs);
});

/** Sets the program's clock wrong, while that of the house and of Home Assistant stays right. */
function withOwnClock(program) {
  const own = { errorMs: 0 };
  program.appSetup.clock = { ...program.clock, nowMs: () => program.clock.nowMs() + own.errorMs };
  return own;
}

// A board with no clock battery starts in 1970, or at the date of its image, until it reaches a time server.
// Old rows are removed each hour, so a clock that is ahead for longer than that is believed.
test.each([
  ["in 1970", -march("02:00"), 70],
  ["a year behind", -365 * DAY_MS, 70],
  ["ten years ahead", 3650 * DAY_MS, 50],
])(
  "a start with the clock %s forces nothing, and all is there again once it is set",
  async (_when, errorMs, wrongMinutes) => {
    const program = await startMidCharge();
    const charge = { mode: "grid_charge", power_w: 1500, duration_minutes: 180, idempotency_key: "once" };
    await program.tell("set_override", { inverter_id: "garage", ...charge });
    await program.tell("set_setting", { name: "backup_reserve_percent", value: 5 });
    const { sentence } = (await program.ask("get_decision", { at: "02:01" })).data;
    await program.stopApp();

    const own = withOwnClock(program);
    own.errorMs = errorMs;
    await program.startApp();
    for (let minutes = 0; minutes < wrongMinutes; minutes += 5) {
      await program.advance(5 * MINUTE_MS);
      expect(modesOf(program)).toEqual(RELEASED);
    }

    own.errorMs = 0;
    await program.advance(12 * MINUTE_MS);
    expect([modesOf(program), await program.faults()]).toEqual([CHARGING, []]);
    expect(program.home.inverter("garage").command.powerW).toBe(1500);
    expect(program.app.controller.rules().backupReservePercent).toBe(5);
    expect((await program.ask("set_override", { inverter_id: "garage", ...charge })).idempotent_replay).toBe(true);
    expect((await program.ask("list_changes")).data.total_count).toBe(2);
    expect((await program.ask("get_decision", { at: "02:01" })).data.sentence).toBe(sentence);
    expect(program.logLines.filter((line) => line.includes("ERROR"))).toEqual([]);
  },
);

test("a clock that is set back does not prolong a forced charge", async () => {
  const program = await startOwned();
  await program.tell("set_override", { inverter_id: "garage", mode: "grid_charge", duration_minutes: 10 });
  expect(modesOf(program)[0]).toBe("grid_charge");
  program.clock.jump(-HOUR_MS);
  await program.advance(15 * MINUTE_MS);
  expect(modesOf(program)).toEqual(RELEASED);
});
