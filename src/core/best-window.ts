import { limitWh, type Site, step, storedWhAt } from "./battery.ts";
import { type HouseRequest, planHouse } from "./fleet/plan-house.ts";
import type { ForecastSlot } from "./forecast/types.ts";
import { conditionsIn, withSurplus } from "./forecast-views.ts";
import type { HouseRules } from "./house.ts";
import { HOLD, SELF_CONSUMPTION } from "./modes.ts";
import { clamp, round, sumOf } from "./numbers.ts";
import type { Plan, PlanSlot } from "./planner/types.ts";

/** Draws its energy evenly, without a break. */
export interface Load {
  durationMs: number;
  energyWh: number;
}

export interface Window {
  startMs: number;
  endMs: number;
  /** What the load adds to the plan's cost: energy bought, sales forgone, and stored energy missed later. */
  cost: number;
  /** Where its energy comes from while it runs. The rest is the battery's. */
  solarWh: number;
  gridWh: number;
  priceEstimated: boolean;
  /** Bought above the import limit while it runs, in whole Wh, even with the battery's help. */
  overLimitWh: number;
}

/** Starts that are planned in full: the most promising, then the neighbours of the best. */
const PROMISING_STARTS = 8;
const REFINEMENTS = 6;
/** A later start must be this much cheaper, as a part of the cost, to be worth the wait. */
const WORTH_WAITING = 0.01;

/** Ranks a start that passes the import limit behind any that does not, in any currency. */
const OVER_LIMIT_PRICE_PER_WH = 1000;

function overLimitWh({ importLimitW }: HouseRules, durationMs: number, gridWh: number): number {
  return Math.max(0, gridWh - limitWh(importLimitW, durationMs));
}

function drawnWh(slot: Pick<ForecastSlot, "startMs" | "endMs">, startMs: number, load: Load): number {
  const overlapMs = Math.min(slot.endMs, startMs + load.durationMs) - Math.max(slot.startMs, startMs);
  return (load.energyWh * Math.max(0, overlapMs)) / load.durationMs;
}

/** What a Wh of the load costs in a slot, if stored energy kept the worth that the plan gives it. */
function roughPricePerWh(site: Site, slot: ForecastSlot, planned: PlanSlot, load: Load): number {
  const conditions = conditionsIn(slot, planned.startMs, planned.endMs);
  const storedWh = storedWhAt(site.battery, planned.socStartPercent);
  const costWith = (extraWh: number) =>
    Math.min(
      ...[planned.command, SELF_CONSUMPTION, HOLD].map((command) => {
        const result = step(site, { ...conditions, surplusWh: conditions.surplusWh - extraWh }, storedWh, command);
        const penalty = OVER_LIMIT_PRICE_PER_WH * overLimitWh(site.rules, conditions.durationMs, result.gridWh);
        return penalty + result.cost - (result.storedWh * planned.storedValuePerKwh) / 1000;
      }),
    );
  const extraWh = (load.energyWh * conditions.durationMs) / load.durationMs;
  return (costWith(extraWh) - costWith(0)) / extraWh;
}

/** The best by rough prices, spread out, since those prices cannot tell when the battery would run empty. */
function promising(startsMs: readonly number[], roughCost: (startMs: number) => number): number[] {
  const apartMs = ((startsMs.at(-1) ?? 0) - (startsMs[0] ?? 0)) / (2 * PROMISING_STARTS);
  const ranked = startsMs
    .map((startMs) => ({ startMs, cost: roughCost(startMs) }))
    .sort((one, other) => one.cost - other.cost);
  const chosen: number[] = [];
  for (const { startMs } of ranked) {
    if (chosen.every((otherMs) => Math.abs(otherMs - startMs) >= apartMs)) chosen.push(startMs);
  }
  return chosen.slice(0, PROMISING_STARTS);
}

