import * as z from "zod";
import type { Bookkeeper } from "../../controller/ledger/bookkeeper.ts";
import { savingsPhrases } from "../../core/language/phrases/savings.ts";
import { atLocalTime, localTime } from "../../core/local-time.ts";
import { sumOf } from "../../core/numbers.ts";
import type { DayTotals } from "../../core/savings/day-totals.ts";
import { dateOfDay, daysOf, PERIODS } from "../../core/savings/periods.ts";
import { gapsIn } from "../../core/savings/report.ts";
import { HOUR_MS } from "../../core/time.ts";
import { inTurns } from "../../runtime/in-turns.ts";
import type { SlotStore } from "../../store/slots.ts";
import { answer, type Call, defineRead, type Operation, type Unavailable, unavailable } from "../operation.ts";
import { hoursOf, savingsOutput, savingsView } from "./savings-views.ts";

export interface SavingsContext {
  slots: SlotStore;
  bookkeeper: Pick<Bookkeeper, "counting" | "countedUntilMs">;
}

const DAYS_PER_TURN = 366;
const GAPS_LISTED = 10;
/** Statistics may come by the hour, so the latest time is not missing, only not yet counted. */
const USUAL_LAG_MS = 1.5 * HOUR_MS;

export const periodSavingsOutput = z.object({
  period: z.enum(PERIODS),
  time_start: z.number().describe("Never before the first day on record."),
  time_end: z.number(),
  ...savingsOutput,
  missing_hours: z.number(),
  gaps: z
    .array(z.object({ first_date: z.string(), last_date: z.string(), missing_hours: z.number() }))
    .describe(`The latest ${GAPS_LISTED}.`),
  still_counting: z.boolean(),
});

function* readDays(slots: SlotStore, firstDay: number, lastDay: number): Generator<void, DayTotals[]> {
  const days: DayTotals[] = [];
  for (let day = firstDay; day <= lastDay; day += DAYS_PER_TURN) {
    days.push(...slots.daysBetween(day, Math.min(lastDay, day + DAYS_PER_TURN - 1)));
    yield;
  }
  return days;
}

function nothingCounted(counting: boolean, { say }: Call): Unavailable {
  const phrases = savingsPhrases(say);
  return counting
    ? unavailable(phrases.stillCounting, "The recorded history is still being counted. Retry in a few seconds.")
    : unavailable(
        phrases.nothingCounted,
        "No quarter hour of that period has a price, a measured consumption, the sun and the battery's level. Retry in an hour, or see the health report for what is missing.",
      );
}

export function getSavings({ slots, bookkeeper }: SavingsContext): Operation {
  return defineRead({
    name: "get_savings",
    title: "Money saved",
    description:
      "Money saved by the battery, and what planning adds, net of wear and change in level. With control off, planning is an estimate. Units: currency. Sign: negative is a loss. Time: local days; epoch ms. Does not know the bill: no standing charges.",
    path: "savings",
    page: "savings",
    audience: "voice",
    input: z.strictObject({ period: z.enum(PERIODS).default("last_30_days") }),
    output: periodSavingsOutput,
    async run({ period }, call) {
      const { timeZone, currency } = call.locale;
      const [wantedDay, lastDay] = daysOf(period, localTime(call.nowMs, timeZone).day);
      const firstDay = Math.max(wantedDay, slots.firstDay() ?? Infinity);
      const counting = bookkeeper.counting();
      const days = await inTurns(readDays(slots, firstDay, lastDay));
      if (days.length === 0) return nothingCounted(counting, call);
      const view = savingsView(days, currency);
      const countedUntilMs = Math.max(call.nowMs - USUAL_LAG_MS, bookkeeper.countedUntilMs() ?? 0);
      const gaps = gapsIn(days, { firstDay, lastDay, timeZone, countedUntilMs });
      const missingHours = hoursOf(sumOf(gaps, ({ missingMs }) => missingMs));
      const summary = savingsPhrases(call.say).saved(
        period,
        { battery: view.battery_saving, planning: view.planning_saving, advice: view.estimated_planning_saving },
        { losingDays: view.losing_day_count, missingHours: Math.floor(missingHours), counting },
      );
      return answer(summary, {
        period,
        time_start: atLocalTime(firstDay, 0, timeZone),
        time_end: Math.min(call.nowMs, atLocalTime(lastDay + 1, 0, timeZone)),
        ...view,
        missing_hours: missingHours,
        gaps: gaps.slice(-GAPS_LISTED).map((gap) => ({
          first_date: dateOfDay(gap.firstDay),
          last_date: dateOfDay(gap.lastDay),
          missing_hours: hoursOf(gap.missingMs),
        })),
        still_counting: counting,
      });
    },
  });
}
