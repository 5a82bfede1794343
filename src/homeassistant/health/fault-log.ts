import { faultText } from "../../core/fault.ts";
import type { SourceHealth } from "../../core/health.ts";
import type { Log } from "../../runtime/log.ts";

/** Without these there is no plan, so their absence is worth a line too. */
const ESSENTIAL = /^(inverters|soc:|battery:)/;

/** Logs each row's fault once, and again only after the row has been well in between. */
export function createFaultLog(log: Log): (rows: readonly SourceHealth[]) => void {
  const logged = new Map<string, string>();
  return (rows) => {
    for (const { id, state, fault } of rows) {
      const worthALine =
        state === "fault" || state === "ambiguous" || (state === "not_configured" && ESSENTIAL.test(id));
      if (state === "ok" && logged.delete(id)) log.info(`The input ${id} is in order again.`);
      if (!fault || !worthALine || logged.get(id) === fault.cause) continue;
      logged.set(id, fault.cause);
      log.warn(faultText(fault));
    }
  };
}
