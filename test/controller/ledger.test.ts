import { describe, expect, it, vi } from "vitest";
import { RECORD_MS, slotRecord } from "../../src/core/savings/slot-record.ts";
import { valueAt } from "../../src/core/series.ts";
import { HOUR_MS } from "../../src/core/time.ts";
import { MAX_SLOTS } from "../../src/store/slots.ts";
import { atHour } from "../support/house.ts";
import { readingsAt, recordedHome } from "../support/recorded-home.ts";

const forgetful = { fromHour: 24 };

function inputsOf({ ledger }, hour, course, slotMs = RECORD_MS) {
  const settings = { slotMs, feedInLimitW: null, defaultDailyLoadWh: 10_000 };
  return ledger.forecastInputs(readingsAt(atHour(hour), course, slotMs), atHour(hour), settings);
}

describe("the ledger", () => {
  it("remembers across a restart the prices and forecasts that Home Assistant has forgotten", () => {
    const home = recordedHome();
    home.record(0, { price: () => 0.21, forecastW: () => 2000 });
    const inputs = inputsOf(recordedHome({ database: home.database }), 30, forgetful);
    expect(valueAt(inputs.importPrice, atHour(12))).toBe(0.21);
    expect(valueAt(inputs.solarForecastWh, atHour(12))).toBe(500);
    expect(valueAt(inputs.importPrice, atHour(31))).toBe(0.3);
  });

  it("keeps the forecast as it stood when the day began, beside what was measured", () => {
    const home = recordedHome();
    home.record(20, { forecastW: () => 1000 });
    home.record(23.75, { forecastW: () => 2000 });
    home.record(38, { forecastW: () => 3000, sunW: () => 3200 });
    expect(home.slots.slotsBetween(atHour(36), atHour(36.25))).toMatchObject([{ solarForecastWh: 500, solarWh: 800 }]);
    expect(valueAt(inputsOf(home, 38, { forecastW: () => 3000 }).solarForecastWh, atHour(36))).toBe(750);
  });

  it("does not reprice the past when the tariff is edited", () => {
    const home = recordedHome();
    home.record(5, { price: () => 0.2 });
    home.record(6, { price: () => 0.4 });
    const prices = home.slots.slotsBetween(atHour(5.75), atHour(6.25)).map(({ importPrice }) => importPrice);
    expect(prices).toEqual([0.2, 0.4]);
  });

  it("serves any slot length from a record made at another", () => {
    const home = recordedHome();
    home.record(2, { price: (hour) => (hour % 1 === 0.5 ? 0.05 : 0.3) });
    home.record(4, { fromHour: 2, loadW: () => 2000 }, { slotMs: HOUR_MS });
    const hourly = inputsOf(home, 30, forgetful, HOUR_MS);
    expect(valueAt(hourly.importPrice, atHour(1))).toBeCloseTo(0.2375);
    expect(valueAt(hourly.loadWh, atHour(1))).toBe(1000);
    expect(valueAt(inputsOf(home, 30, forgetful).loadWh, atHour(3.25))).toBe(500);
  });

  it("writes once a quarter hour, and then only a few rows", () => {
    const home = recordedHome();
    home.record(10);
    const save = vi.spyOn(home.slots, "save");
    for (let minute = 3; minute <= 60; minute += 3) home.record(10 + minute / 60);
    expect(save).toHaveBeenCalledTimes(4);
    expect(Math.max(...save.mock.calls.map(([records]) => records.length))).toBeLessThanOrEqual(3);
  });

  it("goes on through a failing disk, says so once, and writes what it held back", () => {
    const home = recordedHome();
    home.database.pragma("query_only = ON");
    home.record(1);
    home.record(2);
    home.database.pragma("query_only = OFF");
    home.record(3, { fromHour: 3 });
    expect(home.logLines).toHaveLength(1);
    expect(home.slots.slotsBetween(atHour(0), atHour(2)).map(({ loadWh }) => loadWh)).toEqual(Array(8).fill(250));
  });

  it("loses nothing to a clock that jumps years ahead and back", () => {
    const home = recordedHome();
    home.record(2, { price: () => 0.21 });
    home.record(90_000, { fromHour: 90_000 });
    expect(valueAt(inputsOf(home, 30, forgetful).importPrice, atHour(1))).toBe(0.21);
  });

  it("keeps only the newest hundred days of quarter hours", () => {
    const { slots } = recordedHome();
    slots.save(
      Array.from({ length: MAX_SLOTS + 5 }, (_, index) => slotRecord(index * RECORD_MS)),
      [],
    );
    expect(slots.slotsBetween(0, 6 * RECORD_MS)).toEqual([slotRecord(5 * RECORD_MS)]);
  });
});
