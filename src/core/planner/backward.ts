import { ceilingWh, floorWh } from "../battery.ts";
import { flatCurve, ownLevel, raisedBelow, stepBack } from "./curve.ts";
import type { Problem } from "./problem.ts";
import { emptyBasket, fillBasket, marketOf } from "./trades.ts";
import { addCurve, emptyWorth, finishSlot, type Worth } from "./worth.ts";

/** Missing a target by a kWh counts as this many typical prices: more than any kWh costs. */
export const TARGET_PRICES = 1000;
const ROUNDING = 1e-9;
const FORESIGHT = 0;
const FORESIGHT_HOURS = 0;

/** Works back from the end of the horizon to what stored energy is worth at the end of each slot. */
export function worthOf(problem: Problem): Worth {
  const { stages, targets, priceScale, storedWh } = problem;
  const bottomWh = Math.min(storedWh, floorWh(problem));
  const spanWh = Math.max(1, Math.max(storedWh, ceilingWh(problem)) - bottomWh);
  const worth = emptyWorth(stages.length, bottomWh, spanWh, (ROUNDING * priceScale * spanWh) / 1000);
  const paths = problem.forecast.futures.map((future) => ({
    future,
    curve: flatCurve(problem.endValuePerKwh, spanWh),
  }));
  const basket = emptyBasket();
  let spare = flatCurve(problem.endValuePerKwh, spanWh);
  for (let slot = stages.length - 1; slot >= 0; slot--) {
    for (const target of targets) {
      if (target.slot !== slot) continue;
      for (const path of paths)
        path.curve = raisedBelow(path.curve, target.storedWh - bottomWh, TARGET_PRICES * priceScale);
    }
    for (const { curve, future } of paths) addCurve(worth, slot, curve, future.weight);
    finishSlot(worth, slot);
    const stage = stages[slot];
    if (slot === 0 || !stage) break;
    const market = marketOf(problem, worth, slot, stage);
    const alpha = FORESIGHT * Math.min(1, (slot * stage.durationMs) / 3.6e6 / FORESIGHT_HOURS);
    for (const path of paths) {
      const { curve, future } = path;
      fillBasket(
        basket,
        market,
        future.surplusWh[slot] ?? 0,
        future.importPrice[slot] ?? 0,
        future.exportPrice[slot] ?? 0,
      );
      if (alpha > 0)
        for (const t of basket.items.slice(0, basket.count))
          t.levelWh += alpha * (ownLevel(curve, t.pricePerKwh, t.charges) - t.levelWh);
      stepBack(curve, basket, spanWh, spare);
      path.curve = spare;
      spare = curve;
    }
  }
  return worth;
}
