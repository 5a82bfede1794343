import { vi } from "vitest";
import { createBookkeeper } from "../../src/controller/ledger/bookkeeper.ts";
import { createLedger } from "../../src/controller/ledger/ledger.ts";
import { speech } from "../../src/core/language/speech.ts";
import { createListeners } from "../../src/core/listeners.ts";
import { seriesOf } from "../../src/core/series.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../src/core/time.ts";
import { getReplay } from "../../src/operations/tools/replay.ts";
import { getSavings } from "../../src/operations/tools/savings.ts";
import { openDatabase } from "../../src/store/database.ts";
import { createSlotStore } from "../../src/store/slots.ts";
import { atHour, houseRequest, MIDNIGHT_MS, unit } from "./house.ts";
import { memoryLog } from "./log.ts";
import { manualClock } from "./manual-clock.ts";

const locale = { timeZone: "UTC", currency: "EUR", language: "en" };

/** Readings of a home whose every quantity is a function of the hours since `MIDNIGHT_MS`. */
export function readingsAt(nowMs, course = {}, slotMs = 15 * MINUTE_MS) {
  const {
    price = () => 0.3,
    loadW = () => 1000,
    sunW = () => 0,
    forecastW = sunW,
    batteryW = () => 0,
    level = () => 0,
  } = course;
  const series = (untilMs, valueAt, scale = 1) =>
    seriesOf(atHour(course.fromHour ?? 0), untilMs, slotMs, (startMs) => {
      const value = valueAt((startMs - MIDNIGHT_MS) / HOUR_MS);
      return value === null ? null : value * scale;
    });
  const [aheadMs, endedMs, hours] = [nowMs + DAY_MS, nowMs - (nowMs % slotMs), slotMs / HOUR_MS];
  return {
    settled: true,
    locale,
    inverters: [{ ...unit("a", level((nowMs - MIDNIGHT_MS) / HOUR_MS)), socLive: true }],
    prices: { importPrice: series(aheadMs, price), exportPrice: series(aheadMs, () => 0.05) },
    solar: { configured: true, forecastWh: series(aheadMs, forecastW, hours), lowWh: null, highWh: null },
    history: {
      loadWh: series(endedMs, loadW, hours),
      solarWh: series(endedMs, sunW, hours),
      batteryWh: series(endedMs, batteryW, hours),
      socPercent: series(endedMs, (hour) => level(hour + hours / 2)),
    },
  };
}

/** The ledger, its bookkeeper and their tools on a real database, driven by hand. */
export function recordedHome({ database = openDatabase(":memory:"), battery = {} } = {}) {
  const clock = manualClock(MIDNIGHT_MS);
  const { log, lines } = memoryLog();
  const slots = createSlotStore(database);
  const ledger = createLedger({ store: slots, log });
  const decisions = createListeners();
  const planned = { request: houseRequest({ units: [unit("a", 0, battery)] }) };
  const controller = { outlook: () => ({ planned }), onDecision: decisions.add };
  const bookkeeper = createBookkeeper({ ledger, controller, clock, log });
  bookkeeper.start();

  async function ask(operation, input, language = "en") {
    const call = { nowMs: clock.nowMs(), locale, say: speech({ ...locale, language }, clock.nowMs()) };
    const outcome = await operation.run(operation.input.parse(input), call);
    if (outcome.data) operation.output.parse(outcome.data);
    return outcome;
  }

  return {
    database,
    slots,
    ledger,
    bookkeeper,
    logLines: lines,
    record(hour, course = {}, { applied = false, slotMs = 15 * MINUTE_MS } = {}) {
      clock.jump(atHour(hour) - clock.nowMs());
      ledger.record({ readings: readingsAt(clock.nowMs(), course, slotMs), nowMs: clock.nowMs(), applied });
    },
    async count() {
      decisions.emit();
      await vi.waitUntil(() => !bookkeeper.counting(), { timeout: 60_000, interval: 5 });
    },
    savings: (period, language = "en") => ask(getSavings({ slots, bookkeeper }), { period }, language),
    replay: () => ask(getReplay({ controller, bookkeeper }), {}),
  };
}
