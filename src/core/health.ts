import type { Fault } from "./fault.ts";

export const HEALTH_STATES = ["ok", "not_configured", "ambiguous", "stale", "fault"] as const;

export const ORIGINS = ["option", "detected", "default", "none"] as const;

/** One row of the health report. */
export interface SourceHealth {
  /** Stable, such as `import_price` or `soc:garage`. */
  id: string;
  state: (typeof HEALTH_STATES)[number];
  origin: (typeof ORIGINS)[number];
  /** Where it comes from: entity ids, an action, a fixed value. */
  source: string | null;
  updatedAtMs: number | null;
  /** How far into the future a series reaches. */
  reachesMs: number | null;
  fault: Fault | null;
}

export type Verdict = Pick<SourceHealth, "state" | "fault">;

export const OK: Verdict = { state: "ok", fault: null };

export function faulty(fault: Fault | null, state: SourceHealth["state"] = "fault"): Verdict | null {
  return fault && { state, fault };
}

export function verdictOn(fault: Fault | null): Verdict {
  return faulty(fault) ?? OK;
}

export function healthRow(id: string, verdict: Verdict, facts: Partial<SourceHealth> = {}): SourceHealth {
  return { id, origin: "none", source: null, updatedAtMs: null, reachesMs: null, ...facts, ...verdict };
}

/** An input that was never set up may well not be wanted. */
export function isTroubled({ state }: Pick<SourceHealth, "state">): boolean {
  return state !== "ok" && state !== "not_configured";
}
