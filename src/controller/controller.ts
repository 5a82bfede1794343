import type { Cancel } from "../core/clock.ts";
import type { Fault } from "../core/fault.ts";
import type { HousePlan, HouseRequest } from "../core/fleet/plan-house.ts";
import type { Forecast } from "../core/forecast/types.ts";
import type { HouseRules } from "../core/house.ts";
import type { Readings } from "../core/readings.ts";
import type { Directives } from "./directives.ts";
import type { StandingEntry } from "./journal.ts";

/** Why there is no plan. */
export interface Obstacle extends Fault {
  reason: "no_connection" | "no_battery" | "no_level" | "no_prices" | "planner_failed";
  /** The one inverter that the fault names, if any. */
  inverterId: string | null;
}

export interface Planned {
  request: HouseRequest;
  result: HousePlan;
}

/** What the last cycle foresaw. It is a few minutes old at most, so its first slot may have passed. */
export type Outlook = {
  madeAtMs: number;
  /** There even without a plan, where it could be made. */
  forecast: Forecast | null;
  /** False when no price is published for now: the forecast's prices then mean nothing. */
  priced: boolean;
} & ({ planned: Planned; obstacle: null } | { planned: null; obstacle: Obstacle });

/** What operations see of the running controller. Nothing here waits. */
export interface Controller {
  readings(): Readings;
  /** `null` until Home Assistant has first been read. */
  outlook(): Outlook | null;
  /** The decision that stands, with the figures of the last cycle. */
  current(): StandingEntry | null;
  nextCycleAtMs(): number;
  /** The options, with stored settings laid over them. */
  rules(): HouseRules;
  directives: Directives;
  /** Takes up a changed directive, and decides anew. */
  reconsider(): void;
  /** After each cycle, and whenever the decision changes between two. */
  onDecision(listener: () => void): Cancel;
}
