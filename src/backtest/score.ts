import { type Command, SELF_CONSUMPTION, sameCommand } from "../core/modes.ts";
import { DAY_MS } from "../core/time.ts";
import { compare, emptyOutset } from "./compare.ts";
import { hindsightCost } from "./hindsight.ts";
import type { Scenario } from "./scenario.ts";

/** Costs are the grid bill and wear of the scored slots. */
export interface Score {
  days: number;
  noBatteryCost: number;
  selfConsumptionCost: number;
  planCost: number;
  hindsightCost: number;
  /** Of what hindsight saves over self-consumption. `null` where it saves nothing. */
  share: number | null;
  commandsPerDay: number;
  trace: { startMs: number; command: Command }[];
}

/** Below this part of the money at stake, a saving is within the error of the hindsight's grid. */
const LEAST_GAP = 1e-4;

export function scoreOf(scenario: Scenario, onProgress: (part: number) => void): Score {
  const count = scenario.slots.length - scenario.firstScored;
  const costs = { noBatteryCost: 0, selfConsumptionCost: 0, planCost: 0 };
  const trace: Score["trace"] = [];
  let commands = 0;
  let turnover = 0;
  for (const { slot, command, noBatteryCost, plain, planned } of compare(scenario, emptyOutset(scenario))) {
    costs.noBatteryCost += noBatteryCost;
    costs.selfConsumptionCost += plain.cost;
    costs.planCost += planned.cost;
    turnover += Math.abs(noBatteryCost);
    if (!sameCommand(command, trace.at(-1)?.command ?? SELF_CONSUMPTION)) commands++;
    onProgress(trace.push({ startMs: slot.startMs, command }) / count);
  }
  const hindsight = hindsightCost(scenario);
  const gap = costs.selfConsumptionCost - hindsight;
  const days = (count * scenario.slotMs) / DAY_MS;
  const share = gap > LEAST_GAP * turnover ? (costs.selfConsumptionCost - costs.planCost) / gap : null;
  return { ...costs, days, hindsightCost: hindsight, share, commandsPerDay: commands / days, trace };
}
