import * as z from "zod";
import type { HouseRequest } from "../../core/fleet/plan-house.ts";
import { poolBattery } from "../../core/fleet/pool.ts";
import type { ChargeGoal, Override } from "../../core/house.ts";
import { advicePhrases } from "../../core/language/phrases/advice.ts";
import { round, sumOf } from "../../core/numbers.ts";
import type { Plan } from "../../core/planner/types.ts";
import { goalOutcome, plannedSocPercent, priceChange } from "../../core/what-if.ts";
import { answer, type Call, defineRead, type Operation, type Refusal, refuse } from "../operation.ts";
import { stamp } from "../times.ts";
import { presentRequest } from "./ahead.ts";
import type { ToolContext } from "./context.ts";
import { numberOrNull, roundMoney } from "./fields.ts";
import { notReady } from "./obstacles.ts";
import { goalInput, overrideInput, readGoal, readOverride } from "./requests.ts";

const input = z.strictObject({ ...overrideInput, ...goalInput }).partial();

const output = z.object({
  kind: z.enum(["override", "charge_goal"]),
  extra_cost: z.number().describe("Against the present plan, net of the energy left at its end."),
  currency: z.string(),
  until: z.number().describe("The end of the override, or the goal's deadline."),
  until_local: z.string(),
  soc_percent: numberOrNull.describe("Of all batteries, at that time."),
  soc_percent_without: numberOrNull,
  goal_reached: z.boolean().nullable(),
  extra_import_wh: z.number().describe("Until that time."),
});

function readChange(given: z.output<typeof input>, request: HouseRequest, call: Call): Override | ChargeGoal | Refusal {
  const { soc_percent, by, ...ofOverride } = given;
  const { inverter_id, mode, duration_minutes } = ofOverride;
  const noOverride = Object.values(ofOverride).every((value) => value === undefined);
  if (noOverride && soc_percent !== undefined && by !== undefined) return readGoal({ soc_percent, by }, request, call);
  if (inverter_id && mode && duration_minutes && soc_percent === undefined && by === undefined) {
    return readOverride({ ...ofOverride, inverter_id, mode, duration_minutes }, request, call);
  }
  return refuse(
    "validation.input",
    "Give either inverter_id, mode and duration_minutes (an override), or soc_percent and by (a charge goal), but not both.",
  );
}

function withChange(request: HouseRequest, change: Override | ChargeGoal): HouseRequest {
  if ("byMs" in change) return { ...request, goal: change };
  const others = request.overrides.filter(({ inverterId }) => inverterId !== change.inverterId);
  return { ...request, overrides: [...others, change] };
}

function importedWh({ slots }: Plan, untilMs: number): number {
  return sumOf(slots, ({ startMs, gridWh }) => (startMs < untilMs ? Math.max(0, gridWh) : 0));
}

export function getWhatIf(context: Pick<ToolContext, "controller">): Operation {
  return defineRead({
    name: "get_what_if",
    title: "The cost of an override or a charge goal",
    description:
      "What an override (inverter_id, mode, duration_minutes) or a charge goal (soc_percent, by) would cost, without doing it. Units: W, Wh, percent, currency. Sign: positive extra_cost is dearer than the present plan. Time: from now, priced over 48 h; epoch ms. Does not know the future: it uses forecasts, and assumes that the battery follows.",
    path: "what-if",
    page: "control",
    input,
    output,
    run(given, call) {
      const request = presentRequest(context, call);
      if (!request) return notReady(context, call);
      const change = readChange(given, request, call);
      if ("kind" in change) return change;
      const { extraCost, before, after } = priceChange(request, withChange(request, change));
      const untilMs = "byMs" in change ? change.byMs : change.untilMs;
      const goal = "byMs" in change ? change : null;
      const socPercent = plannedSocPercent(after, untilMs) ?? poolBattery(request.units).socPercent;
      const reached = goal && goalOutcome(after, goal).reached;
      const phrases = advicePhrases(call.say);
      const ofGoal =
        goal && (reached ? phrases.goal(extraCost, goal) : phrases.goalMissed(extraCost, goal, socPercent));
      return answer(ofGoal ?? phrases.override(extraCost, socPercent, untilMs), {
        kind: goal ? ("charge_goal" as const) : ("override" as const),
        extra_cost: roundMoney(extraCost),
        currency: call.locale.currency,
        until: untilMs,
        until_local: stamp(untilMs, call),
        soc_percent: round(socPercent, 1),
        soc_percent_without: round(plannedSocPercent(before, untilMs), 1),
        goal_reached: reached,
        extra_import_wh: round(importedWh(after, untilMs) - importedWh(before, untilMs)),
      });
    },
  });
}
