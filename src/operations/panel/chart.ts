import * as z from "zod";
import { LONGEST_SILENCE_MS } from "../../controller/journal.ts";
import { steersHouse } from "../../core/decision.ts";
import { panelPhrases } from "../../core/language/phrases/panel.ts";
import { MODES } from "../../core/modes.ts";
import { round } from "../../core/numbers.ts";
import type { Readings } from "../../core/readings.ts";
import { valueAt } from "../../core/series.ts";
import { HOUR_MS, toWatts } from "../../core/time.ts";
import type { DecisionStore } from "../../store/decisions.ts";
import { answer, defineRead, type Operation } from "../operation.ts";
import { forecastAhead, planAhead } from "../tools/ahead.ts";
import type { ToolContext } from "../tools/context.ts";
import { noInput, numberOrNull, roundPrice } from "../tools/fields.ts";
import { notReady } from "../tools/obstacles.ts";

const PAST_MS = 6 * HOUR_MS;
const MOST_DECISIONS = 100;

const slotOutput = z.object({
  time_start: z.number(),
  time_end: z.number(),
  import_price_per_kwh: numberOrNull,
  export_price_per_kwh: numberOrNull,
  price_estimated: z.boolean(),
  solar_w: numberOrNull,
  solar_estimated: z.boolean(),
  load_w: numberOrNull,
  soc_percent: numberOrNull.describe("A past slot's mean, or the level planned for a coming slot's end."),
});

export const chartOutput = z.object({
  now: z.number(),
  past_slots: z.array(slotOutput),
  slots: z.array(slotOutput).describe("The first contains now."),
  past_periods: z.array(
    z.object({
      time_start: z.number(),
      time_end: z.number(),
      mode: z.enum(MODES),
      applied: z.boolean(),
      reason: z.string(),
    }),
  ),
});

type Chart = z.output<typeof chartOutput>;

function meanW(energyWh: number | null, slotMs: number): number | null {
  return energyWh === null ? null : round(toWatts(energyWh, slotMs));
}

function pastSlots({ prices, history }: Readings, untilMs: number, slotMs: number): Chart["past_slots"] {
  return Array.from({ length: PAST_MS / slotMs }, (_, index) => {
    const startMs = untilMs - PAST_MS + index * slotMs;
    return {
      time_start: startMs,
      time_end: startMs + slotMs,
      import_price_per_kwh: roundPrice(valueAt(prices.importPrice, startMs)),
      export_price_per_kwh: roundPrice(valueAt(prices.exportPrice, startMs)),
      price_estimated: false,
      solar_w: meanW(valueAt(history.solarWh, startMs), slotMs),
      solar_estimated: false,
      load_w: meanW(valueAt(history.loadWh, startMs), slotMs),
      soc_percent: round(valueAt(history.socPercent, startMs), 1),
    };
  });
}

function pastPeriods(decisions: DecisionStore, fromMs: number, nowMs: number): Chart["past_periods"] {
  const entries = decisions.newestFirst(MOST_DECISIONS, 0).toReversed();
  return entries.flatMap(({ decidedAtMs, confirmedAtMs, decision }, index) => {
    const nextMs = entries[index + 1]?.decidedAtMs ?? nowMs;
    const endMs = Math.min(nextMs, confirmedAtMs + LONGEST_SILENCE_MS, nowMs);
    const startMs = Math.max(fromMs, decidedAtMs);
    if (endMs <= startMs) return [];
    const { command, sentence } = decision;
    return {
      time_start: startMs,
      time_end: endMs,
      mode: command.mode,
      applied: steersHouse(decision),
      reason: sentence,
    };
  });
}

export function getChart(context: ToolContext): Operation {
  return defineRead({
    name: "get_chart",
    title: "The chart's slots",
    description:
      "Prices, sun, load and level for each slot: measured for the last 6 hours, and expected for the plan's horizon.",
    path: "chart",
    page: "now",
    audience: "panel",
    input: noInput,
    output: chartOutput,
    run(_input, call) {
      const ahead = forecastAhead(context, call);
      if (!ahead) return notReady(context, call);
      const { slotMs } = ahead.forecast;
      const planned = new Map(planAhead(context, call)?.slots.map((slot) => [slot.endMs, slot.socEndPercent]));
      return answer(panelPhrases(call.say).chart(ahead.slots.at(-1)?.endMs ?? ahead.now.endMs), {
        now: call.nowMs,
        past_slots: pastSlots(context.controller.readings(), ahead.now.startMs, slotMs),
        slots: ahead.slots.map((slot) => ({
          time_start: slot.startMs,
          time_end: slot.endMs,
          import_price_per_kwh: ahead.priced ? roundPrice(slot.importPrice) : null,
          export_price_per_kwh: ahead.priced ? roundPrice(slot.exportPrice) : null,
          price_estimated: ahead.priced && slot.priceEstimated,
          solar_w: meanW(slot.solarWh, slotMs),
          solar_estimated: slot.solarEstimated,
          load_w: meanW(slot.loadWh, slotMs),
          soc_percent: round(planned.get(slot.endMs) ?? null, 1),
        })),
        past_periods: pastPeriods(context.decisions, ahead.now.startMs - PAST_MS, call.nowMs),
      });
    },
  });
}
