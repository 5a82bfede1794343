import { type Conditions, ceilingWh, floorWh, step } from "../battery.ts";
import { type Command, SELF_CONSUMPTION, sameCommand, takesPower } from "../modes.ts";
import { candidatesOf, sunAllowanceW } from "./commands.ts";
import type { Problem } from "./problem.ts";
import { isUnderWay, type Stage } from "./stages.ts";
import { type Worth, worthAt } from "./worth.ts";

/** One way that a stage may go. */
export interface Outcome extends Conditions {
  weight: number;
}

/** The start of a stage, where a command is to be chosen. */
export interface Situation {
  problem: Problem;
  worth: Worth;
  /** Of the stage at whose end the energy is valued. */
  index: number;
  stage: Stage;
  storedWh: number;
  previous: Command;
  outcomes: readonly Outcome[];
}

/** A command, with its means over the outcomes. */
export interface Option {
  command: Command;
  /** The stage's cost less the worth of the energy that it leaves. */
  cost: number;
  /** The owner's minimum price difference on what is bought or sold on purpose. It steers, but is not paid. */
  margin: number;
  batteryWh: number;
}

/** The price of a new command, as a part of what a full battery typically costs. */
const SWITCH_SHARE = 0.0006;
/** Going straight from buying to selling, or back, counts as this many commands. */
const REVERSAL_COMMANDS = 15;
/** Commands whose mean flows are closer than this act alike. */
const ALIKE_WH = 0.01;

export function outcomeOf({ durationMs, importPrice, exportPrice }: Stage, surplusWh: number, weight: number): Outcome {
  return { durationMs, surplusWh, importPrice, exportPrice, weight };
}

export function weigh({ problem, worth, index, storedWh, outcomes }: Situation, command: Command): Option {
  let cost = 0;
  let batteryWh = 0;
  let onPurposeWh = 0;
  for (const outcome of outcomes) {
    const result = step(problem, outcome, storedWh, command);
    cost += outcome.weight * (result.cost - worthAt(worth, index, result.storedWh));
    batteryWh += outcome.weight * result.batteryWh;
    const boughtWh = Math.min(result.batteryWh, result.gridWh);
    const soldWh = -Math.max(result.batteryWh, result.gridWh);
    onPurposeWh += outcome.weight * Math.max(0, boughtWh, soldWh);
  }
  return { command, cost, margin: (onPurposeWh * problem.rules.minPriceDifferencePerKwh) / 1000, batteryWh };
}

export function actAlike(one: { batteryWh: number }, other: { batteryWh: number }): boolean {
  return Math.abs(one.batteryWh - other.batteryWh) < ALIKE_WH;
}

/** Whether the sun would take the battery past the level that it must not reach yet. */
function fillsTooEarly(at: Situation, { mode, powerW }: Command): boolean {
  const { problem, stage, storedWh } = at;
  if (stage.sunCeilingWh >= ceilingWh(problem) || mode === "export") return false;
  if (mode === "limit_charge") return powerW > sunAllowanceW(at);
  const afterWh = step(problem, stage, storedWh, SELF_CONSUMPTION).storedWh;
  const bySun = mode !== "grid_charge" || step(problem, stage, storedWh, { mode, powerW }).storedWh <= afterWh;
  return bySun && afterWh > Math.max(storedWh, stage.sunCeilingWh);
}

/** The standing command may go on at its power, unless the hardware or the rules no longer have it. */
function mayStand(at: Situation): boolean {
  const { previous, stage, problem } = at;
  const mostW = previous.mode === "export" ? problem.battery.maxDischargeW : problem.battery.maxChargeW;
  const wanted =
    previous.mode !== "limit_charge" || problem.rules.peakShaving || stage.sunCeilingWh < ceilingWh(problem);
  return takesPower(previous.mode) && stage.modes.includes(previous.mode) && previous.powerW <= mostW && wanted;
}

/** Every command that is open, weighed. One that acts like a plainer mode is left out. */
export function optionsOf(at: Situation): Option[] {
  const commands = candidatesOf(at);
  if (mayStand(at) && !commands.some((command) => sameCommand(command, at.previous))) commands.push(at.previous);
  const options: Option[] = [];
  for (const command of commands) {
    if (fillsTooEarly(at, command)) continue;
    const option = weigh(at, command);
    if (!options.some((plainer) => plainer.command.mode !== command.mode && actAlike(plainer, option)))
      options.push(option);
  }
  return options;
}

/** At the start of a slot, going back to self-consumption is free, so that no command outstays its use. */
function switchesFrom({ previous, stage }: Situation, next: Command): number {
  if (sameCommand(previous, next) || (next.mode === "self_consumption" && !isUnderWay(stage))) return 0;
  const trades = ({ mode }: Command) => mode === "grid_charge" || mode === "export";
  return trades(previous) && trades(next) && previous.mode !== next.mode ? REVERSAL_COMMANDS : 1;
}

export function bestOf(at: Situation, options: readonly Option[]): Option {
  const { problem, worth } = at;
  const switchCost = (SWITCH_SHARE * problem.priceScale * (ceilingWh(problem) - floorWh(problem))) / 1000;
  let best: Option | undefined;
  let toBeat = Infinity;
  for (const option of options) {
    const total = option.cost + option.margin + switchesFrom(at, option.command) * switchCost;
    if (total < toBeat) {
      best = option;
      toBeat = total - worth.tolerance;
    }
  }
  return best ?? weigh(at, SELF_CONSUMPTION);
}

export function choose(at: Situation): Command {
  return bestOf(at, optionsOf(at)).command;
}
