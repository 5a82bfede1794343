import { socPercentAt, step } from "../battery.ts";
import { type Command, MODES } from "../modes.ts";
import { sumOf } from "../numbers.ts";
import { TARGET_PRICES, worthOf } from "./backward.ts";
import { actAlike, bestOf, choose, optionsOf, type Situation, situationOf, weigh } from "./choice.ts";
import { bindingLimit } from "./limits.ts";
import { type Problem, problemOf, type Target } from "./problem.ts";
import type { Alternative, Plan, PlanRequest, PlanSlot } from "./types.ts";
import { valuePerKwhAt, type Worth } from "./worth.ts";

/** The command of `makePlan`, without the outlook and the explanation. */
export function decide(request: PlanRequest): Command {
  const problem = problemOf(request);
  return choose(situationOf(problem, worthOf(problem), 0, problem.storedWh, request.previous));
}

/** The target without which this slot would have another mode. `unbound` is the worth with no target. */
function targetBehind(at: Situation, command: Command, unbound: Worth): Target["cause"] | null {
  const pending = at.problem.targets.filter(({ slot }) => slot >= at.slot);
  if (pending.length === 0 || choose({ ...at, worth: unbound }).mode === command.mode) return null;
  return pending.find(({ storedWh }) => storedWh > at.storedWh)?.cause ?? pending.at(-1)?.cause ?? null;
}

/** Whether a target is at stake at this level, so that its worth is no real sum of money. */
function missesTarget({ problem, worth, slot }: Situation, storedWh: number): boolean {
  return (
    problem.targets.length > 0 && valuePerKwhAt(worth, slot, storedWh) > (TARGET_PRICES * problem.priceScale) / 200
  );
}

function planSlot(at: Situation, unbound: Worth): PlanSlot & { storedWh: number } {
  const { problem, stage, slot } = at;
  const command = choose(at);
  const result = step(problem, at.expected, at.storedWh, command);
  const cause = targetBehind(at, command, unbound);
  return {
    startMs: stage.startMs,
    endMs: stage.startMs + stage.durationMs,
    command,
    socStartPercent: socPercentAt(problem.battery, at.storedWh),
    socEndPercent: socPercentAt(problem.battery, result.storedWh),
    storedWh: result.storedWh,
    batteryWh: result.batteryWh,
    gridWh: result.gridWh,
    clippedWh: result.clippedWh,
    cost: result.cost,
    storedValuePerKwh: valuePerKwhAt(missesTarget(at, result.storedWh) ? unbound : at.worth, slot, result.storedWh),
    limit: cause === "backup_reserve" ? cause : bindingLimit(at, command, result),
    forGoal: cause === "goal",
  };
}

function rollOut(first: Situation, unbound: Worth): PlanSlot[] {
  const { problem, worth } = first;
  let { storedWh, previous } = first;
  return problem.stages.map((_, index) => {
    const slot = planSlot(index === 0 ? first : situationOf(problem, worth, index, storedWh, previous), unbound);
    storedWh = slot.storedWh;
    previous = slot.command;
    return slot;
  });
}

function alternativesTo(command: Command, at: Situation): Alternative[] {
  const chosen = weigh(at, command);
  const keepsTargets = (other: Command) =>
    !missesTarget(at, step(at.problem, at.expected, at.storedWh, other).storedWh);
  const others = optionsOf(at).filter((option) => !actAlike(option, chosen) && keepsTargets(option.command));
  return MODES.flatMap((mode) => {
    const ofMode = others.filter((option) => option.command.mode === mode);
    if (mode === command.mode || ofMode.length === 0) return [];
    const best = bestOf(at, ofMode);
    return [{ command: best.command, extraCost: best.cost - chosen.cost }];
  }).sort((one, other) => one.extraCost - other.extraCost);
}

function expectedCostOf({ endValuePerKwh }: Problem, slots: readonly PlanSlot[], capacityWh: number): number {
  const leftWh = ((slots.at(-1)?.socEndPercent ?? 0) * capacityWh) / 100;
  return sumOf(slots, ({ cost }) => cost) - (leftWh * endValuePerKwh) / 1000;
}

export function makePlan(request: PlanRequest): Plan {
  const problem = problemOf(request);
  const worth = worthOf(problem);
  const unbound = problem.targets.length > 0 ? worthOf({ ...problem, targets: [] }) : worth;
  const first = situationOf(problem, worth, 0, problem.storedWh, request.previous);
  const command = choose(first);
  const slots = rollOut(first, unbound);
  return {
    command,
    slots,
    alternatives: alternativesTo(command, first),
    expectedCost: expectedCostOf(problem, slots, problem.battery.capacityWh),
  };
}
