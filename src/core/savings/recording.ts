import { measure } from "../pooled-readings.ts";
import type { Readings } from "../readings.ts";
import { knownUntilMs, type Series, valueAt } from "../series.ts";
import { DAY_MS } from "../time.ts";
import { RECORD_MS, type SlotRecord } from "./slot-record.ts";

/** The pooled level, if every battery has just reported one. */
export function liveSocPercent(readings: Readings): number | null {
  return readings.inverters.every(({ socLive }) => socLive) ? measure(readings).socPercent : null;
}

function quarterOf(series: Series, startMs: number): number | null {
  const amount = valueAt(series, startMs);
  return amount === null ? null : (amount * RECORD_MS) / series.slotMs;
}

/** The series holds each slot's mean, so the level at an instant lies between the two nearest. */
function levelAt(means: Series, timeMs: number): number | null {
  const earlierMs = timeMs - means.slotMs / 2;
  const [earlier, later] = [valueAt(means, earlierMs), valueAt(means, earlierMs + means.slotMs)];
  if (earlier === null || later === null) return null;
  return earlier + ((later - earlier) * ((earlierMs - means.startMs) % means.slotMs)) / means.slotMs;
}

/** Returns a function that brings a slot's record up to date with what the readings hold. */
export function updater(readings: Readings, nowMs: number, tomorrowMs: number): (record: SlotRecord) => SlotRecord {
  const { prices, solar, history } = readings;
  const hasSun = solar.configured || knownUntilMs(history.solarWh) !== null;
  return (record) => {
    const { startMs } = record;
    const ended = startMs + RECORD_MS <= nowMs;
    // A tariff that is edited today says nothing about what yesterday cost.
    const priced = (kept: number | null, series: Series) =>
      ended ? (kept ?? valueAt(series, startMs)) : (valueAt(series, startMs) ?? kept);
    // Statistics are completed for a while. Later they are only thinned out to hours.
    const open = startMs > nowMs - DAY_MS;
    const measured = (kept: number | null, series: Series) => {
      const fresh = ended ? quarterOf(series, startMs) : null;
      return open ? (fresh ?? kept) : (kept ?? fresh);
    };
    const forecastWh = quarterOf(solar.forecastWh, startMs);
    const loadWh = measured(record.loadWh, history.loadWh);
    return {
      startMs,
      importPrice: priced(record.importPrice, prices.importPrice),
      exportPrice: priced(record.exportPrice, prices.exportPrice),
      solarForecastWh:
        startMs < tomorrowMs ? (record.solarForecastWh ?? forecastWh) : (forecastWh ?? record.solarForecastWh),
      loadWh,
      solarWh: measured(record.solarWh, history.solarWh) ?? (hasSun || loadWh === null ? null : 0),
      batteryWh: measured(record.batteryWh, history.batteryWh),
      startSocPercent: record.startSocPercent ?? (startMs <= nowMs ? levelAt(history.socPercent, startMs) : null),
      controlled: record.controlled,
      plainSocPercent: record.plainSocPercent,
      advisedSocPercent: record.advisedSocPercent,
    };
  };
}
