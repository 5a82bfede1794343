import { compare, emptyOutset } from "../../backtest/compare.ts";
import { recordedScenario } from "../../backtest/recorded.ts";
import { startOfLocalDay } from "../../core/local-time.ts";
import { sameCommand } from "../../core/modes.ts";
import { byDay, type DayTotals } from "../../core/savings/day-totals.ts";
import { RECORD_MS, type SlotRecord } from "../../core/savings/slot-record.ts";
import { DAY_MS } from "../../core/time.ts";
import { type Household, slotTotals } from "./settlement.ts";

export const REPLAY_INPUTS = ["import_price", "export_price", "consumption", "solar", "solar_forecast"] as const;

export type ReplayInput = (typeof REPLAY_INPUTS)[number];

const QUANTITY_OF: Record<ReplayInput, keyof SlotRecord> = {
  import_price: "importPrice",
  export_price: "exportPrice",
  consumption: "loadWh",
  solar: "solarWh",
  solar_forecast: "solarForecastWh",
};

const REPLAYED_DAYS = 30;

/** The last weeks of this home, as they would have gone with control on. It grows while it is worked out. */
export interface MonthReplay {
  fromMs: number;
  untilMs: number;
  /** Inputs that were not recorded for all of that time, with the part that was not. */
  assumed: { input: ReplayInput; part: number }[];
  /** From 0 to 1. */
  progress: number;
  result: { days: DayTotals[]; commandsPerDay: number } | null;
}

/** `null` until there is a price, and a whole measured day after the one that the forecasts first learn from. */
export function monthToReplay(records: readonly SlotRecord[], timeZone: string, nowMs: number): MonthReplay | null {
  const measured = records.filter(({ loadWh }) => loadWh !== null);
  const [first, last] = [measured[0], measured.at(-1)];
  if (!first || !last || records.every(({ importPrice }) => importPrice === null)) return null;
  const untilMs = startOfLocalDay(Math.min(nowMs, last.startMs + RECORD_MS), timeZone);
  const learnedMs = startOfLocalDay(first.startMs + DAY_MS - 1, timeZone, 1);
  const fromMs = Math.max(learnedMs, startOfLocalDay(untilMs, timeZone, -REPLAYED_DAYS));
  if (fromMs >= untilMs) return null;
  const scored = records.filter(({ startMs }) => startMs >= fromMs && startMs < untilMs);
  const sunless = scored.every(({ solarWh }) => solarWh === 0);
  const assumed = REPLAY_INPUTS.filter((input) => !(sunless && input === "solar_forecast"))
    .map((input) => ({
      input,
      part: scored.filter((record) => record[QUANTITY_OF[input]] === null).length / scored.length,
    }))
    .filter(({ part }) => part > 0);
  return { fromMs, untilMs, assumed, progress: 0, result: null };
}

/** Fills in `month`, and yields after each plan. */
export function* replayMonth(month: MonthReplay, records: readonly SlotRecord[], home: Household): Generator<void> {
  yield;
  const scenario = recordedScenario(records, home, month.fromMs);
  const outset = { ...emptyOutset(scenario), modes: home.modes };
  const lengthMs = month.untilMs - month.fromMs;
  const totals: DayTotals[] = [];
  let { previous } = outset;
  let commands = 0;
  yield;
  for (const compared of compare(scenario, outset)) {
    if (compared.slot.startMs >= month.untilMs) break;
    totals.push(slotTotals(home, compared, compared.plain, false));
    if (!sameCommand(previous, compared.command)) commands++;
    previous = compared.command;
    month.progress = (totals.length * RECORD_MS) / lengthMs;
    yield;
  }
  month.result = { days: byDay(totals), commandsPerDay: (commands * DAY_MS) / lengthMs };
}
