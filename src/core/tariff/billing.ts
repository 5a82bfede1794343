import { utcOffsetMs } from "../local-time.ts";
import { sum } from "../numbers.ts";
import { type Series, seriesOf, valueAt } from "../series.ts";
import { HOUR_MS, MINUTE_MS, slotStart } from "../time.ts";
import { BAND_STEP_MINUTES } from "./band-text.ts";
import { type Band, bandPriceAt } from "./bands.ts";

/** A price that the calendar alone decides. */
export interface Schedule {
  bands: readonly Band[];
  /** Where no band applies. */
  otherwisePerKwh: number;
}

interface Surcharges {
  feesPerKwh: number;
  networkCharges: readonly Band[];
  vatPercent: number;
}

function meanOf(prices: readonly number[]): number {
  return prices.every((price) => price === prices[0]) ? (prices[0] ?? 0) : sum(prices) / prices.length;
}

function scheduledPrice({ bands, otherwisePerKwh }: Schedule, startMs: number, slotMs: number, timeZone: string) {
  const stepMs = BAND_STEP_MINUTES * MINUTE_MS;
  const priceAt = (timeMs: number) => bandPriceAt(bands, timeMs, timeZone) ?? otherwisePerKwh;
  return meanOf(Array.from({ length: slotMs / stepMs }, (_, step) => priceAt(startMs + step * stepMs)));
}

function repriced(series: Series, priceFor: (price: number, startMs: number) => number): Series {
  const values = series.values.map((price, index) =>
    price === null ? null : priceFor(price, series.startMs + index * series.slotMs),
  );
  return { ...series, values };
}

export function scheduledPrices(
  schedule: Schedule,
  { fromMs, untilMs, slotMs, timeZone }: { fromMs: number; untilMs: number; slotMs: number; timeZone: string },
): Series {
  return seriesOf(fromMs, untilMs, slotMs, (startMs) => scheduledPrice(schedule, startMs, slotMs, timeZone));
}

/** Each known slot at the mean of its hour on the local clock. */
export function hourlyMeans(series: Series, timeZone: string): Series {
  return repriced(series, (_, startMs) => {
    const offsetMs = utcOffsetMs(startMs, timeZone);
    const hourMs = slotStart(startMs + offsetMs, HOUR_MS) - offsetMs;
    const hour = seriesOf(hourMs, hourMs + HOUR_MS, series.slotMs, (timeMs) => valueAt(series, timeMs));
    return meanOf(hour.values.filter((price) => price !== null));
  });
}

/** (price + fees + network charge) x (1 + VAT). A negative price stays negative. */
export function withSurcharges(series: Series, surcharges: Surcharges, timeZone: string): Series {
  const network = { bands: surcharges.networkCharges, otherwisePerKwh: 0 };
  return repriced(series, (price, startMs) => {
    const netPrice = price + surcharges.feesPerKwh + scheduledPrice(network, startMs, series.slotMs, timeZone);
    return netPrice * (1 + surcharges.vatPercent / 100);
  });
}

export function byFormula(series: Series, factor: number, offsetPerKwh: number): Series {
  return repriced(series, (price) => price * factor + offsetPerKwh);
}
