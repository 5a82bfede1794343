import type { Series } from "../series.ts";
import { at, isKnown, laidOut } from "./columns.ts";
import { fadePerSlot, meanOfKnown } from "./history.ts";
import { isWeekend, sameClockBefore, type Timeline } from "./timeline.ts";

/** A price over the horizon: as published, or else guessed. */
export interface PriceOutlook {
  values: Float64Array;
  estimated: boolean[];
}

const LOOK_BACK_DAYS = 14;
const DAY_DECAY = 0.8;
const OTHER_KIND_WEIGHT = 0.3;
const GAP_FADE_HOURS = 8;

/** The price that this time of day has lately had, on days of this kind above all. */
function usualPrice(prices: Float64Array, line: Timeline, index: number): number {
  const weekend = isWeekend(line, index);
  let total = 0;
  let weights = 0;
  let recency = 1;
  const furthest = LOOK_BACK_DAYS + Math.max(0, (index - line.now) / line.perDay);
  for (let days = 1; days <= furthest; days++) {
    const earlier = sameClockBefore(line, index, days);
    const price = at(prices, earlier);
    if (!isKnown(price)) continue;
    const weight = recency * (isWeekend(line, index, days) === weekend ? 1 : OTHER_KIND_WEIGHT);
    total += weight * price;
    weights += weight;
    recency *= DAY_DECAY;
  }
  return total / weights;
}

/** `null` where no price is known from the last two weeks on. */
export function priceOutlook(series: Series, line: Timeline): PriceOutlook | null {
  const { now, ahead, perDay } = line;
  const prices = laidOut(series, line, now + ahead);
  const meanPrice = meanOfKnown(prices.subarray(now - LOOK_BACK_DAYS * perDay));
  if (!isKnown(meanPrice)) return null;
  const values = prices.slice(now);
  const estimated = Array.from(values, (price) => !isKnown(price));
  const fade = fadePerSlot(line, GAP_FADE_HOURS);
  let gap = 0;
  for (let lead = 0; lead < ahead; lead++) {
    if (!estimated[lead]) continue;
    // How far the last published price was from the usual carries over, and fades.
    if (lead === 0 || !estimated[lead - 1])
      gap = at(prices, now + lead - 1) - usualPrice(prices, line, now + lead - 1) || 0;
    gap *= fade;
    const usual = usualPrice(prices, line, now + lead);
    values[lead] = isKnown(usual) ? usual + gap : meanPrice;
  }
  return { values, estimated };
}
