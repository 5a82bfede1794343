import type { Clock } from "../core/clock.ts";
import type { Alerts } from "../core/control.ts";
import type { Fault } from "../core/fault.ts";
import { MINUTE_MS } from "../core/time.ts";

const ALERT_ID = "no_plan";
/** A restart of Home Assistant or of an integration is over sooner, and is not worth a notification. */
const PATIENCE_MS = 5 * MINUTE_MS;

/** Returns a function to call after each decision, with the fault that made it a fail-safe. */
export function watchOutage(alerts: Alerts, clock: Clock): (fault: Fault | null) => void {
  let sinceMs: number | null = null;
  return (fault) => {
    if (fault) {
      sinceMs ??= clock.elapsedMs();
      if (clock.elapsedMs() - sinceMs >= PATIENCE_MS) alerts.raise(ALERT_ID, "The battery is not being planned", fault);
    } else if (sinceMs !== null) {
      sinceMs = null;
      alerts.clear(ALERT_ID);
    }
  };
}
