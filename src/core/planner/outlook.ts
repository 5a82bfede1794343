import { type StepResult, socPercentAt, step } from "../battery.ts";
import { type Command, HOLD, SELF_CONSUMPTION } from "../modes.ts";
import { TARGET_PRICES } from "./backward.ts";
import { actAlike, choose, outcomeOf, type Situation } from "./choice.ts";
import { bindingLimit, keepsFromFull } from "./limits.ts";
import type { Target } from "./targets.ts";
import type { PlanSlot } from "./types.ts";
import { valuePerKwhAt, type Worth } from "./worth.ts";

/** Above this part of a missed target's price, a value is not money any more. */
const AT_STAKE = 0.005;

/** Whether a stage that ends at this level puts a target at risk. */
export function risksTarget({ problem, worth, index }: Situation, storedWh: number): boolean {
  const thresholdPerKwh = AT_STAKE * TARGET_PRICES * problem.priceScale;
  return problem.targets.length > 0 && valuePerKwhAt(worth, index, storedWh) > thresholdPerKwh;
}

/** The target without which this stage would have another mode. `unbound` is the worth with no target. */
function targetBehind(at: Situation, command: Command, unbound: Worth): Target["cause"] | null {
  if (at.worth === unbound) return null;
  const pending = at.problem.targets.filter(({ untilMs }) => untilMs > at.stage.startMs);
  if (pending.length === 0 || choose({ ...at, worth: unbound }).mode === command.mode) return null;
  return (pending.find(({ storedWh }) => storedWh > at.storedWh) ?? pending.at(-1))?.cause ?? null;
}

/** The plainest mode that does in one slot what its stage's command does. */
function plainest({ problem, stage, storedWh }: Situation, command: Command): Command {
  if (command.mode === "self_consumption") return command;
  const result = step(problem, stage, storedWh, command);
  const doesTheSame = (plain: Command) =>
    stage.modes.includes(plain.mode) && actAlike(stage, step(problem, stage, storedWh, plain), result);
  return [SELF_CONSUMPTION, HOLD].find(doesTheSame) ?? command;
}

/** What all the slots of a stage have in common. */
type Grounds = Pick<PlanSlot, "storedValuePerKwh" | "limit" | "forGoal">;

function groundsFor(at: Situation, command: Command, unbound: Worth): Grounds {
  const cause = targetBehind(at, command, unbound);
  const endWh = step(at.problem, at.stage, at.storedWh, command).storedWh;
  const keptFree = keepsFromFull(at, command) ? "not_full_before" : null;
  return {
    storedValuePerKwh: valuePerKwhAt(risksTarget(at, endWh) ? unbound : at.worth, at.index, endWh),
    limit: cause === "backup_reserve" ? cause : keptFree,
    forGoal: cause === "goal",
  };
}

function planSlot(at: Situation, command: Command, result: StepResult, grounds: Grounds): PlanSlot {
  const { battery } = at.problem;
  return {
    startMs: at.stage.startMs,
    endMs: at.stage.endMs,
    command,
    socStartPercent: socPercentAt(battery, at.storedWh),
    socEndPercent: socPercentAt(battery, result.storedWh),
    batteryWh: result.batteryWh,
    gridWh: result.gridWh,
    clippedWh: result.clippedWh,
    cost: result.cost,
    storedValuePerKwh: grounds.storedValuePerKwh,
    limit: grounds.limit ?? bindingLimit(at, command, result),
    forGoal: grounds.forGoal,
  };
}

/** Plays the plan forward on the expected sun and load, from the command chosen for now. */
export function outlookOf(first: Situation, firstCommand: Command, unbound: Worth): PlanSlot[] {
  const { problem, worth } = first;
  const planned: PlanSlot[] = [];
  let { storedWh, previous } = first;
  problem.stages.forEach((stage, index) => {
    const outcomes = index === 0 ? first.outcomes : [outcomeOf(stage, stage.surplusWh, 1)];
    const at = { problem, worth, index, stage, storedWh, previous, outcomes };
    const chosen = index === 0 ? firstCommand : choose(at);
    const grounds = groundsFor(at, chosen, unbound);
    for (const slot of problem.slots.slice(stage.firstSlot, stage.firstSlot + stage.slotCount)) {
      const inSlot = { problem, worth, index, stage: slot, storedWh, previous, outcomes };
      const command = stage.slotCount > 1 ? plainest(inSlot, chosen) : chosen;
      const result = step(problem, slot, storedWh, command);
      planned.push(planSlot(inSlot, command, result, grounds));
      storedWh = result.storedWh;
      previous = command;
    }
  });
  return planned;
}
