import { floorWh, step } from "../core/battery.ts";
import { billFor } from "../core/bill.ts";
import { type Command, MODES, type Mode, SELF_CONSUMPTION } from "../core/modes.ts";
import type { Outcome } from "../core/savings/day-totals.ts";
import { replay } from "./replay.ts";
import { conditionsOf, type Scenario, type ScenarioSlot } from "./scenario.ts";

/** One slot, three ways: with no battery, in plain self-consumption, and following the plan. */
export interface ComparedSlot {
  slot: ScenarioSlot;
  command: Command;
  excessCommands: number;
  noBatteryCost: number;
  plain: Outcome;
  planned: Outcome;
}

export interface Outset {
  plainWh: number;
  plannedWh: number;
  previous: Command;
  excessCommands: number;
  modes: readonly Mode[];
}

/** Both batteries at their floor, with every mode. */
export function emptyOutset(scenario: Scenario): Outset {
  const emptyWh = floorWh(scenario);
  return { plainWh: emptyWh, plannedWh: emptyWh, previous: SELF_CONSUMPTION, excessCommands: 0, modes: MODES };
}

/** One plan for each scored slot, made only when that slot is asked for. */
export function* compare(scenario: Scenario, outset: Outset): Generator<ComparedSlot> {
  let { plainWh, plannedWh } = outset;
  let index = scenario.firstScored;
  for (const planned of replay(scenario, { ...outset, storedWh: plannedWh })) {
    const slot = scenario.slots[index++];
    if (!slot) return;
    const conditions = conditionsOf(scenario, slot);
    const plain = step(scenario, conditions, plainWh, SELF_CONSUMPTION);
    yield {
      slot,
      command: planned.command,
      excessCommands: planned.excessCommands,
      noBatteryCost: billFor(scenario, conditions, 0).cost,
      plain: { cost: plain.cost, startWh: plainWh, endWh: plain.storedWh },
      planned: { cost: planned.cost, startWh: plannedWh, endWh: planned.storedWh },
    };
    plainWh = plain.storedWh;
    plannedWh = planned.storedWh;
  }
}
