import * as z from "zod";
import { deciderOf } from "../../core/decision.ts";
import type { HouseRequest } from "../../core/fleet/plan-house.ts";
import { guarded } from "../../core/guards.ts";
import type { Override } from "../../core/house.ts";
import { decisionPhrases } from "../../core/language/phrases/decision.ts";
import { directivePhrases } from "../../core/language/phrases/directives.ts";
import { priceChange } from "../../core/what-if.ts";
import { type Call, defineWrite, type Operation, refuse } from "../operation.ts";
import { presentRequest } from "./ahead.ts";
import type { ToolContext } from "./context.ts";
import { overrideOutput, overrideView } from "./directive-views.ts";
import { inverterIdInput } from "./fields.ts";
import { notReady } from "./obstacles.ts";
import { authorOf, effectOutput, proposeDirective } from "./proposing.ts";
import { overrideInput, readOverride } from "./requests.ts";

const PATH = "inverter/{id}/override";

function standingOn({ controller }: ToolContext, inverterId: string, call: Call) {
  const { overrides } = controller.directives.at(call.nowMs);
  const own = overrides.find((override) => override.inverterId === inverterId);
  return { others: overrides.filter((override) => override !== own), before: own ? overrideView(own, call) : null };
}

/** The guard that would keep an override from its mode at this moment, in words. */
function hindranceTo({ inverterId, command }: Override, request: HouseRequest, call: Call): string | null {
  const [intent] = guarded([{ id: inverterId, command, reason: "override" }], {
    ...request,
    levelsLive: true,
    carCharging: request.modesNow !== undefined,
    demandW: null,
    previous: [],
    samePlan: false,
  });
  if (!intent || intent.command.mode === command.mode) return null;
  return directivePhrases(call.say).outranked(decisionPhrases(call.say).causes[intent.reason]);
}

export function setOverride(context: ToolContext): Operation {
  return defineWrite({
    name: "set_override",
    title: "Override one inverter",
    description:
      "Puts one inverter in a mode, in place of the plan. It always expires and never passes a battery or grid limit. Tell the cost from a dry_run first. Units: W, minutes, currency. Sign: power_w is never negative. Time: from now, 24 h at most. Does not know the future: the cost is expected.",
    path: PATH,
    page: "control",
    permission: "mcp.write",
    audience: "voice",
    input: z.strictObject(overrideInput),
    output: z.object({ override: overrideOutput, ...effectOutput }),
    propose(input, call) {
      const reason = context.controller.current()?.decision.reason;
      if (reason && deciderOf(reason) === "pause") {
        return refuse(
          "conflict.state",
          "Control is paused, and a pause outranks an override. Resume it in the dashboard.",
        );
      }
      const request = presentRequest(context, call);
      if (!request) return notReady(context, call);
      const { others, before } = standingOn(context, input.inverter_id, call);
      const asked = readOverride(input, { ...request, overrides: others }, call);
      if ("kind" in asked) return asked;
      const override = { ...asked, ...authorOf(call) };
      const overrides = [...others, override];
      const action = decisionPhrases(call.say).action(override.command, override.untilMs);
      const after = overrideView(override, call);
      return proposeDirective(context, call, {
        told: directivePhrases(call.say).overrideSet(override.inverterId, action),
        extraCost: priceChange(request, { ...request, overrides }).extraCost,
        hindrance: hindranceTo(override, request, call),
        data: { override: after },
        change: { subject: "override", inverterId: override.inverterId, before, after },
        stored: { overrides },
      });
    },
  });
}

export function clearOverride(context: ToolContext): Operation {
  return defineWrite({
    name: "clear_override",
    title: "End an override",
    description:
      "Hands one inverter back to the plan. Units: currency. Sign: negative cost saves. Time: now. Does not know of changes made on the inverter itself.",
    path: PATH,
    page: "control",
    permission: "mcp.write",
    audience: "voice",
    input: z.strictObject({ inverter_id: inverterIdInput }),
    output: z.object({ cleared: overrideOutput.nullable(), ...effectOutput }),
    propose({ inverter_id: inverterId }, call) {
      const phrases = directivePhrases(call.say);
      const { others, before } = standingOn(context, inverterId, call);
      const request = presentRequest(context, call);
      return proposeDirective(context, call, {
        told: before ? phrases.overrideCleared(inverterId) : phrases.nothingToClear,
        extraCost: before && request ? priceChange(request, { ...request, overrides: others }).extraCost : null,
        data: { cleared: before },
        change: { subject: "override", inverterId, before, after: null },
        stored: { overrides: others },
      });
    },
  });
}
