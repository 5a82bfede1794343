import type { Decision } from "../../core/decision.ts";
import { measure, pooledBatteryOf } from "../../core/pooled-readings.ts";
import type { Call } from "../operation.ts";
import type { ToolContext } from "./context.ts";
import { measuredOf, spokenNow } from "./present.ts";

/** The standing decision, set against what is measured at this moment. */
export function againstMeasurement({ controller, inverters }: ToolContext, decision: Decision, call: Call) {
  const readings = controller.readings();
  const verdicts = readings.inverters.map(({ id }) => inverters.status(id).following);
  const following = verdicts.includes(false) ? false : verdicts.includes(true) || null;
  const measured = measuredOf(decision, measure(readings), pooledBatteryOf(readings.inverters));
  return { following, measured, summary: spokenNow(decision, measured, following, call) };
}
