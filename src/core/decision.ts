import * as z from "zod";
import { faultSchema } from "./fault.ts";
import { MODES } from "./modes.ts";

export const DECIDERS = ["planner", "override", "car_charging", "limit", "fail_safe", "pause"] as const;

/** The order of precedence: an earlier rule wins over a later one. */
export const RULES = [
  "pause",
  "fail_safe",
  "car_charging",
  "battery_limits",
  "grid_limits",
  "override",
  "charge_goal",
  "least_cost",
] as const;

export type Rule = (typeof RULES)[number];

/** Each reason code, with the rule that it belongs to. Codes are public and stored: add, never rename. */
export const RULE_OF_REASON = {
  paused: "pause",
  taken_over: "pause",
  no_connection: "fail_safe",
  no_battery: "fail_safe",
  no_level: "fail_safe",
  no_prices: "fail_safe",
  planner_failed: "fail_safe",
  level_unconfirmed: "fail_safe",
  car_charging: "car_charging",
  backup_reserve: "battery_limits",
  level_limit: "battery_limits",
  cross_charging: "battery_limits",
  import_limit: "grid_limits",
  feed_in_limit: "grid_limits",
  override: "override",
  charge_goal: "charge_goal",
  covering_house: "least_cost",
  storing_surplus: "least_cost",
  battery_empty: "least_cost",
  battery_full: "least_cost",
  saving_for_later: "least_cost",
  charging_for_later: "least_cost",
  negative_price: "least_cost",
  room_for_sun: "least_cost",
  not_full_before: "least_cost",
  selling_dear: "least_cost",
} as const satisfies Record<string, Rule>;

export type Reason = keyof typeof RULE_OF_REASON;
export type Decider = (typeof DECIDERS)[number];

export const REASONS = Object.keys(RULE_OF_REASON) as Reason[];

const DECIDER_OF_RULE: Record<Rule, Decider> = {
  pause: "pause",
  fail_safe: "fail_safe",
  car_charging: "car_charging",
  battery_limits: "limit",
  grid_limits: "limit",
  override: "override",
  charge_goal: "planner",
  least_cost: "planner",
};

export function deciderOf(reason: Reason): Decider {
  return DECIDER_OF_RULE[RULE_OF_REASON[reason]];
}

/** Wanted by the plan or by a person, not imposed by a guard. */
export function chosenFreely(reason: Reason): boolean {
  return ["planner", "override"].includes(deciderOf(reason));
}

export const LIMITS = [
  "battery_full",
  "battery_empty",
  "charge_power",
  "discharge_power",
  "import_limit",
  "feed_in_limit",
  "backup_reserve",
  "grid_charge_ceiling",
  "not_full_before",
] as const;

/** A command as it is stored. */
export const commandSchema = z.object({ mode: z.enum(MODES), powerW: z.number() });
const known = z.number().nullable();

/** The figures of a plan that say why one of its slots has its command. */
const grounds = z.object({
  importPrice: z.number(),
  exportPrice: z.number(),
  storedValuePerKwh: z.number(),
  /** When stored energy next earns more than it would now, and what. */
  nextUse: z.object({ atMs: z.number(), pricePerKwh: z.number() }).nullable(),
  limit: z.enum(LIMITS).nullable(),
  /** For a grid charge: a cheaper slot before `nextUse`, and the limit that keeps it from taking more. */
  cheaperSlot: z.object({ atMs: z.number(), pricePerKwh: z.number(), limit: z.enum(LIMITS) }).nullable(),
  nextBest: z.object({ command: commandSchema, extraCost: z.number() }).nullable(),
});

export type Grounds = z.output<typeof grounds>;

/** Also the stored form, so a new field needs a default. */
export const decisionSchema = z.object({
  command: commandSchema,
  reason: z.enum(REASONS),
  inverters: z.array(z.object({ id: z.string(), command: commandSchema, reason: z.enum(REASONS) })),
  /** The rules that were set up at the time, and so weighed. */
  rulesInForce: z.array(z.enum(RULES)),
  /** `advised`: control was off. `failed`: it was on, but the inverters did not take the command. */
  delivery: z.enum(["advised", "pending", "applied", "failed"]),
  measured: z.object({ socPercent: known, batteryW: known, gridW: known, solarW: known, loadW: known }),
  /** `null` without a plan. */
  grounds: grounds.nullable(),
  /** When the mode is due to change. `null`: not within the horizon, or not foreseeable. */
  untilMs: known,
  /** What made it a fail-safe. */
  fault: faultSchema.extend({ inverterId: z.string().nullable() }).nullable(),
  sentence: z.string(),
});

export type Decision = z.output<typeof decisionSchema>;

/** A decision, with how long it has stood. */
export interface JournalEntry {
  decidedAtMs: number;
  /** When it was last found still to hold. */
  confirmedAtMs: number;
  modeChanged: boolean;
  decision: Decision;
}

/** In a pause our command is applied too, but the battery is not ours. */
export function steersHouse({ delivery, reason }: Decision): boolean {
  return delivery === "applied" && deciderOf(reason) !== "pause";
}
