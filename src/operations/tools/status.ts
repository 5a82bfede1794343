import * as z from "zod";
import { answer, defineRead, maySee, type Operation } from "../operation.ts";
import { stamp } from "../times.ts";
import { againstMeasurement } from "./against-measurement.ts";
import type { ToolContext } from "./context.ts";
import { choiceOf, inverterChoicesOf, inverterChoicesOutput, measuredOutput } from "./decision-views.ts";
import { goalOutput, goalView, overrideOutput, overrideView, pauseOutput, pauseView } from "./directive-views.ts";
import { choiceOutput, faultOutput, noInput, numberOrNull, textOrNull } from "./fields.ts";
import { withDecision } from "./obstacles.ts";

export const statusOutput = z.object({
  ...choiceOutput,
  since: z.number(),
  since_local: z.string(),
  control_enabled: z.boolean(),
  applied: z.boolean(),
  following: z.boolean().nullable(),
  measured: measuredOutput,
  next_change: numberOrNull,
  next_change_local: textOrNull,
  next_evaluation: z.number(),
  next_evaluation_local: z.string(),
  connected: z.boolean(),
  inverters: inverterChoicesOutput,
  overrides: z.array(overrideOutput),
  charge_goal: goalOutput,
  pause: pauseOutput,
  car: z.object({
    configured: z.boolean(),
    charging: z.boolean().nullable(),
    waiting_for_sun: z.boolean().nullable(),
  }),
  fault: faultOutput,
});

export function getStatus(context: ToolContext): Operation {
  const { controller, options } = context;
  return defineRead({
    name: "get_status",
    title: "Battery status",
    description:
      "The active mode, who set it, since when, and whether it is only advised or also applied, with any override, charge goal or pause. Units: W, percent. Sign: battery power is positive when charging, grid power when importing. Time: now; epoch ms. Does not know what else steers the inverter; for why, use get_decision.",
    path: "status",
    page: "now",
    input: noInput,
    output: statusOutput,
    run: (_input, call) =>
      withDecision(context, call, (entry) => {
        const { modeSinceMs, decision } = entry;
        const { car, connected } = controller.readings();
        const { overrides, goal, pause } = controller.directives.at(call.nowMs);
        const { summary, measured, following, fault } = againstMeasurement(context, entry, call);
        return answer(summary, {
          ...choiceOf(decision),
          since: modeSinceMs,
          since_local: stamp(modeSinceMs, call),
          control_enabled: options.control.enabled,
          applied: decision.delivery === "applied",
          following,
          measured,
          next_change: decision.untilMs,
          next_change_local: stamp(decision.untilMs, call),
          next_evaluation: controller.nextCycleAtMs(),
          next_evaluation_local: stamp(controller.nextCycleAtMs(), call),
          connected,
          inverters: inverterChoicesOf(decision, call),
          overrides: overrides
            .filter(({ inverterId }) => maySee(call.caller, inverterId))
            .map((override) => overrideView(override, call)),
          charge_goal: goalView(goal, call),
          pause: pauseView(pause, call),
          car: { configured: car.configured, charging: car.charging, waiting_for_sun: car.waitingForSun },
          fault,
        });
      }),
  });
}
