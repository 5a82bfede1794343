import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../src/core/time.ts";
import { startOwned } from "../support/owned-program.ts";
import { daily } from "../support/plain-world.ts";

const SLOT_MS = 15 * MINUTE_MS;
/** Cheap from 01:00 to 04:00 on the wall clock: two hours in spring, and four in autumn. */
const world = { importPrice: daily(0.4, [1, 4, 0.1]), loadW: daily(600, [17, 22, 2000]) };

// Berlin's clocks change at 01:00 UTC. Each night is lived from 00:45 to 05:00 on them.
test.each([
  { season: "spring", at: "2026-03-29T00:45+01:00", until: "2026-03-29T05:00+02:00", cheapHours: 2 },
  { season: "autumn", at: "2026-10-25T00:45+02:00", until: "2026-10-25T05:00+01:00", cheapHours: 4 },
])("in $season a goal is met by the wall clock, in the cheap hours alone, across the change", async (night) => {
  const program = await startOwned({ at: night.at, level: 10, world });
  const ask = async (name, input) => (await program.ask(name, input)).data;
  const [startMs, untilMs] = [Date.parse(night.at), Date.parse(night.until)];
  await ask("set_charge_goal", { soc_percent: 70, by: "05:00" });
  expect(program.app.controller.directives.at(startMs).goal.byMs).toBe(untilMs);

  const { slots } = await ask("get_price_forecast", { limit: 48 });
  expect(slots.map(({ time_start }) => time_start)).toEqual(slots.map((_, index) => startMs + index * SLOT_MS));
  expect(slots.filter(({ value }) => value === 0.1)).toHaveLength((night.cheapHours * HOUR_MS) / SLOT_MS);

  await program.advance(SLOT_MS / 2);
  while (program.clock.nowMs() + SLOT_MS < untilMs) {
    await program.advance(SLOT_MS);
    const dear = world.importPrice(program.clock.nowMs()) > 0.1;
    if (dear) expect(program.home.inverter("garage").command.mode).not.toBe("grid_charge");
    expect((await ask("get_status")).decided_by).not.toBe("fail_safe");
  }
  await program.advance(untilMs - program.clock.nowMs());
  expect((await ask("get_battery")).soc_percent).toBeGreaterThanOrEqual(69.5);
  expect(program.home.hub.notifications.size).toBe(0);

  // The record has each quarter hour of that night once, and the days after still learn 600 W from it.
  const priced = program.app.database.prepare("SELECT count(import_price) FROM slots WHERE start_at BETWEEN ? AND ?");
  expect(priced.pluck().get(startMs, untilMs - 1)).toBe((untilMs - startMs) / SLOT_MS);
  await program.stopApp();
  await program.clock.advance(DAY_MS - 4 * HOUR_MS);
  await program.startApp();
  for (const slot of (await ask("get_consumption_forecast", { limit: 16 })).slots) {
    expect(slot.power_w).toBeCloseTo(600, -1.5);
  }
  expect(program.logLines.filter((line) => line.includes("ERROR"))).toEqual([]);
});
