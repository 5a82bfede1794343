import { ceilingWh, floorWh, gridCeilingWh, limitWh } from "../battery.ts";
import { toWattHours } from "../time.ts";
import type { Trade } from "./curve.ts";
import type { Problem } from "./problem.ts";
import type { Stage } from "./stages.ts";
import { bestLevelWh, type Worth } from "./worth.ts";

/** One kind of trade, on the terms that a stage gives it. */
interface Offer {
  charges: boolean;
  pricePerKwh: number;
  /** The level where the trade stops at the latest. */
  boundWh: number;
  /** No mode can decline it. */
  compulsory: boolean;
  /** The same for all futures, since none knows yet that it is the one that comes true. */
  levelWh: number;
}

/** What a stage's modes and limits allow. Energies are AC. */
export interface Market {
  problem: Problem;
  worth: Worth;
  index: number;
  mostInWh: number;
  mostOutWh: number;
  importLimitWh: number;
  feedInLimitWh: number;
  buy: Offer | null;
  store: Offer;
  /** Stores sun that the feed-in limit would clip. */
  rescue: Offer;
  cover: Offer;
  sell: Offer | null;
}

/** One future's trades in a stage. It is filled anew for each, so only the first `count` are in force. */
export interface Basket {
  trades: readonly (Trade & { offer: Offer | null })[];
  count: number;
}

const MOST_TRADES = 4;

export function emptyBasket(): Basket {
  const blank = () => ({
    lengthWh: Number.NaN,
    pricePerKwh: Number.NaN,
    levelWh: Number.NaN,
    charges: false,
    offer: null,
  });
  return { trades: Array.from({ length: MOST_TRADES }, blank), count: 0 };
}

/** Where a trade at this price stops, counted from the bottom of the curves. */
function levelOf(problem: Problem, worth: Worth, index: number, offer: Offer, pricePerKwh: number): number {
  const { charges, compulsory, boundWh } = offer;
  const fromWh = charges ? worth.bottomWh : Math.max(problem.storedWh, ceilingWh(problem));
  const toWh = Math.max(boundWh, worth.bottomWh);
  return (compulsory ? toWh : bestLevelWh(worth, index, pricePerKwh, fromWh, toWh)) - worth.bottomWh;
}

export function marketOf(problem: Problem, worth: Worth, index: number, stage: Stage): Market {
  const { battery, rules } = problem;
  const { chargeEfficiency: into, dischargeEfficiency: outOf, wearCostPerKwh: wear } = battery;
  const { durationMs, modes, importPrice, exportPrice, sunCeilingWh } = stage;
  const margin = rules.minPriceDifferencePerKwh;
  const offer = (charges: boolean, pricePerKwh: number, boundWh: number, compulsory = false): Offer => {
    const terms = { charges, pricePerKwh, boundWh, compulsory, levelWh: Number.NaN };
    terms.levelWh = levelOf(problem, worth, index, terms, pricePerKwh);
    return terms;
  };
  const buys = modes.includes("grid_charge");
  const sells = modes.includes("export");
  // At their least power, a grid charge holds, and a sale keeps the sun out.
  const holds = buys || modes.includes("hold");
  const spills = sells || (modes.includes("limit_charge") && rules.peakShaving);
  const store = offer(true, exportPrice / into, sunCeilingWh, !spills);
  return {
    problem,
    worth,
    index,
    mostInWh: toWattHours(battery.maxChargeW, durationMs),
    mostOutWh: toWattHours(battery.maxDischargeW, durationMs),
    importLimitWh: limitWh(rules.importLimitW, durationMs),
    feedInLimitWh: limitWh(rules.feedInLimitW, durationMs),
    buy: buys ? offer(true, (importPrice + margin) / into, gridCeilingWh(problem)) : null,
    store,
    rescue: rules.feedInLimitW === null ? store : offer(true, 0, sunCeilingWh, !spills),
    cover: offer(false, (importPrice - wear) * outOf, floorWh(problem), !holds),
    sell: sells ? offer(false, (exportPrice - wear - margin) * outOf, floorWh(problem)) : null,
  };
}

function put(basket: Basket, offer: Offer | null, lengthWh: number): void {
  if (!offer || lengthWh <= 0) return;
  const trade = basket.trades[basket.count++];
  if (!trade) return;
  trade.offer = offer;
  trade.charges = offer.charges;
  trade.lengthWh = lengthWh;
  trade.pricePerKwh = offer.pricePerKwh;
  trade.levelWh = offer.levelWh;
}

/**
 * Where export is dearer than import, or a price is negative, a trade can be priced above the one before it. The
 * battery cannot do both at once, but it can take turns, so the two count as one at their mean price.
 */
function pool({ trades, count }: Basket, { problem, worth, index }: Market): void {
  let pooled = false;
  for (let last = 1; last < count; last++) {
    const trade = trades[last];
    if (!trade || trade.offer?.compulsory) continue;
    let { lengthWh, pricePerKwh } = trade;
    let first = last;
    for (; first > 0; first--) {
      const before = trades[first - 1];
      if (!before || before.pricePerKwh >= pricePerKwh || before.offer?.compulsory) break;
      pricePerKwh += ((before.pricePerKwh - pricePerKwh) * before.lengthWh) / (lengthWh + before.lengthWh);
      lengthWh += before.lengthWh;
    }
    if (first === last) continue;
    for (const member of trades.slice(first, last + 1)) member.pricePerKwh = pricePerKwh;
    pooled = true;
  }
  if (!pooled) return;
  for (const trade of trades.slice(0, count)) {
    if (trade.offer) trade.levelWh = levelOf(problem, worth, index, trade.offer, trade.pricePerKwh);
  }
}

/** Fills `basket` with what a future with this surplus can trade, from the most charging to the most discharging. */
export function fillBasket(basket: Basket, market: Market, surplusWh: number): void {
  const { mostInWh, mostOutWh, feedInLimitWh } = market;
  const { chargeEfficiency, dischargeEfficiency } = market.problem.battery;
  const sunWh = Math.min(Math.max(surplusWh, 0), mostInWh);
  const clippedWh = Math.min(Math.max(surplusWh - feedInLimitWh, 0), sunWh);
  const coveredWh = Math.min(Math.max(-surplusWh, 0), mostOutWh);
  basket.count = 0;
  put(basket, market.buy, (Math.min(mostInWh, market.importLimitWh + surplusWh) - sunWh) * chargeEfficiency);
  put(basket, market.store, (sunWh - clippedWh) * chargeEfficiency);
  put(basket, market.rescue, clippedWh * chargeEfficiency);
  put(basket, market.cover, coveredWh / dischargeEfficiency);
  put(basket, market.sell, (Math.min(mostOutWh, feedInLimitWh - surplusWh) - coveredWh) / dischargeEfficiency);
  pool(basket, market);
}
