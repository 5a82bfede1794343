import { expect, onTestFinished, test } from "vitest";
import { HOUR_MS, MINUTE_MS } from "../../../src/core/time.ts";
import { PANEL } from "../../support/endpoint.ts";
import { startProgram } from "../../support/program.ts";

async function start(setup) {
  const program = await startProgram({ at: "2027-01-12T09:00:00Z", home: { historyDays: 3 }, ...setup });
  onTestFinished(() => program.stop());
  const read = async (path) => (await program.http.rest("GET", path, { headers: PANEL })).json.data;
  return { program, read };
}

test("the chart runs without a gap from 6 hours ago to the plan's end, and has the plan's levels", async () => {
  const { program, read } = await start({ home: { historyDays: 3, world: { loadW: () => 800 } } });
  await program.advance(20 * MINUTE_MS);
  const [chart, plan] = [await read("chart"), await read("plan")];
  const slots = [...chart.past_slots, ...chart.slots];

  expect(slots.slice(1).map((slot) => slot.time_start)).toEqual(slots.slice(0, -1).map((slot) => slot.time_end));
  expect(chart.slots[0].time_start - slots[0].time_start).toBe(6 * HOUR_MS);
  expect(slots.at(-1).time_end).toBe(plan.horizon_end);
  for (const period of plan.periods) {
    expect(slots.find((slot) => slot.time_end === period.time_end).soc_percent).toBe(period.soc_end_percent);
  }
  expect(chart.past_slots.at(-8).load_w).toBeCloseTo(800, -2);
  expect(chart.slots.find((slot) => slot.price_estimated).time_start).toBe(Date.parse("2027-01-12T23:00:00Z"));
});

test("the time in which the add-on was not running has no decision, and advice is not called applied", async () => {
  const { program, read } = await start({ options: { control: { enabled: false } } });
  const stoppedMs = program.clock.nowMs();
  await program.stopApp();
  await program.clock.advance(3 * HOUR_MS);
  await program.startApp();
  await program.advance(MINUTE_MS);

  const periods = (await read("chart")).past_periods;
  const covers = (timeMs) => periods.some(({ time_start, time_end }) => time_start <= timeMs && timeMs < time_end);
  expect([0, 2 * HOUR_MS, 3 * HOUR_MS + 30_000].map((afterMs) => covers(stoppedMs + afterMs))).toEqual([
    true,
    false,
    true,
  ]);
  expect(periods.filter(({ applied }) => applied)).toEqual([]);
});

test("without prices the chart still has sun and load, and no price or level made up", async () => {
  const { read } = await start({ options: { tariff: { price_entity: "sensor.missing" } } });
  const [first] = (await read("chart")).slots;
  expect(first).toMatchObject({ import_price_per_kwh: null, soc_percent: null, price_estimated: false });
  expect(first.load_w).toBeGreaterThan(0);
});
