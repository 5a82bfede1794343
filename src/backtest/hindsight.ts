import { type Conditions, ceilingWh, floorWh, gridCeilingWh, limitWh, type Site, slotCost } from "../core/battery.ts";
import { toWattHours } from "../core/time.ts";
import { conditionsOf, type Scenario } from "./scenario.ts";

/** Levels at which the cost to come is kept. Between them it is taken to be straight. */
const CELLS = 1000;

/** A range of changes in level, in cells, over which a slot's cost is straight. */
interface Stretch {
  from: number;
  to: number;
  costFrom: number;
  costTo: number;
  /** The highest level, in cells, at which the slot may end. */
  top: number;
}

/** The battery may take any flow that its limits and the owner allow, which is a little more than the modes can. */
function stretchesOf(site: Site, conditions: Conditions, cellWh: number): Stretch[] {
  const { battery, rules } = site;
  const { durationMs, surplusWh } = conditions;
  const feedInWh = limitWh(rules.feedInLimitW, durationMs);
  const mostInWh = Math.min(
    toWattHours(battery.maxChargeW, durationMs),
    Math.max(0, limitWh(rules.importLimitW, durationMs) + surplusWh),
  );
  const mostOutWh = Math.min(
    toWattHours(battery.maxDischargeW, durationMs),
    rules.allowExport ? Infinity : Math.max(0, -surplusWh),
  );
  const costOf = (flowWh: number) => slotCost(battery, conditions, flowWh, Math.max(flowWh - surplusWh, -feedInWh));
  const cellsOf = (flowWh: number) =>
    (flowWh > 0 ? flowWh * battery.chargeEfficiency : flowWh / battery.dischargeEfficiency) / cellWh;
  const kinksWh = [...new Set([-mostOutWh + 0, 0, surplusWh, surplusWh - feedInWh, mostInWh])]
    .filter((flowWh) => flowWh >= -mostOutWh && flowWh <= mostInWh)
    .sort((one, other) => one - other);
  const gridTop = (gridCeilingWh(site) - floorWh(site)) / cellWh;
  return kinksWh.map((toWh, index) => {
    const fromWh = kinksWh[index - 1] ?? toWh;
    const top = toWh > Math.max(0, surplusWh) ? gridTop : CELLS;
    return { from: cellsOf(fromWh), to: cellsOf(toWh), costFrom: costOf(fromWh), costTo: costOf(toWh), top };
  });
}

/** Lowers `earlier` to the least cost that a stretch can reach from each level: a minimum over a sliding window. */
function relax(later: Float64Array, earlier: Float64Array, stretch: Stretch, queue: Int32Array): void {
  const { from, to, costFrom, costTo, top } = stretch;
  const slope = to > from ? (costTo - costFrom) / (to - from) : 0;
  const atNode = (node: number) => (later[node] ?? 0) + slope * node;
  const between = (position: number) => {
    const node = Math.min(position | 0, CELLS - 1);
    return atNode(node) + (atNode(node + 1) - atNode(node)) * (position - node);
  };
  let head = 0;
  let tail = 0;
  let next = 0;
  for (let level = 0; level <= CELLS; level++) {
    const lowest = Math.max(0, level + from);
    const highest = Math.min(top, level + to);
    if (lowest > highest) continue;
    for (; next <= highest; next++) {
      while (tail > head && atNode(queue[tail - 1] ?? 0) >= atNode(next)) tail--;
      queue[tail++] = next;
    }
    while (head < tail && (queue[head] ?? 0) < lowest) head++;
    const least = Math.min(between(lowest), between(highest), head < tail ? atNode(queue[head] ?? 0) : Infinity);
    earlier[level] = Math.min(earlier[level] ?? 0, least + costFrom - slope * (level + from));
  }
}

/**
 * The least that the scored slots could have cost, had everything been known. It assumes no convexity, so it holds
 * where export is dearer than import, and never buys and sells in one slot.
 */
export function hindsightCost(scenario: Scenario): number {
  const cellWh = Math.max(ceilingWh(scenario) - floorWh(scenario), Number.EPSILON) / CELLS;
  let later = new Float64Array(CELLS + 1);
  let earlier = new Float64Array(CELLS + 1);
  const queue = new Int32Array(CELLS + 1);
  for (const slot of scenario.slots.slice(scenario.firstScored).reverse()) {
    earlier.fill(Infinity);
    for (const stretch of stretchesOf(scenario, conditionsOf(scenario, slot), cellWh))
      relax(later, earlier, stretch, queue);
    [later, earlier] = [earlier, later];
  }
  return later[0] ?? 0;
}
