import * as z from "zod";
import { imposedReason } from "../../core/decide.ts";
import { type Decision, deciderOf, REASONS, type Reason, steersHouse } from "../../core/decision.ts";
import type { PlannedSlot } from "../../core/explain/grounds.ts";
import { type Period, periodsOf } from "../../core/explain/periods.ts";
import { actionAndCause } from "../../core/explain/sentence.ts";
import type { HouseRequest } from "../../core/fleet/plan-house.ts";
import { decisionPhrases } from "../../core/language/phrases/decision.ts";
import { planPhrases } from "../../core/language/phrases/plan.ts";
import { MODES, takesPower } from "../../core/modes.ts";
import { round, sumOf } from "../../core/numbers.ts";
import { HORIZON_MS, HOUR_MS } from "../../core/time.ts";
import { answer, type Call, defineRead, type Operation } from "../operation.ts";
import { stamp } from "../times.ts";
import { planAhead } from "./ahead.ts";
import type { ToolContext } from "./context.ts";
import { roundMoney, roundPrice } from "./fields.ts";
import { notReady } from "./obstacles.ts";

/** A listener can keep no more in mind. */
const SPOKEN_STEPS = 3;

const periodOutput = z.object({
  time_start: z.number(),
  time_end: z.number(),
  time_start_local: z.string(),
  time_end_local: z.string(),
  mode: z.enum(MODES),
  power_w: z.number().describe("The mean command."),
  soc_start_percent: z.number(),
  soc_end_percent: z.number(),
  battery_wh: z.number(),
  grid_wh: z.number(),
  cost: z.number(),
  import_price_per_kwh: z.number().describe("The mean."),
  price_estimated: z.boolean(),
  reason_code: z.enum(REASONS),
  reason: z.string(),
});

function meanOverTime({ slots, first, last }: Period, amountOf: (slot: PlannedSlot) => number): number {
  return sumOf(slots, (slot) => amountOf(slot) * (slot.endMs - slot.startMs)) / (last.endMs - first.startMs);
}

function commandOf(period: Period) {
  const { mode } = period.first.command;
  return { mode, powerW: takesPower(mode) ? round(meanOverTime(period, (slot) => slot.command.powerW)) : 0 };
}

/** "At most" must hold for every slot, which a mean does not. */
function spokenCommandOf(period: Period) {
  const { mode, powerW } = commandOf(period);
  return {
    mode,
    powerW: mode === "limit_charge" ? Math.max(...period.slots.map((slot) => slot.command.powerW)) : powerW,
  };
}

function periodView(period: Period, call: Call): z.output<typeof periodOutput> {
  const { first, last, slots, reason, grounds } = period;
  const command = commandOf(period);
  return {
    time_start: first.startMs,
    time_end: last.endMs,
    time_start_local: stamp(first.startMs, call),
    time_end_local: stamp(last.endMs, call),
    mode: command.mode,
    power_w: command.powerW,
    soc_start_percent: round(first.socStartPercent, 1),
    soc_end_percent: round(last.socEndPercent, 1),
    battery_wh: round(sumOf(slots, (slot) => slot.batteryWh)),
    grid_wh: round(sumOf(slots, (slot) => slot.gridWh)),
    cost: roundMoney(sumOf(slots, (slot) => slot.cost)),
    import_price_per_kwh: roundPrice(meanOverTime(period, (slot) => slot.importPrice)),
    price_estimated: slots.some((slot) => slot.priceEstimated),
    reason_code: reason,
    reason: planPhrases(call.say).period(
      actionAndCause({ command: spokenCommandOf(period), reason, grounds, untilMs: null }, call.say),
    ),
  };
}

function imposedIn({ units, overrides, nowMs, modesNow }: HouseRequest, slot: PlannedSlot): Reason | null {
  const standing = units.flatMap(({ id }) =>
    overrides.filter(({ inverterId, untilMs }) => inverterId === id && untilMs > slot.startMs),
  );
  if (standing.length === units.length) return "override";
  return imposedReason(slot, standing, modesNow !== undefined && slot.startMs <= nowMs);
}

/** Periods in a row that differ only in their reason are one step to a listener. */
function stepsOf(periods: readonly Period[]): Period[] {
  const steps: Period[] = [];
  for (const period of periods) {
    const open = steps.at(-1);
    if (open?.last.command.mode !== period.first.command.mode) steps.push({ ...period });
    else Object.assign(open, { last: period.last, slots: [...open.slots, ...period.slots] });
  }
  return steps;
}

function summaryOf(periods: readonly Period[], endMs: number, decision: Decision, call: Call): string {
  const phrases = planPhrases(call.say);
  const steps = stepsOf(periods).filter(({ first }) => first.command.mode !== "self_consumption");
  const spoken = steps
    .slice(0, SPOKEN_STEPS)
    .map((period) =>
      phrases.step(
        decisionPhrases(call.say).action(spokenCommandOf(period), null),
        period.first.startMs <= call.nowMs ? null : period.first.startMs,
        period.last.endMs,
      ),
    );
  const unpaused = decision.delivery === "advised" ? "advised" : "applied";
  const lead = deciderOf(decision.reason) === "pause" ? "paused" : unpaused;
  return steps.length === 0
    ? phrases.nothingToDo(lead, endMs)
    : phrases.steps(lead, spoken, steps.length - spoken.length);
}

export const planOutput = z.object({
  periods: z.array(periodOutput),
  expected_cost: z.number().describe("Grid bill and wear of these periods."),
  currency: z.string(),
  applied: z.boolean(),
  planned_at: z.number(),
  horizon_end: z.number(),
  horizon_end_local: z.string(),
});

export function getPlan(context: ToolContext): Operation {
  return defineRead({
    name: "get_plan",
    title: "The plan",
    description:
      "The coming periods: mode, level, cost and reason of each. Units: W, Wh, percent, currency. Sign: battery_wh is positive when charging, grid_wh when importing; negative cost is earned. Time: from now; epoch ms. Does not know the future: it is remade every 3 minutes.",
    path: "plan",
    page: "now",
    audience: "voice",
    input: z.strictObject({
      hours: z
        .int()
        .min(1)
        .max(HORIZON_MS / HOUR_MS)
        .default(HORIZON_MS / HOUR_MS)
        .describe("How far ahead."),
    }),
    output: planOutput,
    run({ hours }, call) {
      const ahead = planAhead(context, call);
      const decision = context.controller.current()?.decision;
      if (!ahead || !decision) return notReady(context, call);
      const withinHours = (slot: PlannedSlot) => slot.startMs < call.nowMs + hours * HOUR_MS;
      // Cut only after the reasons are found, since a reason may lie beyond the hours asked for.
      const periods = periodsOf(ahead.slots, ahead.request.rules, (slot) => imposedIn(ahead.request, slot))
        .filter(({ first }) => withinHours(first))
        .map((period) => ({
          ...period,
          slots: period.slots.filter(withinHours),
          last: period.slots.findLast(withinHours) ?? period.first,
        }));
      const endMs = periods.at(-1)?.last.endMs ?? ahead.now.endMs;
      return answer(summaryOf(periods, endMs, decision, call), {
        periods: periods.map((period) => periodView(period, call)),
        expected_cost: roundMoney(sumOf(ahead.slots.filter(withinHours), (slot) => slot.cost)),
        currency: call.locale.currency,
        applied: steersHouse(decision),
        planned_at: ahead.request.nowMs,
        horizon_end: endMs,
        horizon_end_local: stamp(endMs, call),
      });
    },
  });
}
