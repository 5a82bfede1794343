import * as z from "zod";
import { HOUR_MS, MINUTE_MS } from "../../core/time.ts";
import { type Link, unlessRefused } from "../link.ts";
import { scaled, wattHoursPer, wattsPer } from "../state-values.ts";

export const PERIOD_MS = { hour: HOUR_MS, "5minute": 5 * MINUTE_MS } as const;

export type Period = keyof typeof PERIOD_MS;

/** How to read one statistic. `factor` gives Wh, W or percent. */
export type Measure =
  { kind: "meter" | "power" | "level"; factor: number } | { kind: "unreadable"; unit: string | null };

/** A meter's `value` is its change in Wh, and `reading` what it showed at the end. Any other's `value` is its mean. */
export interface Row {
  value: number;
  reading: number | null;
}

/** By the start of the period. */
export type Rows = Map<number, Row>;

const amount = z.number().nullable().default(null).catch(null);
const text = z.string().nullable().catch(null);

const metadata = z.array(
  z.object({
    statistic_id: z.string(),
    statistics_unit_of_measurement: text,
    unit_class: text,
    has_sum: z.boolean().catch(true),
  }),
);

const statistics = z.record(
  z.string(),
  z.array(z.object({ start: z.number(), change: amount, state: amount, mean: amount })),
);

/** The recorder converts the units that it knows into the ones that we ask for. It leaves "kwh" and the like alone. */
function measureOf({
  statistics_unit_of_measurement: unit,
  unit_class,
  has_sum,
}: z.output<typeof metadata>[number]): Measure {
  const wattHours = unit_class === "energy" ? 1000 : wattHoursPer(unit);
  const watts = unit_class === "power" ? 1 : wattsPer(unit);
  if (wattHours !== null && has_sum) return { kind: "meter", factor: wattHours };
  if (watts !== null) return { kind: "power", factor: watts };
  return unit === "%" ? { kind: "level", factor: 1 } : { kind: "unreadable", unit };
}

/** A statistic that the recorder does not have is absent. */
export async function fetchMeasures(link: Link, statisticIds: readonly string[]): Promise<Map<string, Measure>> {
  const request = { type: "recorder/get_statistics_metadata", statistic_ids: statisticIds };
  const reply = statisticIds.length > 0 ? await unlessRefused(link.send(request, metadata)) : null;
  return new Map(reply?.map((each) => [each.statistic_id, measureOf(each)]));
}

export async function fetchRows(
  link: Link,
  measures: ReadonlyMap<string, Measure>,
  period: Period,
  fromMs: number,
): Promise<Map<string, Rows>> {
  const request = {
    type: "recorder/statistics_during_period",
    start_time: new Date(fromMs).toISOString(),
    statistic_ids: [...measures.keys()],
    period,
    types: ["change", "state", "mean"],
    units: { energy: "kWh", power: "W" },
  };
  const reply = measures.size > 0 ? await link.send(request, statistics) : {};
  const fetched = new Map<string, Rows>();
  for (const [statisticId, measure] of measures) {
    const rows: Rows = new Map();
    const factor = measure.kind === "unreadable" ? null : measure.factor;
    for (const { start, change, state, mean } of reply[statisticId] ?? []) {
      const value = scaled(measure.kind === "meter" ? change : mean, factor);
      if (value !== null) rows.set(start, { value, reading: scaled(state, factor) });
    }
    fetched.set(statisticId, rows);
  }
  return fetched;
}
