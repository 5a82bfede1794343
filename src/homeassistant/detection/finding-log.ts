import type { Log } from "../../runtime/log.ts";

/** Logs what was detected, and again only where it has changed since the last look. */
export function createFindingLog(log: Log): (findings: readonly { option: string; found: string }[]) => void {
  let logged = new Set<string>();
  return (findings) => {
    const lines = findings.map(({ option, found }) => `Detected ${option}: ${found}.`);
    for (const line of lines) if (!logged.has(line)) log.info(line);
    logged = new Set(lines);
  };
}
