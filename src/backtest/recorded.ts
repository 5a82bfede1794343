import type { Site } from "../core/battery.ts";
import { localTime } from "../core/local-time.ts";
import { RECORD_MS, type SlotRecord } from "../core/savings/slot-record.ts";
import type { Scenario } from "./scenario.ts";

type Needed = "loadWh" | "solarWh" | "importPrice" | "exportPrice";

/** A quantity with its gaps filled by its mean at that time of day, or else by its mean, or else by 0. */
function filled(records: readonly SlotRecord[], minutes: readonly number[], quantity: Needed): number[] {
  const values = records.map((record) => record[quantity]);
  if (values.every((value) => value !== null)) return values;
  const all = { total: 0, count: 0 };
  const byMinute = new Map<number | undefined, typeof all>();
  for (const [index, value] of values.entries()) {
    if (value === null) continue;
    const usual = byMinute.get(minutes[index]) ?? { total: 0, count: 0 };
    byMinute.set(minutes[index], usual);
    for (const mean of [all, usual]) {
      mean.total += value;
      mean.count++;
    }
  }
  return values.map((value, index) => {
    const { total, count } = byMinute.get(minutes[index]) ?? all;
    return value ?? total / Math.max(1, count);
  });
}

/** A home's own record as a scenario, from its first measured slot. `records` are contiguous. */
export function recordedScenario(
  records: readonly SlotRecord[],
  home: Site & { timeZone: string },
  scoredFromMs: number,
): Scenario {
  const { battery, rules, timeZone } = home;
  const used = records.slice(
    Math.max(
      0,
      records.findIndex(({ loadWh }) => loadWh !== null),
    ),
  );
  const minutes = used.map(({ startMs }) => localTime(startMs, timeZone).minuteOfDay);
  const loadWh = filled(used, minutes, "loadWh");
  const solarWh = filled(used, minutes, "solarWh");
  const importPrice = filled(used, minutes, "importPrice");
  const exportPrice = filled(used, minutes, "exportPrice");
  return {
    battery,
    rules,
    timeZone,
    slotMs: RECORD_MS,
    slots: used.map(({ startMs, solarForecastWh }, index) => ({
      startMs,
      solarForecastWh,
      loadWh: loadWh[index] ?? 0,
      solarWh: solarWh[index] ?? 0,
      importPrice: importPrice[index] ?? 0,
      exportPrice: exportPrice[index] ?? 0,
    })),
    firstScored: used.filter(({ startMs }) => startMs < scoredFromMs).length,
  };
}
