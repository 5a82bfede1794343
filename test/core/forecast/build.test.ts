import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { buildForecast, HISTORY_DAYS } from "../../../src/core/forecast/build.ts";
import { localTime } from "../../../src/core/local-time.ts";
import { sumOf } from "../../../src/core/numbers.ts";
import { emptySeries, seriesOf } from "../../../src/core/series.ts";
import { DAY_MS, HORIZON_MS, HOUR_MS, MINUTE_MS } from "../../../src/core/time.ts";

/** A Tuesday. */
const MIDNIGHT_MS = Date.parse("2026-06-09T00:00:00Z");
const nothing = () => null;
const sunny =
  (peakWh) =>
  ({ hour }) =>
    hour >= 8 && hour < 16 ? peakWh : 0;

/** Each quantity is a function of `{hour, day, weekday, past}` on the local clock, where `day` 0 is today. */
function forecastFor({
  nowMs = MIDNIGHT_MS,
  slotMs = HOUR_MS,
  timeZone = "UTC",
  price = () => 0.3,
  exportPrice = () => 0.08,
  load = () => 400,
  sun = nothing,
  told = nothing,
  low = null,
  high = null,
  feedInLimitW = null,
}) {
  const today = localTime(nowMs, timeZone).day;
  const series = (valueFor) =>
    valueFor &&
    seriesOf(nowMs - 35 * DAY_MS, nowMs + 3 * DAY_MS, slotMs, (startMs) => {
      const { day, weekday, minuteOfDay } = localTime(startMs, timeZone);
      return valueFor({ hour: minuteOfDay / 60, day: day - today, weekday, past: startMs + slotMs <= nowMs });
    });
  return buildForecast({
    nowMs,
    slotMs,
    horizonMs: HORIZON_MS,
    timeZone,
    importPrice: series(price),
    exportPrice: series(exportPrice),
    solarForecastWh: series(told),
    solarLowWh: series(low),
    solarHighWh: series(high),
    loadWh: series(load) ?? emptySeries(slotMs),
    solarWh: series(sun),
    feedInLimitW,
    defaultDailyLoadWh: 12_000,
  });
}

const firstDayWh = ({ slots }) => sumOf(slots.slice(0, 24), (slot) => slot.loadWh);

describe("the consumption forecast", () => {
  it("is the default profile where there is no history, with its peak in the local evening", () => {
    const forecast = forecastFor({ load: null, timeZone: "America/New_York" });
    const peak = forecast.slots.reduce((most, slot) => (slot.loadWh > most.loadWh ? slot : most));
    expect(forecast.loadHistoryDays).toBe(0);
    expect(firstDayWh(forecast)).toBeCloseTo(12_000);
    expect(localTime(peak.startMs, "America/New_York").minuteOfDay).toBe(18 * 60);
  });

  it("follows two days of history, with a hole, rather than the default", () => {
    const forecast = forecastFor({
      load: ({ day, hour }) => (day < -2 || (day === -1 && hour === 5) ? null : 100 + hour),
    });
    expect(forecast.loadHistoryDays).toBe(2);
    expect([5, 20].map((hour) => forecast.slots[hour].loadWh)).toEqual([expect.closeTo(105), expect.closeTo(120)]);
  });

  it("tells weekends from working days", () => {
    const load = ({ weekday, hour }) => (weekday >= 6 && hour === 11 ? 2000 : 400);
    const saturday = forecastFor({ load, nowMs: MIDNIGHT_MS + 4 * DAY_MS });
    expect(saturday.slots[11].loadWh).toBeGreaterThan(1400);
    expect(forecastFor({ load }).slots[11].loadWh).toBeLessThan(600);
  });

  it.each([-1, -7])("is not moved by one odd day, %i days away", (oddDay) => {
    expect(firstDayWh(forecastFor({ load: ({ day }) => (day === oddDay ? 4000 : 400) }))).toBeCloseTo(9600);
  });

  it("follows a change that lasts", () => {
    expect(firstDayWh(forecastFor({ load: ({ day }) => (day >= -4 ? 800 : 400) }))).toBeGreaterThan(14_000);
  });

  it("expects a load that is running to go on for a while, even when the last hour is not in yet", () => {
    const load = ({ day, hour }) => (day === 0 && hour >= 11 ? null : day === 0 && hour === 10 ? 3000 : 400);
    const { slots } = forecastFor({ load, nowMs: MIDNIGHT_MS + 12 * HOUR_MS });
    expect(slots[0].loadWh).toBeGreaterThan(900);
    expect(slots[12].loadWh).toBeLessThan(500);
  });

  it.each(["2026-10-24", "2026-10-27", "2026-11-24", "2027-03-27", "2027-03-30"])(
    "keeps a 19:00 habit and a 19:00 price at 19:00 around a change of the clocks, on %s",
    (date) => {
      const timeZone = "Europe/Berlin";
      const { slots } = forecastFor({
        nowMs: Date.parse(`${date}T00:15:00Z`),
        slotMs: 15 * MINUTE_MS,
        timeZone,
        load: ({ hour }) => (hour === 19 ? 900 : 100),
        price: ({ hour, past }) => (past ? (hour === 19 ? 0.5 : 0.2) : null),
      });
      const minutesOf = (isPeak) => slots.filter(isPeak).map(({ startMs }) => localTime(startMs, timeZone).minuteOfDay);
      expect(minutesOf((slot) => slot.loadWh > 150)).toEqual([1140, 1140]);
      expect(minutesOf((slot) => slot.importPrice > 0.21)).toEqual([1140, 1140]);
    },
  );
});

