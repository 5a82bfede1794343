import { type Conditions, ceilingWh, step } from "../battery.ts";
import { type Command, SELF_CONSUMPTION, sameCommand, takesPower } from "../modes.ts";
import { candidatesOf, sunAllowanceW } from "./commands.ts";
import type { Problem } from "./problem.ts";
import type { Stage } from "./stages.ts";
import { switchingPrice } from "./switching.ts";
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

/** Commands whose mean flows over a whole slot are closer than this act alike. */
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

export function actAlike({ share }: Stage, one: { batteryWh: number }, other: { batteryWh: number }): boolean {
  return Math.abs(one.batteryWh - other.batteryWh) < ALIKE_WH * share;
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
    if (!options.some((plainer) => plainer.command.mode !== command.mode && actAlike(at.stage, plainer, option)))
      options.push(option);
  }
  return options;
}

export function bestOf(at: Situation, options: readonly Option[]): Option {
  let best: Option | undefined;
  let toBeat = Infinity;
  for (const option of options) {
    const total = option.cost + option.margin + switchingPrice(at, option.command);
    if (total < toBeat) {
      best = option;
      toBeat = total - at.worth.tolerance;
    }
  }
  return best ?? weigh(at, SELF_CONSUMPTION);
}

export function choose(at: Situation): Command {
  return bestOf(at, optionsOf(at)).command;
}
