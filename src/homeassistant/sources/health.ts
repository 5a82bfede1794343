import type { Fault } from "../../core/fault.ts";
import type { SourceHealth } from "../../core/health.ts";
import { localStamp } from "../../core/local-time.ts";
import { knownUntilMs } from "../../core/series.ts";
import { type FeedSetup, timeZoneOf } from "./feed.ts";
import type { Followed } from "./follow.ts";

export type Condition = Pick<SourceHealth, "state" | "updatedAtMs" | "reachesMs" | "fault">;

export const CHECK_INTEGRATION = "Check its integration under Settings > Devices & services.";

/** `stale` while a series from earlier stands in for a source that fails, or has run out. */
export function conditionOf(followed: Followed, label: string, { link, clock }: FeedSetup): Condition {
  const { rows, updatedAtMs } = followed.kept();
  const reachesMs = knownUntilMs(rows);
  const condition = (state: Condition["state"], fault: Fault | null) => ({ state, updatedAtMs, reachesMs, fault });
  const fault = followed.fault() ?? link.fault();
  if (reachesMs === null) {
    const cause = followed.settled() ? `${label} has no values for these days.` : `${label} has not answered yet.`;
    return condition("fault", fault ?? { cause, cure: CHECK_INTEGRATION });
  }
  if (fault) return condition("stale", fault);
  if (reachesMs > clock.nowMs()) return condition("ok", null);
  const cause = `The values of ${label} ended at ${localStamp(reachesMs, timeZoneOf(link))}.`;
  return condition("stale", { cause, cure: CHECK_INTEGRATION });
}

/** "a, b and c", of at most eight. */
export function listed(names: readonly string[]): string {
  const shown = names.length > 8 ? [...names.slice(0, 7), `${names.length - 7} more`] : names;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown.join("");
}