it("is built in every slot while a change of the clocks leaves the history", () => {
  const leavesMs = Date.parse("2026-10-25T01:00:00Z") + HISTORY_DAYS * DAY_MS;
  for (let nowMs = leavesMs - 1.5 * HOUR_MS; nowMs <= leavesMs; nowMs += 15 * MINUTE_MS) {
    expect(forecastFor({ nowMs, slotMs: 15 * MINUTE_MS, timeZone: "Europe/Berlin" }).slots[0].loadWh).toBeCloseTo(400);
  }
});

describe("the solar forecast", () => {
  const sunsAt = ({ futures, slots }, hour) => futures.map(({ surplusWh }) => surplusWh[hour] + slots[hour].loadWh);
  const fromToday = (valueFor) => (time) => (time.day >= 0 ? valueFor(time) : null);

  it("is corrected by this roof's record, hour by hour", () => {
    const sun = (time) => sunny(time.hour < 10 ? 1000 : 4000)(time);
    const forecast = forecastFor({ told: sunny(5000), sun });
    expect([2, 8, 12].map((hour) => Math.round(forecast.slots[hour].solarWh))).toEqual([0, 1000, 4000]);
    expect(forecast.solarRecordDays).toBe(30);
  });

  it("believes a dull forecast as far as dull forecasts have come true", () => {
    const told = (time) => sunny(time.day % 2 === 0 ? 1000 : 5000)(time);
    expect(forecastFor({ told, sun: told }).slots[12].solarWh).toBeCloseTo(1000);
    expect(forecastFor({ told, sun: sunny(3000) }).slots[12].solarWh).toBeGreaterThan(2200);
  });

  it("is corrected by how today is going, for today only", () => {
    const sun = (time) => sunny(time.day === 0 ? 2000 : 5000)(time);
    const { slots } = forecastFor({ told: sunny(5000), sun, nowMs: MIDNIGHT_MS + 11 * HOUR_MS });
    expect(slots[0].solarWh).toBeLessThan(3000);
    expect(slots[24].solarWh).toBeGreaterThan(4800);
  });

  it.each([
    ["the feed-in limit", { feedInLimitW: 600 }, 1000],
    ["a ban on feeding in", { feedInLimitW: 0 }, 400],
    ["a negative export price", { exportPrice: () => -0.05 }, 400],
  ])("does not learn from output that %s curtailed", (_, options, curtailedWh) => {
    const { slots } = forecastFor({ ...options, told: sunny(5000), sun: sunny(curtailedWh) });
    expect(slots[12].solarWh).toBeCloseTo(5000);
  });

  it("does learn from low output where no limit explains it", () => {
    expect(forecastFor({ feedInLimitW: 3000, told: sunny(5000), sun: sunny(1000) }).slots[12].solarWh).toBeCloseTo(
      1000,
    );
  });

  it("spreads its futures by the provider's p10 and p90 while there is no record", () => {
    const forecast = forecastFor({ told: fromToday(sunny(4000)), low: sunny(1000), high: sunny(4500) });
    const suns = sunsAt(forecast, 12).sort((one, other) => one - other);
    expect(forecast.solarRecordDays).toBe(0);
    expect(Math.abs(suns[2] - 1000)).toBeLessThan(400);
    expect(Math.abs(suns[25] - 4500)).toBeLessThan(100);
  });

  it("is the provider's on average with neither record nor p10, but not taken for certain", () => {
    const forecast = forecastFor({ told: fromToday(sunny(4000)), sun: sunny(2000) });
    expect(forecast.slots[12].solarWh).toBeCloseTo(4000);
    expect(Math.min(...sunsAt(forecast, 12))).toBeLessThan(3000);
  });

  it.each([1, 3, 8])("has no bias while a true record is only %i days long", (days) => {
    const told = (time) => (time.day >= -days ? sunny(4000)(time) : null);
    const { slots } = forecastFor({ told, sun: sunny(4000), nowMs: MIDNIGHT_MS + 5 * HOUR_MS });
    expect([slots[7].solarWh, slots[31].solarWh]).toEqual([expect.closeTo(4000), expect.closeTo(4000)]);
  });

  it("falls back on the measured days where it runs out or is absent, and says so", () => {
    const runsOut = forecastFor({ told: (time) => (time.day <= 0 ? sunny(3000)(time) : null), sun: sunny(3000) });
    const absent = forecastFor({ sun: sunny(3000) });
    expect(runsOut.slots[12].solarEstimated).toBe(false);
    for (const slot of [runsOut.slots[36], absent.slots[12]]) {
      expect(slot).toMatchObject({ solarWh: expect.closeTo(3000), solarEstimated: true });
    }
  });
});

