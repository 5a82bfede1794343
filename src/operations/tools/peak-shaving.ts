import * as z from "zod";
import { type Decision, deciderOf } from "../../core/decision.ts";
import { poolModes } from "../../core/fleet/pool.ts";
import { PEAK_SHAVING_REASONS, solarPhrases } from "../../core/language/phrases/solar.ts";
import { round } from "../../core/numbers.ts";
import { answer, defineRead, type Operation } from "../operation.ts";
import { stamp } from "../times.ts";
import { planAhead } from "./ahead.ts";
import type { ToolContext } from "./context.ts";
import { noInput, numberOrNull, textOrNull } from "./fields.ts";
import { notReady } from "./obstacles.ts";

interface Situation {
  enabled: boolean;
  supported: boolean;
  suspendedByCar: boolean;
  surplusNow: boolean;
}

const LIMITING_REASONS = ["room_for_sun", "not_full_before", "selling_dear"] as const;

function limitingReason({ command, reason }: Decision) {
  return command.mode === "limit_charge" ? LIMITING_REASONS.find((limiting) => limiting === reason) : undefined;
}

function reasonAgainst({ reason }: Decision, situation: Situation): (typeof PEAK_SHAVING_REASONS)[number] {
  if (!situation.enabled) return "disabled";
  if (!situation.supported) return "not_supported";
  if (situation.suspendedByCar) return "suspended_by_car";
  if (deciderOf(reason) !== "planner") return "overruled";
  return situation.surplusNow ? "not_needed" : "no_surplus";
}

export function getPeakShaving(context: ToolContext): Operation {
  const { controller, options } = context;
  return defineRead({
    name: "get_peak_shaving",
    title: "Peak shaving",
    description:
      "Whether charging from the sun is being limited to keep room for later sun, why or why not, whether a car (evcc) suspends that, and the resulting limit. Units: W. Sign: the limit is a charging power, never negative; null is no limit. Time: the last cycle; epoch ms. Does not know of a car unless one is set up; applied=false means advice only.",
    path: "peak-shaving",
    page: "now",
    input: noInput,
    output: z.object({
      enabled: z.boolean(),
      active: z.boolean(),
      applied: z.boolean(),
      reason_code: z.enum(PEAK_SHAVING_REASONS),
      charge_limit_w: numberOrNull,
      car_configured: z.boolean(),
      suspended_by_car: z.boolean(),
      next_limit: numberOrNull,
      next_limit_local: textOrNull,
      feed_in_limit_w: numberOrNull,
    }),
    run(_input, call) {
      const ahead = planAhead(context, call);
      const decision = controller.current()?.decision;
      if (!ahead || !decision) return notReady(context, call);
      const readings = controller.readings();
      const enabled = options.planner.peak_shaving || options.planner.not_full_before !== undefined;
      const suspendedByCar = enabled && (readings.car.waitingForSun === true || readings.car.charging === true);
      const limiting = limitingReason(decision);
      const reason =
        limiting ??
        reasonAgainst(decision, {
          enabled,
          suspendedByCar,
          supported: poolModes(ahead.request.units).includes("limit_charge"),
          surplusNow: ahead.now.solarWh > ahead.now.loadWh,
        });
      const active = limiting !== undefined;
      const applied = active && decision.delivery === "applied";
      const limitW = active ? round(decision.command.powerW) : null;
      const nextMs = ahead.slots.slice(1).find((slot) => slot.command.mode === "limit_charge")?.startMs ?? null;
      const phrases = solarPhrases(call.say);
      const cause = phrases.shavingCauses[reason];
      return answer(limitW === null ? phrases.notShaving(cause) : phrases.shaving(limitW, applied, cause), {
        enabled,
        active,
        applied,
        reason_code: reason,
        charge_limit_w: limitW,
        car_configured: readings.car.configured,
        suspended_by_car: suspendedByCar,
        next_limit: nextMs,
        next_limit_local: stamp(nextMs, call),
        feed_in_limit_w: controller.rules().feedInLimitW,
      });
    },
  });
}
