import { expect, onTestFinished, test } from "vitest";
import { compare, emptyOutset } from "../../src/backtest/compare.ts";
import { poolBattery } from "../../src/core/fleet/pool.ts";
import { DEFAULT_RULES } from "../../src/core/house.ts";
import { sumOf } from "../../src/core/numbers.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS, slotStart } from "../../src/core/time.ts";
import { BATTERIES } from "../../src/demo/house/inverters.ts";
import { createWorld } from "../../src/demo/world/world.ts";
import { startProgram } from "../support/program.ts";

const START_MS = Date.parse("2026-01-11T23:00Z");
const SLOT_MS = 15 * MINUTE_MS;
const HISTORY_DAYS = 28;
const DAYS = 7;
const WEAR_PER_KWH = 0.02;
const TIME_ZONE = "Europe/Berlin";

// The backtest sees whole slots, and so does this world: what differs between the two is then the program alone.
function slotwiseWorld() {
  const world = createWorld(1, TIME_ZONE);
  const held = (valueAt, stepMs) => (timeMs) => valueAt(slotStart(timeMs, stepMs) + stepMs / 2);
  return {
    ...world,
    carW: () => 0,
    loadW: held(world.loadW, SLOT_MS),
    solarW: held(world.solarW, SLOT_MS),
    solarForecastW: held(world.solarForecastW, HOUR_MS),
  };
}

function backtestOf(world) {
  const { battery } = poolBattery(Object.values(BATTERIES).map((one) => ({ battery: one, socPercent: 0 })));
  const slots = Array.from({ length: ((HISTORY_DAYS + DAYS + 2) * DAY_MS) / SLOT_MS }, (_, index) => {
    const startMs = START_MS - HISTORY_DAYS * DAY_MS + index * SLOT_MS;
    const [loadWh, solarWh, solarForecastWh] = [world.loadW, world.solarW, world.solarForecastW].map(
      (powerW) => powerW(startMs) / 4,
    );
    return {
      startMs,
      loadWh,
      solarWh,
      solarForecastWh,
      importPrice: world.importPrice(startMs),
      exportPrice: world.exportPrice,
    };
  });
  const scenario = {
    battery: { ...battery, wearCostPerKwh: WEAR_PER_KWH },
    rules: DEFAULT_RULES,
    timeZone: TIME_ZONE,
    slotMs: SLOT_MS,
    slots,
    firstScored: (HISTORY_DAYS * DAY_MS) / SLOT_MS,
  };
  const week = [];
  for (const compared of compare(scenario, emptyOutset(scenario))) {
    if (compared.slot.startMs >= START_MS + DAYS * DAY_MS) break;
    week.push(compared);
  }
  return { plain: sumOf(week, ({ plain }) => plain.cost), planned: sumOf(week, ({ planned }) => planned.cost) };
}

// The tolerance is a tenth of what the backtest says planning saves. The program also plans inside a slot, learns from
// hourly statistics, reads rounded levels, and splits each command between two batteries that the backtest pools.
test("a week through the whole program costs what the backtest says", { timeout: 900_000 }, async () => {
  const world = slotwiseWorld();
  const program = await startProgram({
    at: START_MS,
    options: { planner: { allow_export: false } },
    home: { world, historyDays: HISTORY_DAYS, reportEveryMs: 5 * MINUTE_MS },
    prepare: (home) => Object.keys(BATTERIES).map((id) => home.setLevel(id, 10)),
  });
  onTestFinished(program.stop);
  await program.advance(START_MS + DAYS * DAY_MS - program.clock.nowMs());

  const { cost, dischargedWh } = program.home.metered();
  const liveCost = cost + (dischargedWh * WEAR_PER_KWH) / 1000;
  const { plain, planned } = backtestOf(world);
  expect(plain - planned).toBeGreaterThan(1);
  expect(Math.abs(liveCost - planned)).toBeLessThan((plain - planned) / 10);
  expect(program.home.hub.notifications.size).toBe(0);
});
