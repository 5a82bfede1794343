import { type Decision, type Reason, RULE_OF_REASON, RULES, type Rule } from "./decision.ts";
import { groundsOf, nextChangeMs, type PlannedSlot, reasonOf } from "./explain/grounds.ts";
import { standsAside } from "./fleet/cross-charging.ts";
import { splitCommand } from "./fleet/split.ts";
import { guarded, type Intent } from "./guards.ts";
import type { ChargeGoal, HouseRules, Override, Unit } from "./house.ts";
import { SELF_CONSUMPTION } from "./modes.ts";
import { sumOf } from "./numbers.ts";
import type { Plan } from "./planner/types.ts";
import { demandWattsOf, type LiveReadings, measure } from "./pooled-readings.ts";

/** The stored plan from the present slot on. */
export interface PlanAtHand {
  now: PlannedSlot;
  later: readonly PlannedSlot[];
  alternatives: Plan["alternatives"];
  /** With the levels that it was made on, so that its split stands until the next plan. */
  units: readonly Unit[];
  /** It was made with the car charging. */
  sparesCar: boolean;
}

export interface Situation {
  live: LiveReadings;
  rules: HouseRules;
  overrides: readonly Override[];
  goal: ChargeGoal | null;
  pausedUntilMs: number | null;
  takenOver: boolean;
  plan: PlanAtHand | { reason: Reason; fault: Decision["fault"] };
  previous: readonly Intent[];
  samePlan: boolean;
}

export type Choice = Omit<Decision, "delivery" | "sentence">;

function rulesInForce({ live, rules, overrides, goal, pausedUntilMs, takenOver }: Situation): Rule[] {
  const set: Record<Rule, boolean> = {
    pause: pausedUntilMs !== null || takenOver,
    fail_safe: true,
    car_charging: live.car.configured,
    battery_limits: true,
    grid_limits: rules.importLimitW !== null || rules.feedInLimitW !== null,
    override: overrides.length > 0,
    charge_goal: goal !== null,
    least_cost: true,
  };
  return RULES.filter((rule) => set[rule]);
}

function letGo({ live }: Situation, reason: Reason, untilMs: number | null, fault: Decision["fault"]) {
  const inverters = live.inverters.map(({ id }) => ({ id, command: SELF_CONSUMPTION, reason }));
  return { command: SELF_CONSUMPTION, reason, inverters, grounds: null, untilMs, fault };
}

/** Why the pool has a command that prices do not explain. `overrides` are those that stand in the slot. */
export function imposedReason(
  { command }: PlannedSlot,
  overrides: readonly Override[],
  sparesCar: boolean,
): Reason | null {
  if (sparesCar && command.mode === "hold") return "car_charging";
  const overriding = overrides.map((override) => override.command);
  return standsAside(overriding, command) ? "cross_charging" : null;
}

/** The plan has this command, but the planner did not choose it. */
export function isImposed(reason: Reason): boolean {
  return ["override", "car_charging", "cross_charging"].includes(reason);
}

function intentsOf({ now, later, units, sparesCar }: PlanAtHand, { rules, overrides, previous }: Situation): Intent[] {
  const overrideOf = (id: string) => overrides.find(({ inverterId }) => inverterId === id);
  const pool = units.filter(({ id }) => !overrideOf(id));
  const split = pool.length > 0 ? splitCommand(now.command, pool, { rules, previous }) : [];
  const reason = imposedReason(now, overrides, sparesCar) ?? reasonOf(now, later, rules);
  return units.map(({ id }) => {
    const override = overrideOf(id);
    if (override) return { id, command: override.command, reason: "override" };
    return { id, command: split.find((part) => part.id === id)?.command ?? SELF_CONSUMPTION, reason };
  });
}

function precedence({ reason }: Intent): number {
  return RULES.indexOf(RULE_OF_REASON[reason]);
}

function follow(plan: PlanAtHand, situation: Situation) {
  const { live, overrides } = situation;
  const intended = intentsOf(plan, situation);
  const levelOf = (id: string) => live.inverters.find((inverter) => inverter.id === id)?.socPercent;
  const inverters = guarded(intended, {
    rules: situation.rules,
    units: plan.units.map((unit) => ({ ...unit, socPercent: levelOf(unit.id) ?? unit.socPercent })),
    levelsLive: live.inverters.every(({ socLive }) => socLive),
    carCharging: live.car.charging === true,
    demandW: demandWattsOf(measure(live)),
    previous: situation.previous,
    samePlan: situation.samePlan,
  });
  // The house's mode is the pool's. It is the plan's as long as one inverter still does what the plan says.
  const pool = inverters.filter(({ id }) => !overrides.some(({ inverterId }) => inverterId === id));
  const members = pool.length > 0 ? pool : inverters;
  const asPlanned = members.find(
    (intent) => intended.includes(intent) && intent.command.mode === plan.now.command.mode,
  );
  const lead = asPlanned ?? members.toSorted((one, other) => precedence(one) - precedence(other))[0];
  const { mode } = lead?.command ?? SELF_CONSUMPTION;
  const reason = lead?.reason ?? reasonOf(plan.now, plan.later, situation.rules);
  const byPlanner = asPlanned !== undefined && !isImposed(reason);
  const overriddenUntilMs = reason === "override" ? Math.min(...overrides.map(({ untilMs }) => untilMs)) : null;
  return {
    command: { mode, powerW: sumOf(members, ({ command }) => (command.mode === mode ? command.powerW : 0)) },
    reason,
    inverters: [...inverters],
    grounds: groundsOf(plan.now, plan.later, byPlanner ? plan.alternatives : []),
    untilMs: byPlanner ? nextChangeMs(plan.now, plan.later) : overriddenUntilMs,
    fault: null,
  };
}

function choose(situation: Situation) {
  const { plan, pausedUntilMs } = situation;
  if (pausedUntilMs !== null) return letGo(situation, "paused", pausedUntilMs, null);
  if (situation.takenOver) return letGo(situation, "taken_over", null, null);
  return "now" in plan ? follow(plan, situation) : letGo(situation, plan.reason, null, plan.fault);
}

/** What each inverter should do at this moment, by the order of precedence in `RULES`. */
export function decide(situation: Situation): Choice {
  return { ...choose(situation), rulesInForce: rulesInForce(situation), measured: measure(situation.live) };
}
