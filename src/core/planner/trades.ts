import { ceilingWh, floorWh, gridCeilingWh, limitWh } from "../battery.ts";
import type { Mode } from "../modes.ts";
import { toWattHours } from "../time.ts";
import type { Trade, Trades } from "./curve.ts";
import type { Problem, Stage } from "./problem.ts";
import { bestLevelWh, type Worth } from "./worth.ts";

/** One kind of trade in one slot. The level is the same for all futures, since none knows yet that it is the one. */
interface Offer {
  /** AC energy, with the kinds before it in the same direction. */
  mostWh: number;
  /** The level where the trade stops at the latest. */
  boundWh: number;
  /** No mode can decline it. */
  compulsory: boolean;
  /** The last level looked up, and its price. Most futures share their prices. */
  pricePerKwh: number;
  levelWh: number;
}

/** The trades that a slot's modes allow. */
export interface Market {
  slot: number;
  problem: Problem;
  worth: Worth;
  importLimitWh: number;
  feedInLimitWh: number;
  buy: Offer;
  store: Offer;
  rescue: Offer;
  cover: Offer;
  sell: Offer;
}

function offer(mostWh: number, boundWh: number, compulsory: boolean): Offer {
  return { mostWh, boundWh, compulsory, pricePerKwh: Number.NaN, levelWh: boundWh };
}

export function marketOf(problem: Problem, worth: Worth, slot: number, stage: Stage): Market {
  const { battery, rules } = problem;
  const { forced, durationMs } = stage;
  const has = (mode: Mode) => (forced ? forced.mode === mode : stage.modes.includes(mode));
  const upToWh = (powerW: number, mode: Mode) =>
    toWattHours(forced?.mode === mode ? Math.min(powerW, forced.powerW) : powerW, durationMs);
  const holds = has("hold") || has("grid_charge");
  const spills = (has("limit_charge") && rules.peakShaving) || has("export");
  const sunWh = forced?.mode === "export" ? 0 : upToWh(battery.maxChargeW, "limit_charge");
  const sunBoundWh = Math.min(stage.sunCeilingWh, ceilingWh(problem));
  const isForced = forced !== null;
  return {
    slot,
    problem,
    worth,
    importLimitWh: limitWh(rules.importLimitW, durationMs),
    feedInLimitWh: limitWh(rules.feedInLimitW, durationMs),
    buy: offer(has("grid_charge") ? upToWh(battery.maxChargeW, "grid_charge") : 0, gridCeilingWh(problem), isForced),
    store: offer(sunWh, sunBoundWh, isForced || !spills),
    rescue: offer(sunWh, sunBoundWh, isForced || !spills),
    cover: offer(isForced && holds ? 0 : upToWh(battery.maxDischargeW, "hold"), floorWh(problem), isForced || !holds),
    sell: offer(has("export") ? upToWh(battery.maxDischargeW, "export") : 0, floorWh(problem), isForced),
  };
}

function levelOf({ worth, slot, problem }: Market, kind: Offer, pricePerKwh: number, charges: boolean): number {
  if (!kind.compulsory && kind.pricePerKwh !== pricePerKwh) {
    const fromWh = charges ? worth.bottomWh : Math.max(problem.storedWh, ceilingWh(problem));
    kind.pricePerKwh = pricePerKwh;
    kind.levelWh = bestLevelWh(
      worth,
      slot,
      pricePerKwh,
      fromWh,
      charges ? Math.max(fromWh, kind.boundWh) : kind.boundWh,
    );
  }
  return kind.levelWh - worth.bottomWh;
}

/**
 * Where export is dearer than import, or a price is negative, a later trade can be priced above the one before it.
 * The battery cannot do both in one slot, but it can take turns over several, so both get their mean price.
 */
function poolPrices({ items, count }: Trades): boolean {
  let pooled = false;
  for (let last = 1; last < count; last++) {
    let lengthWh = items[last]?.lengthWh ?? 0;
    let price = items[last]?.pricePerKwh ?? 0;
    let first = last;
    for (
      let before = items[first - 1];
      before && before.pricePerKwh < price;
      before = first > 0 ? items[first - 1] : undefined
    ) {
      price = (price * lengthWh + before.pricePerKwh * before.lengthWh) / (lengthWh + before.lengthWh);
      lengthWh += before.lengthWh;
      first--;
    }
    if (first === last) continue;
    for (const trade of items.slice(first, last + 1)) trade.pricePerKwh = price;
    pooled = true;
  }
  return pooled;
}

/** Trades, each with the offer that it came from. */
export interface Basket extends Trades {
  items: readonly (Trade & { kind: Offer })[];
}

export function emptyBasket(): Basket {
  const blank = () => ({ lengthWh: 0.5, pricePerKwh: 0.5, charges: false, levelWh: 0.5, kind: offer(0, 0, false) });
  return { items: Array.from({ length: 4 }, blank), count: 0 };
}

function put(basket: Basket, kind: Offer, charges: boolean, lengthWh: number, pricePerKwh: number): void {
  const trade = basket.items[basket.count];
  if (!trade || lengthWh <= 0) return;
  trade.kind = kind;
  trade.charges = charges;
  trade.lengthWh = lengthWh;
  trade.pricePerKwh = pricePerKwh;
  basket.count++;
}

/** Fills `basket` with what one future can trade in the market's slot. */
export function fillBasket(
  basket: Basket,
  market: Market,
  surplusWh: number,
  importPrice: number,
  exportPrice: number,
) {
  const { buy, store, rescue, cover, sell, problem } = market;
  const { chargeEfficiency: into, dischargeEfficiency: outOf, wearCostPerKwh } = problem.battery;
  const margin = problem.rules.minPriceDifferencePerKwh;
  const sunWh = Math.min(Math.max(surplusWh, 0), store.mostWh);
  const clippedWh = Math.min(Math.max(surplusWh - market.feedInLimitWh, 0), sunWh);
  const coveredWh = Math.min(Math.max(-surplusWh, 0), cover.mostWh);
  const boughtWh = Math.min(buy.mostWh, market.importLimitWh + surplusWh) - sunWh;
  const soldWh = Math.min(sell.mostWh, market.feedInLimitWh - surplusWh) - coveredWh;
  basket.count = 0;
  put(basket, buy, true, boughtWh * into, (importPrice + margin) / into);
  put(basket, store, true, (sunWh - clippedWh) * into, exportPrice / into);
  put(basket, rescue, true, clippedWh * into, 0);
  put(basket, cover, false, coveredWh / outOf, (importPrice - wearCostPerKwh) * outOf);
  put(basket, sell, false, soldWh / outOf, (exportPrice - wearCostPerKwh - margin) * outOf);
  poolPrices(basket);
  for (let index = 0; index < basket.count; index++) {
    const trade = basket.items[index];
    if (trade) trade.levelWh = levelOf(market, trade.kind, trade.pricePerKwh, trade.charges);
  }
}
