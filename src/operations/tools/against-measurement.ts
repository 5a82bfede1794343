import { carriersAmong } from "../../core/control.ts";
import { type Decision, deciderOf, type JournalEntry } from "../../core/decision.ts";
import type { Fault } from "../../core/fault.ts";
import { measure, pooledBatteryOf } from "../../core/pooled-readings.ts";
import { MINUTE_MS } from "../../core/time.ts";
import type { Call } from "../operation.ts";
import type { ToolContext } from "./context.ts";
import { measuredOf, spokenNow } from "./decision-views.ts";
import { faultFor } from "./obstacles.ts";

/** An inverter takes a while to obey, and its sensors a while to show it. */
const SETTLING_MS = 2 * MINUTE_MS;

export function commandsInverters({ delivery, reason }: Decision): boolean {
  return delivery !== "advised" && deciderOf(reason) !== "pause";
}

/** Why there is no plan, or else why its command does not act. */
function faultNow(context: ToolContext, decision: Decision, call: Call): Fault | null {
  const carriers = carriersAmong(decision.inverters.map(({ id }) => context.inverters.status(id)));
  const ofControl = carriers.find((status) => status.fault)?.fault;
  const fault = decision.fault ?? (decision.delivery === "advised" ? null : ofControl);
  return fault ? faultFor(context, call, fault) : null;
}

/** The standing decision, set against what is measured at this moment. */
export function againstMeasurement(context: ToolContext, { decision, decidedAtMs }: JournalEntry, call: Call) {
  const readings = context.controller.readings();
  const statuses = readings.inverters.map(({ id }) => context.inverters.status(id));
  const verdicts = statuses.map((status) => status.following);
  const following = verdicts.includes(false) ? false : verdicts.includes(true) || null;
  const measured = measuredOf(measure(readings), pooledBatteryOf(readings.inverters), {
    standing: statuses.flatMap(({ standing }) => standing?.mode ?? []),
    settling: commandsInverters(decision) && call.nowMs - decidedAtMs < SETTLING_MS,
  });
  const live = readings.inverters.every(({ socLive }) => socLive);
  const summary = spokenNow(decision, { measured, following, live }, call);
  return { following, measured, summary, fault: faultNow(context, decision, call) };
}
