import { step, storedWhAt } from "../battery.ts";
import { type Command, MODES } from "../modes.ts";
import { sumOf } from "../numbers.ts";
import { worthOf } from "./backward.ts";
import { actAlike, bestOf, choose, optionsOf, outcomeOf, type Situation, weigh } from "./choice.ts";
import { outlookOf, risksTarget } from "./outlook.ts";
import { problemOf } from "./problem.ts";
import { surplusIn } from "./stages.ts";
import type { Alternative, Plan, PlanRequest } from "./types.ts";

/** The present slot, weighed on every future. */
function presentOf(request: PlanRequest): Situation {
  const problem = problemOf(request);
  const [stage] = problem.stages;
  if (!stage) throw new RangeError("A plan needs a forecast of at least one slot.");
  const outcomes = problem.futures.map((future) => outcomeOf(stage, surplusIn(stage, future), future.weight));
  const { storedWh } = problem;
  return { problem, worth: worthOf(problem), index: 0, stage, storedWh, previous: request.previous, outcomes };
}

function alternativesTo(command: Command, at: Situation): Alternative[] {
  const chosen = weigh(at, command);
  const keepsTargets = (other: Command) => !risksTarget(at, step(at.problem, at.stage, at.storedWh, other).storedWh);
  const others = optionsOf(at).filter((option) => !actAlike(at.stage, option, chosen) && keepsTargets(option.command));
  return MODES.flatMap((mode) => {
    const ofMode = others.filter((option) => option.command.mode === mode);
    if (mode === command.mode || ofMode.length === 0) return [];
    const best = bestOf(at, ofMode);
    return [{ command: best.command, extraCost: best.cost - chosen.cost }];
  }).sort((one, other) => one.extraCost - other.extraCost);
}

/** The command of `makePlan`, without its outlook and alternatives. */
export function firstCommand(request: PlanRequest): Command {
  return choose(presentOf(request));
}

export function makePlan(request: PlanRequest): Plan {
  const present = presentOf(request);
  const { problem, worth } = present;
  const command = choose(present);
  const unbound = problem.targets.length > 0 ? worthOf({ ...problem, targets: [] }) : worth;
  const slots = outlookOf(present, command, unbound);
  const leftWh = storedWhAt(problem.battery, slots.at(-1)?.socEndPercent ?? request.socPercent);
  return {
    command,
    slots,
    alternatives: alternativesTo(command, present),
    expectedCost: sumOf(slots, ({ cost }) => cost) - (leftWh * problem.endValuePerKwh) / 1000,
  };
}