/** Plans the house again with the load in it. */
export function windowAt(request: HouseRequest, without: Plan, load: Load, startMs: number): Window {
  const { forecast } = request;
  const parts = forecast.slots.map((slot, index) => {
    const planned = without.slots[index] ?? { ...slot, gridWh: 0 };
    return { slot, planned, loadWh: drawnWh(planned, startMs, load) };
  });
  // The planner takes only its part of a slot that has begun, so the load is scaled up to the whole.
  const wholeWh = parts.map(({ planned, loadWh }) => (loadWh * forecast.slotMs) / (planned.endMs - planned.startMs));
  const { plan } = planHouse({
    ...request,
    forecast: withSurplus(forecast, (wh, index) => wh - (wholeWh[index] ?? 0)),
  });
  const sources = parts.map(({ slot, planned, loadWh }, index) => {
    const solarWh = clamp(conditionsIn(slot, planned.startMs, planned.endMs).surplusWh, 0, loadWh);
    const boughtWh = plan.slots[index]?.gridWh ?? 0;
    const overWh = loadWh > 0 ? overLimitWh(request.rules, planned.endMs - planned.startMs, boughtWh) : 0;
    return { solarWh, gridWh: clamp(boughtWh, 0, loadWh - solarWh), overWh };
  });
  return {
    startMs,
    endMs: startMs + load.durationMs,
    cost: plan.expectedCost - without.expectedCost,
    solarWh: sumOf(sources, ({ solarWh }) => solarWh),
    gridWh: sumOf(sources, ({ gridWh }) => gridWh),
    priceEstimated: parts.some(({ slot, loadWh }) => loadWh > 0 && slot.priceEstimated),
    overLimitWh: round(sumOf(sources, ({ overWh }) => overWh)),
  };
}

/** The import limit comes before the cost. */
function cheapest(windows: Iterable<Window>): Window {
  return [...windows].reduce((best, window) =>
    (window.overLimitWh - best.overLimitWh || window.cost - best.cost) < 0 ? window : best,
  );
}

/** The cheapest run that ends by `byMs`, beside one that starts at once. Yields after each plan. */
export function* bestWindow(
  request: HouseRequest,
  load: Load,
  byMs: number,
): Generator<void, { best: Window; now: Window }> {
  const { nowMs, forecast, rules } = request;
  const { plan, battery } = planHouse(request);
  const startsMs = plan.slots.map(({ startMs }) => startMs).filter((startMs) => startMs + load.durationMs <= byMs);
  const priced = plan.slots.flatMap((planned, index) => {
    const slot = forecast.slots[index];
    return slot ? [{ planned, perWh: roughPricePerWh({ battery, rules }, slot, planned, load) }] : [];
  });
  const roughCost = (startMs: number) => sumOf(priced, ({ planned, perWh }) => perWh * drawnWh(planned, startMs, load));
  yield;
  const now = windowAt(request, plan, load, nowMs);
  const tried = new Map([[nowMs, now]]);
  const untried = (startMs: number | undefined): startMs is number => startMs !== undefined && !tried.has(startMs);
  for (const startMs of promising(startsMs, roughCost).filter(untried)) {
    yield;
    tried.set(startMs, windowAt(request, plan, load, startMs));
  }
  for (let turn = 0; turn < REFINEMENTS; turn++) {
    const index = startsMs.indexOf(cheapest(tried.values()).startMs);
    const startMs = [startsMs[index - 1], startsMs[index + 1]].find(untried);
    if (startMs === undefined) break;
    yield;
    tried.set(startMs, windowAt(request, plan, load, startMs));
  }
  const least = cheapest(tried.values());
  const asGood = [...tried.values()].filter(
    (window) =>
      window.overLimitWh === least.overLimitWh && window.cost <= least.cost + WORTH_WAITING * Math.abs(least.cost),
  );
  return { best: asGood.reduce((first, window) => (window.startMs < first.startMs ? window : first)), now };
}
