import * as z from "zod";
import { bestWindow } from "../../core/best-window.ts";
import type { HouseRequest } from "../../core/fleet/plan-house.ts";
import { advicePhrases } from "../../core/language/phrases/advice.ts";
import { SELF_CONSUMPTION } from "../../core/modes.ts";
import { round } from "../../core/numbers.ts";
import { DAY_MS, MINUTE_MS, toWattHours } from "../../core/time.ts";
import { requestAt } from "../../core/what-if.ts";
import { inTurns } from "../../runtime/in-turns.ts";
import { answer, defineRead, type Operation, refuse } from "../operation.ts";
import { readTime, stamp, timeInput } from "../times.ts";
import { commandsInverters } from "./against-measurement.ts";
import { planAhead } from "./ahead.ts";
import type { ToolContext } from "./context.ts";
import { roundMoney, roundPrice } from "./fields.ts";
import { notReady } from "./obstacles.ts";

const USUAL_MINUTES = 120;
const USUAL_POWER_W = 1000;

const output = z.object({
  time_start: z.number(),
  time_end: z.number(),
  time_start_local: z.string(),
  time_end_local: z.string(),
  duration_minutes: z.number(),
  energy_wh: z.number(),
  cost: z.number().describe("What the load adds to the house's cost."),
  cost_per_kwh: z.number(),
  cost_if_started_now: z.number(),
  currency: z.string(),
  from_solar_wh: z.number(),
  from_battery_wh: z.number(),
  from_grid_wh: z.number(),
  price_estimated: z.boolean(),
  within_import_limit: z.boolean().describe("By the mean power of each slot. False: no start keeps it."),
  searched_until: z.number(),
  follows_plan: z
    .boolean()
    .describe("False: control is off, paused or failing, so the battery is taken to self-consume."),
});

/** Advice that nobody follows must not make a window look cheap. */
function unsteered(request: HouseRequest): HouseRequest {
  const units = request.units.map((unit) => ({ ...unit, modes: ["self_consumption"] as const }));
  const { nowMs, forecast, rules } = request;
  return { nowMs, forecast, rules, units, overrides: [], goal: null, previous: SELF_CONSUMPTION };
}

export function getBestWindow(context: Pick<ToolContext, "controller">): Operation {
  return defineRead({
    name: "get_best_window",
    title: "The cheapest time for a load",
    description:
      "When a load is cheapest to run, counting sun and battery. Units: Wh, currency. Sign: negative cost is earned. Time: next 24 h, or until by; epoch ms. Does not know the appliance: assumes an even draw.",
    path: "best-window",
    page: "now",
    audience: "voice",
    input: z.strictObject({
      duration_minutes: z
        .int()
        .min(5)
        .max(DAY_MS / MINUTE_MS)
        .default(USUAL_MINUTES),
      energy_wh: z.number().min(20).max(500_000).optional().describe("Wh, not kWh. Default: 1 kW throughout."),
      by: timeInput("Finish by").optional(),
    }),
    output,
    async run(input, call) {
      const ahead = planAhead(context, call);
      const decision = context.controller.current()?.decision;
      if (!ahead || !decision) return notReady(context, call);
      const durationMs = input.duration_minutes * MINUTE_MS;
      const load = { durationMs, energyWh: input.energy_wh ?? toWattHours(USUAL_POWER_W, durationMs) };
      const wantedMs =
        input.by === undefined ? call.nowMs + DAY_MS + durationMs : readTime("by", input.by, "future", call);
      if (typeof wantedMs !== "number") return wantedMs;
      const byMs = Math.min(wantedMs, ahead.slots.at(-1)?.endMs ?? call.nowMs);
      if (call.nowMs + durationMs > byMs) {
        const earliest = stamp(call.nowMs + durationMs, call);
        return refuse(
          "validation.input",
          `Even if it starts now, the load ends at ${earliest}. Give a later by, or a shorter duration_minutes.`,
        );
      }
      const followsPlan = commandsInverters(decision) && decision.delivery !== "failed";
      const request = requestAt(followsPlan ? ahead.request : unsteered(ahead.request), call.nowMs);
      const { best, now } = await inTurns(bestWindow(request, load, byMs));
      return answer(advicePhrases(call.say).window(best, now), {
        time_start: best.startMs,
        time_end: best.endMs,
        time_start_local: stamp(best.startMs, call),
        time_end_local: stamp(best.endMs, call),
        duration_minutes: input.duration_minutes,
        energy_wh: round(load.energyWh),
        cost: roundMoney(best.cost),
        cost_per_kwh: roundPrice((best.cost * 1000) / load.energyWh),
        cost_if_started_now: roundMoney(now.cost),
        currency: call.locale.currency,
        from_solar_wh: round(best.solarWh),
        from_battery_wh: round(load.energyWh - best.solarWh - best.gridWh),
        from_grid_wh: round(best.gridWh),
        price_estimated: best.priceEstimated,
        within_import_limit: best.overLimitWh === 0,
        searched_until: byMs,
        follows_plan: followsPlan,
      });
    },
  });
}
