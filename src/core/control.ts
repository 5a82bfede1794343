import type { Cancel } from "./clock.ts";
import type { Fault } from "./fault.ts";
import type { SourceHealth } from "./health.ts";
import type { Command, Mode } from "./modes.ts";

/** What one inverter should do from now on. */
export interface Order {
  inverterId: string;
  command: Command;
  /** Letting go, the import limit, the car or the reserve: the daily write budget never blocks it. */
  safety: boolean;
}

export const CONTROL_STATES = ["off", "pending", "applied", "unconfirmed", "blocked", "taken_over", "trial"] as const;

export interface ControlStatus {
  /**
   * `off`: control is off. `pending`: being written. `applied`: written and, where possible, read back.
   * `unconfirmed`: being retried. `blocked`: held back (no profile, no guard, budget spent).
   * `taken_over`: someone else changed the inverter, so control waits for `resume`. `trial`: a trial run has it.
   */
  state: (typeof CONTROL_STATES)[number];
  /** The command of ours that is known to stand on the inverter. */
  standing: Command | null;
  /** Whether measured power fits `standing`. `null` when that cannot be told. */
  following: boolean | null;
  fault: Fault | null;
  profile: string | null;
  /** What this inverter does if the add-on dies, from its profile. */
  ifWeDie: string | null;
  writesToday: number;
}

/** The inverters that carry out a decision. Beside one that we can command, one with no profile is planned as left alone. */
export function carriersAmong(statuses: readonly ControlStatus[]): readonly ControlStatus[] {
  const commandable = statuses.filter(({ state, profile }) => profile !== null || state !== "blocked");
  return commandable.length > 0 ? commandable : statuses;
}

export const TRIAL_OUTCOMES = [
  "waiting",
  "running",
  "followed",
  "not_followed",
  "inconclusive",
  "not_written",
] as const;

export interface TrialStep {
  command: Command;
  outcome: (typeof TRIAL_OUTCOMES)[number];
  /** Positive is charging. */
  measuredW: number | null;
  note: string | null;
}

export interface TrialReport {
  inverterId: string;
  startedAtMs: number;
  finishedAtMs: number | null;
  steps: readonly TrialStep[];
}

/** The way to the inverters. No method waits for Home Assistant. */
export interface Inverters {
  /** The modes that an inverter has: all five where it has no profile. */
  modesOf(inverterId: string): readonly Mode[];
  /** Safe to call every cycle: only a change is written, and nothing with control off. One left out is let go. */
  order(orders: readonly Order[]): void;
  status(inverterId: string): ControlStatus;
  health(): readonly SourceHealth[];
  /** Ends `taken_over` on every inverter. */
  resume(): void;
  /** Why a trial run could not start now. */
  obstacleToTrial(inverterId: string): Fault | null;
  /** Returns that obstacle, if there is one. */
  startTrial(inverterId: string): Fault | null;
  stopTrial(): void;
  lastTrial(): TrialReport | null;
  /** A status, or the modes of an inverter, changed. */
  onChange(listener: () => void): Cancel;
}

/** Notifications for the owner. Raising a standing one again does nothing. */
export interface Alerts {
  raise(id: string, title: string, fault: Fault): void;
  clear(id: string): void;
}
