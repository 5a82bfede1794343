import * as z from "zod";
import { HEALTH_STATES, isTroubled, ORIGINS, type SourceHealth } from "../../core/health.ts";
import { aboutPhrases } from "../../core/language/phrases/about.ts";
import { round } from "../../core/numbers.ts";
import { SECOND_MS } from "../../core/time.ts";
import { answer, type Call, defineRead, maySee, type Operation } from "../operation.ts";
import { stamp } from "../times.ts";
import type { ToolContext } from "./context.ts";
import { faultOutput, noInput, numberOrNull, textOrNull } from "./fields.ts";
import { faultFor } from "./obstacles.ts";

/** A row of the whole house may name any inverter's entities, so a caller limited to some gets its state alone. */
function rowsFor(context: ToolContext, call: Call): readonly SourceHealth[] {
  const { caller } = call;
  const rows = context.health();
  if (caller.inverterIds === null) return rows;
  return rows.flatMap((row) => {
    const inverterId = row.id.split(":")[1];
    if (inverterId !== undefined) {
      return maySee(caller, inverterId) ? [{ ...row, fault: row.fault && faultFor(context, call, row.fault) }] : [];
    }
    const fault = row.fault && {
      cause: "This key is limited to some inverters, and sees no detail here.",
      cure: "Ask the owner.",
    };
    return [{ ...row, source: null, fault }];
  });
}

export const healthOutput = z.object({
  healthy: z.boolean(),
  planning: z.boolean(),
  sources: z.array(
    z.object({
      id: z.string(),
      state: z.enum(HEALTH_STATES),
      origin: z.enum(ORIGINS),
      source: textOrNull,
      updated_at: numberOrNull,
      age_seconds: numberOrNull,
      reaches: numberOrNull,
      reaches_local: textOrNull,
      fault: faultOutput,
    }),
  ),
});

export function getHealth(context: ToolContext): Operation {
  return defineRead({
    name: "get_health",
    title: "Health of the inputs",
    description:
      "Each input: where it comes from, its age, how far it reaches, and for a fault the cause and cure. Use when another tool is unavailable. Units: seconds. Sign: never negative. Time: now; epoch ms. Does not know whether a plausible reading is true.",
    path: "diagnostics",
    page: "health",
    audience: "voice",
    input: noInput,
    output: healthOutput,
    run(_input, call) {
      const rows = rowsFor(context, call);
      const problems = rows.filter(isTroubled);
      const outlook = context.controller.outlook();
      const planning = Boolean(outlook?.planned);
      const phrases = aboutPhrases(call.say);
      const healthy = planning && problems.length === 0;
      const obstacle = outlook?.obstacle && faultFor(context, call, outlook.obstacle);
      const first = obstacle ?? problems[0]?.fault ?? rows.find((row) => row.fault)?.fault;
      const warning = rows.find(({ state, fault }) => state === "ok" && fault)?.fault;
      return answer(
        healthy
          ? phrases.healthy(warning?.cause ?? null)
          : phrases.unhealthy(planning, problems.length, first?.cause ?? null),
        {
          healthy,
          planning,
          sources: rows.map(({ id, state, origin, source, updatedAtMs, reachesMs, fault }) => ({
            id,
            state,
            origin,
            source,
            updated_at: updatedAtMs,
            age_seconds: updatedAtMs === null ? null : round(Math.max(0, call.nowMs - updatedAtMs) / SECOND_MS),
            reaches: reachesMs,
            reaches_local: stamp(reachesMs, call),
            fault,
          })),
        },
      );
    },
  });
}
