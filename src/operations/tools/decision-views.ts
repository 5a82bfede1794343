import * as z from "zod";
import { type Decision, deciderOf } from "../../core/decision.ts";
import { activityOf, LIKELY_CAUSES, MOTIONS } from "../../core/explain/activity.ts";
import { capitalised, wantedClause } from "../../core/explain/sentence.ts";
import type { Battery } from "../../core/house.ts";
import { decisionPhrases } from "../../core/language/phrases/decision.ts";
import { statusPhrases } from "../../core/language/phrases/status.ts";
import type { Mode } from "../../core/modes.ts";
import { round } from "../../core/numbers.ts";
import { type Call, maySee } from "../operation.ts";
import { choiceOutput, numberOrNull } from "./fields.ts";

export function choiceOf({ command, reason }: Pick<Decision, "command" | "reason">) {
  return { mode: command.mode, power_w: round(command.powerW), decided_by: deciderOf(reason), reason_code: reason };
}

export const inverterChoicesOutput = z.array(z.object({ id: z.string(), ...choiceOutput }));

function visibleInverters(decision: Decision, { caller }: Call): Decision["inverters"] {
  return decision.inverters.filter(({ id }) => maySee(caller, id));
}

export function inverterChoicesOf(decision: Decision, call: Call): z.output<typeof inverterChoicesOutput> {
  return visibleInverters(decision, call).map((inverter) => ({ id: inverter.id, ...choiceOf(inverter) }));
}

export const measuredOutput = z.object({
  battery: z.enum(MOTIONS),
  likely_cause: z.enum(LIKELY_CAUSES),
  soc_percent: numberOrNull,
  battery_power_w: numberOrNull,
  grid_power_w: numberOrNull,
  solar_power_w: numberOrNull,
  load_power_w: numberOrNull,
});

type Measured = z.output<typeof measuredOutput>;

/** `settling`: a command is so new that the measurement may still show the one before. */
export function measuredOf(
  values: Decision["measured"],
  battery: Battery | null,
  ours: { standing: readonly Mode[]; settling: boolean },
): Measured {
  const { motion, cause } = activityOf(values, battery, ours.standing);
  return {
    battery: motion,
    likely_cause: ours.settling && cause === "steered_elsewhere" ? "unknown" : cause,
    soc_percent: round(values.socPercent, 1),
    battery_power_w: round(values.batteryW),
    grid_power_w: round(values.gridW),
    solar_power_w: round(values.solarW),
    load_power_w: round(values.loadW),
  };
}

/** Inverters that another rule than the house's has taken aside, such as an override. */
function exceptions(decision: Decision, call: Call): string[] {
  const phrases = decisionPhrases(call.say);
  return visibleInverters(decision, call)
    .filter(({ reason }) => reason !== decision.reason)
    .map(({ id, command, reason }) =>
      statusPhrases(call.say).exception(id, phrases.because(phrases.action(command, null), phrases.causes[reason])),
    );
}

interface Observed {
  measured: Measured;
  following: boolean | null;
  /** False while a level is only the last good one. */
  live: boolean;
}

/** What the battery is measured to do and its likely cause, and only then what we advise or command. */
export function spokenNow(decision: Decision, { measured, following, live }: Observed, call: Call): string {
  const phrases = statusPhrases(call.say);
  const fact = phrases.activity(measured.battery, measured.battery_power_w, measured.soc_percent, live);
  const cause = phrases.likelyCause[measured.likely_cause];
  const lead = phrases.wanted[following === false ? "not_following" : decision.delivery];
  const clauses = [cause ? `${fact}, ${cause}` : fact, wantedClause(decision, lead, call.say)];
  return `${capitalised([...clauses, ...exceptions(decision, call)].join("; "))}.`;
}
