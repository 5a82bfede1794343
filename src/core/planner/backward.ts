import { ceilingWh, floorWh } from "../battery.ts";
import { flatCurve, raisedBelow, stepBack } from "./curve.ts";
import type { Problem } from "./problem.ts";
import { surplusIn } from "./stages.ts";
import { emptyBasket, fillBasket, marketOf } from "./trades.ts";
import { addCurve, emptyWorth, finishStage, type Worth } from "./worth.ts";

/** Missing a target by a kWh counts as this many typical prices: more than any kWh costs. */
export const TARGET_PRICES = 1000;
/** Keeps the curves short. It moves a worth by at most a quarter of this part of a full battery's price at a time. */
const GRAIN = 0.0013;
const ROUNDING = 1e-9;

/** Works back from the end of the horizon to what stored energy is worth at the end of each stage. */
export function worthOf(problem: Problem): Worth {
  const { stages, targets, priceScale, storedWh, endValuePerKwh } = problem;
  const bottomWh = Math.min(storedWh, floorWh(problem));
  const spanWh = Math.max(1, Math.max(storedWh, ceilingWh(problem)) - bottomWh);
  const worth = emptyWorth(stages.length, bottomWh, spanWh, (ROUNDING * priceScale * spanWh) / 1000);
  const paths = problem.futures.map((future) => ({ future, curve: flatCurve(endValuePerKwh, spanWh) }));
  const frame = { spanWh, grain: GRAIN * priceScale * spanWh };
  const basket = emptyBasket();
  let spare = flatCurve(endValuePerKwh, spanWh);
  for (let index = stages.length - 1; index >= 0; index--) {
    const stage = stages[index];
    for (const target of targets) {
      if (target.untilMs !== stage?.endMs) continue;
      for (const path of paths)
        path.curve = raisedBelow(path.curve, target.storedWh - bottomWh, TARGET_PRICES * priceScale);
    }
    for (const { curve, future } of paths) addCurve(worth, index, curve, future.weight);
    finishStage(worth, index);
    if (index === 0 || !stage) break;
    const market = marketOf(problem, worth, index, stage);
    for (const path of paths) {
      const later = path.curve;
      fillBasket(basket, market, surplusIn(stage, path.future));
      stepBack(later, basket.trades, basket.count, frame, spare);
      path.curve = spare;
      spare = later;
    }
  }
  return worth;
}
