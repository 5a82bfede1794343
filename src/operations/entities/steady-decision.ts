import type { Decision } from "../../core/decision.ts";
import { MINUTE_MS, slotStart } from "../../core/time.ts";

const FIGURES_KEPT_MS = 15 * MINUTE_MS;

/**
 * A decision's figures move a little at every cycle, and each new sentence is a row in the recorder and the logbook. The
 * function returned keeps the earlier figures for the rest of the quarter hour, unless the decision or the price changes.
 */
export function decisionSteadier() {
  let kept: { basis: string; grounds: Decision["grounds"] } | null = null;
  return (decision: Decision, nowMs: number): Decision => {
    const { command, reason, untilMs, grounds } = decision;
    const basis = JSON.stringify([slotStart(nowMs, FIGURES_KEPT_MS), command, reason, untilMs, grounds?.importPrice]);
    if (kept?.basis !== basis) kept = { basis, grounds };
    return { ...decision, grounds: kept.grounds };
  };
}
