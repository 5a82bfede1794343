import * as z from "zod";
import { directivePhrases } from "../../core/language/phrases/directives.ts";
import { DAY_MS } from "../../core/time.ts";
import { defineWrite, type Operation, refuse } from "../operation.ts";
import { readTime, timeInput } from "../times.ts";
import type { ToolContext } from "./context.ts";
import { pauseOutput, pauseView } from "./directive-views.ts";
import { noInput } from "./fields.ts";
import { authorOf, effectOutput, proposeDirective } from "./proposing.ts";

const MAX_PAUSE_DAYS = 90;

const shared = {
  path: "pause",
  page: "control",
  permission: "mcp.write",
  audience: "panel",
  output: z.object({ pause: pauseOutput, ...effectOutput }),
} as const;

export function setPause(context: ToolContext): Operation {
  return defineWrite({
    ...shared,
    name: "set_pause",
    title: "Pause control",
    description: `Returns every inverter to self_consumption, and then leaves it alone until a time, ${MAX_PAUSE_DAYS} days ahead at most.`,
    input: z.strictObject({ until: timeInput("The end") }),
    propose({ until }, call) {
      const untilMs = readTime("until", until, "future", call);
      if (typeof untilMs !== "number") return untilMs;
      if (untilMs <= call.nowMs || untilMs > call.nowMs + MAX_PAUSE_DAYS * DAY_MS) {
        return refuse(
          "validation.input",
          `until must lie in the future, ${MAX_PAUSE_DAYS} days ahead at most. For longer, switch control.enabled off.`,
        );
      }
      const pause = { untilMs, ...authorOf(call) };
      const [before, after] = [
        pauseView(context.controller.directives.at(call.nowMs).pause, call),
        pauseView(pause, call),
      ];
      return proposeDirective(context, call, {
        told: directivePhrases(call.say).paused(untilMs),
        extraCost: null,
        data: { pause: after },
        change: { subject: "pause", inverterId: null, before, after },
        stored: { pause },
      });
    },
  });
}

export function clearPause(context: ToolContext): Operation {
  const { controller, inverters } = context;
  return defineWrite({
    ...shared,
    name: "clear_pause",
    title: "Resume control",
    description: "Ends a pause, and also the one that begins when someone else changes an inverter.",
    input: noInput,
    propose(_input, call) {
      const before = pauseView(controller.directives.at(call.nowMs).pause, call);
      const proposal = proposeDirective(context, call, {
        told: directivePhrases(call.say).resumed,
        extraCost: null,
        data: { pause: null },
        change: { subject: "pause", inverterId: null, before, after: null },
        stored: { pause: null },
      });
      function takeEffect(): void {
        inverters.resume();
        proposal.takeEffect();
      }
      return { ...proposal, takeEffect };
    },
  });
}
