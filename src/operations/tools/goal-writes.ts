import * as z from "zod";
import { directivePhrases } from "../../core/language/phrases/directives.ts";
import { round } from "../../core/numbers.ts";
import { goalOutcome, priceChange } from "../../core/what-if.ts";
import { defineWrite, type Operation } from "../operation.ts";
import { presentRequest } from "./ahead.ts";
import type { ToolContext } from "./context.ts";
import { goalOutput, goalView } from "./directive-views.ts";
import { noInput } from "./fields.ts";
import { notReady } from "./obstacles.ts";
import { authorOf, effectOutput, proposeDirective } from "./proposing.ts";
import { goalInput, readGoal } from "./requests.ts";

const PATH = "charge-goal";

export function setChargeGoal(context: ToolContext): Operation {
  return defineWrite({
    name: "set_charge_goal",
    title: "Set a charge goal",
    description:
      "Reaches a level by a time, such as 80 % by 18:00, at least cost. Replaces any goal, and ends at its deadline. Units: percent, currency. Sign: positive cost is dearer. Time: within 48 h. Does not know the future: cost and level are expected.",
    path: PATH,
    page: "control",
    permission: "mcp.write",
    audience: "voice",
    input: z.strictObject(goalInput),
    output: z.object({
      charge_goal: goalOutput,
      reachable: z.boolean(),
      expected_soc_percent: z.number(),
      ...effectOutput,
    }),
    propose(input, call) {
      const request = presentRequest(context, call);
      if (!request) return notReady(context, call);
      const asked = readGoal(input, request, call);
      if ("kind" in asked) return asked;
      const goal = { ...asked, ...authorOf(call) };
      const priced = priceChange(request, { ...request, goal });
      const { reached: reachable, socPercent } = goalOutcome(priced.after, goal);
      const [before, after] = [goalView(context.controller.directives.at(call.nowMs).goal, call), goalView(goal, call)];
      return proposeDirective(context, call, {
        told: directivePhrases(call.say).goalSet(goal.socPercent, goal.byMs, reachable ? null : socPercent),
        extraCost: priced.extraCost,
        data: { charge_goal: after, reachable, expected_soc_percent: round(socPercent, 1) },
        change: { subject: "charge_goal", inverterId: null, before, after },
        stored: { goal },
      });
    },
  });
}

export function clearChargeGoal(context: ToolContext): Operation {
  return defineWrite({
    name: "clear_charge_goal",
    title: "Drop the charge goal",
    description:
      "Drops the charge goal. Units: currency. Sign: negative cost saves. Time: now. Does not know the future: the cost is expected.",
    path: PATH,
    page: "control",
    permission: "mcp.write",
    audience: "voice",
    input: noInput,
    output: z.object({ cleared: goalOutput, ...effectOutput }),
    propose(_input, call) {
      const phrases = directivePhrases(call.say);
      const before = goalView(context.controller.directives.at(call.nowMs).goal, call);
      const request = presentRequest(context, call);
      return proposeDirective(context, call, {
        told: before ? phrases.goalCleared : phrases.nothingToClear,
        extraCost: before && request ? priceChange(request, { ...request, goal: null }).extraCost : null,
        data: { cleared: before },
        change: { subject: "charge_goal", inverterId: null, before, after: null },
        stored: { goal: null },
      });
    },
  });
}