describe("prices", () => {
  const shape = ({ hour }) => (hour === 18 ? 0.5 : -0.02);

  it("are passed on as published, negative ones too, and guessed from earlier days after that", () => {
    const { slots } = forecastFor({ price: (time) => (time.day <= 0 ? shape(time) : null) });
    expect(slots[3]).toMatchObject({ importPrice: -0.02, priceEstimated: false });
    expect(slots[42]).toMatchObject({ importPrice: expect.closeTo(0.5), priceEstimated: true });
  });

  it("are guessed in a gap, and nothing shifts", () => {
    const { slots } = forecastFor({ price: (time) => (time.day < 0 || time.hour === 2 ? null : shape(time)) });
    expect(slots.flatMap(({ priceEstimated }, index) => (priceEstimated ? [index] : []))).toEqual([2, 26]);
    expect(slots[2].importPrice).toBeCloseTo(0, 1);
    expect(slots[18].importPrice).toBe(0.5);
  });

  it("give no forecast where there is none to go by", () => {
    expect(forecastFor({ price: nothing })).toBeNull();
    expect(forecastFor({ price: ({ day }) => (day < -20 ? 0.3 : null) })).toBeNull();
  });
});

it("gives only finite numbers, whatever is missing or broken", () => {
  const value = fc.oneof(fc.constantFrom(null, 0, -3, Number.NaN, Infinity), fc.integer({ min: 0, max: 9000 }));
  const quantity = fc
    .record({
      values: fc.array(value, { minLength: 1, maxLength: 7 }),
      from: fc.integer({ min: -40, max: 1 }),
      until: fc.integer({ min: -3, max: 3 }),
    })
    .map(
      ({ values, from, until }) =>
        ({ day, hour }) =>
          day < from || day > until ? null : values[Math.floor((day + 40) * 24 + hour) % values.length],
    );
  const inputs = fc.record({
    nowMs: fc.integer({ min: 0, max: 365 * 24 * 60 }).map((minutes) => MIDNIGHT_MS + minutes * MINUTE_MS),
    slotMs: fc.constantFrom(30 * MINUTE_MS, HOUR_MS),
    timeZone: fc.constantFrom("Europe/London", "Australia/Lord_Howe", "Asia/Kolkata"),
    feedInLimitW: fc.option(fc.nat(5000)),
    ...Object.fromEntries(["exportPrice", "load", "sun", "told", "low", "high"].map((name) => [name, quantity])),
  });
  const finite = (options) => {
    const { slots, futures } = forecastFor(options);
    const energiesWh = slots.flatMap((slot) => [slot.loadWh, slot.solarWh]);
    const numbers = [
      ...energiesWh,
      ...slots.map((slot) => slot.exportPrice),
      ...futures.flatMap((one) => [...one.surplusWh]),
    ];
    expect(numbers.every(Number.isFinite) && Math.min(...energiesWh) >= 0).toBe(true);
    expect(sumOf(futures, ({ weight }) => weight)).toBeCloseTo(1);
    expect(slots[0].startMs <= options.nowMs && options.nowMs < slots[0].endMs).toBe(true);
  };
  fc.assert(fc.property(inputs, finite), { seed: 11, numRuns: 80 });
});

it("reads no measurement of a slot that has not ended", () => {
  const nowMs = MIDNIGHT_MS + 12.5 * HOUR_MS;
  const withComing = (comingWh) => {
    const measured = ({ past, hour }) => (past ? 100 * hour : comingWh);
    return forecastFor({ nowMs, told: sunny(2000), load: measured, sun: measured });
  };
  expect(withComing(9000)).toEqual(withComing(null));
});
