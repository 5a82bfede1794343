import { ceilingWh, floorWh, step } from "../battery.ts";
import { type Command, isForcedMode, type Mode, sameCommand } from "../modes.ts";
import { HOUR_MS } from "../time.ts";
import type { Situation } from "./choice.ts";
import type { Problem } from "./problem.ts";
import { isUnderWay, type Stage } from "./stages.ts";
import { worthAt } from "./worth.ts";

/** The price of a new command, as a part of what a full battery typically costs. */
const SWITCH_SHARE = 0.0006;
/** Going straight from buying to selling, or back, counts as this many commands. */
const REVERSAL_COMMANDS = 15;
/** However many commands there were, one that loses money must end. */
const MOST_SURCHARGE_TO_END = 64;
const LONGEST_RUN_MS = 4 * HOUR_MS;

/** At the start of a slot, going back to self-consumption is free, so that no command outstays its use. */
function switchesFrom({ previous, stage }: Situation, next: Command): number {
  if (next.mode === "self_consumption" && !isUnderWay(stage)) return 0;
  return isForcedMode(previous.mode) && isForcedMode(next.mode) && previous.mode !== next.mode ? REVERSAL_COMMANDS : 1;
}

function atItsUtmost({ battery }: Problem, mode: Mode): Command {
  if (mode === "export") return { mode, powerW: battery.maxDischargeW };
  return { mode, powerW: mode === "grid_charge" ? battery.maxChargeW : 0 };
}

/** What a command loses in a later stage against the best of the modes. */
function regretOf({ problem, worth }: Situation, index: number, stage: Stage, storedWh: number, command: Command) {
  const costOf = (tried: Command) => {
    const result = step(problem, stage, storedWh, tried);
    return result.cost - worthAt(worth, index, result.storedWh);
  };
  const least = Math.min(...stage.modes.map((mode) => costOf(atItsUtmost(problem, mode))));
  return Math.max(0, costOf(command) - least);
}

/**
 * This stage's part of a price that is spread over as long a run as suits the command (the Silver–Meal rule). So a
 * high price drops the short runs, and keeps the long ones that gain little in each slot.
 */
function spreadOverRun(at: Situation, command: Command, price: number): number {
  const { problem, stage: first } = at;
  let { storedWh } = step(problem, first, at.storedWh, command);
  let total = price;
  let least = price;
  for (let index = at.index + 1; ; index++) {
    const stage = problem.stages[index];
    if (!stage || stage.endMs - first.startMs > LONGEST_RUN_MS) return least;
    total += regretOf(at, index, stage, storedWh, command);
    least = Math.min(least, (total * first.durationMs) / (stage.endMs - first.startMs));
    storedWh = step(problem, stage, storedWh, command).storedWh;
  }
}

/** What a command must save in this stage to replace the one that stands. It steers, but is not paid. */
export function switchingPrice(at: Situation, next: Command): number {
  if (sameCommand(at.previous, next)) return 0;
  const { problem } = at;
  const usual = (SWITCH_SHARE * problem.priceScale * (ceilingWh(problem) - floorWh(problem))) / 1000;
  const surcharge = Math.min(problem.surcharge, next.mode === "self_consumption" ? MOST_SURCHARGE_TO_END : Infinity);
  const extra = surcharge > 0 ? spreadOverRun(at, next, surcharge * usual) : 0;
  return switchesFrom(at, next) * usual + extra;
}
