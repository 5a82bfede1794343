import * as z from "zod";
import type { ForecastSlot } from "../../core/forecast/types.ts";
import { pricePhrases } from "../../core/language/phrases/prices.ts";
import { round, sumOf } from "../../core/numbers.ts";
import { DAY_MS, HOUR_MS } from "../../core/time.ts";
import { answer, type Call, defineRead, type Operation } from "../operation.ts";
import { stamp } from "../times.ts";
import { forecastAhead } from "./ahead.ts";
import type { ToolContext } from "./context.ts";
import { noInput, numberOrNull, roundPrice } from "./fields.ts";
import { noPrices } from "./obstacles.ts";

type Span = Pick<ForecastSlot, "startMs" | "endMs" | "importPrice">;

const spanOutput = z.object({
  time_start: z.number(),
  time_end: z.number(),
  time_start_local: z.string(),
  price_per_kwh: z.number(),
});

function spanView({ startMs, endMs, importPrice }: Span, call: Call): z.output<typeof spanOutput> {
  return {
    time_start: startMs,
    time_end: endMs,
    time_start_local: stamp(startMs, call),
    price_per_kwh: roundPrice(importPrice),
  };
}

/** Rounded, so that of equal prices the earliest wins and not the one with the luckier last bit. */
function meanPrice(spans: readonly Span[]): number {
  return round(sumOf(spans, (span) => span.importPrice) / spans.length, 9);
}

function cheapestOf(spans: readonly Span[]): Span | undefined {
  return spans.toSorted((one, other) => one.importPrice - other.importPrice)[0];
}

/** Every unbroken 60 minutes. */
function hoursIn(slots: readonly Span[], slotMs: number): Span[] {
  return slots.flatMap(({ startMs }, index) => {
    const hour = slots.slice(index, index + HOUR_MS / slotMs);
    const endMs = startMs + HOUR_MS;
    return hour.at(-1)?.endMs === endMs && hour.length * slotMs === HOUR_MS
      ? [{ startMs, endMs, importPrice: meanPrice(hour) }]
      : [];
  });
}

export function getPriceStatus(context: ToolContext): Operation {
  return defineRead({
    name: "get_price_status",
    title: "Cheap and dear times",
    description:
      "Cheapest and dearest slot, cheapest hour, the present rank (1 is cheapest), average and spread. Units: currency per kWh. Sign: a negative price pays you. Time: the next 24 h; epoch ms. Does not know unpublished prices: window_complete is then false.",
    path: "price/status",
    page: "now",
    audience: "voice",
    input: noInput,
    output: z.object({
      currency: z.string(),
      current_price_per_kwh: numberOrNull,
      current_rank: numberOrNull,
      slot_count: z.number(),
      cheapest: spanOutput,
      dearest: spanOutput,
      cheapest_hour: spanOutput.nullable(),
      average_per_kwh: z.number(),
      spread_per_kwh: z.number(),
      window_complete: z.boolean(),
      window_hours: z.number(),
      published_until: z.number(),
      published_until_local: z.string(),
    }),
    run(_input, call) {
      const ahead = forecastAhead(context, call);
      if (!ahead?.priced) return noPrices(context, call);
      const { slotMs } = ahead.forecast;
      const published = ahead.slots.slice(0, DAY_MS / slotMs).filter((slot) => !slot.priceEstimated);
      const cheapest = cheapestOf(published);
      const [dearest] = published.toSorted((one, other) => other.importPrice - one.importPrice);
      const last = published.at(-1);
      if (!cheapest || !dearest || !last) return noPrices(context, call);
      const price = ahead.now.priceEstimated ? null : ahead.now.importPrice;
      const cheapestHour = cheapestOf(hoursIn(published, slotMs));
      const complete = published.length * slotMs === DAY_MS;
      const phrases = pricePhrases(call.say);
      const window = complete ? phrases.nextDay : phrases.publishedUntil(last.endMs);
      const summary =
        cheapest.importPrice === dearest.importPrice
          ? phrases.flat(window, cheapest.importPrice)
          : phrases.extremes(window, cheapest, dearest, price);
      return answer(summary, {
        currency: call.locale.currency,
        current_price_per_kwh: roundPrice(price),
        current_rank: price === null ? null : published.filter((slot) => slot.importPrice < price).length + 1,
        slot_count: published.length,
        cheapest: spanView(cheapest, call),
        dearest: spanView(dearest, call),
        cheapest_hour: cheapestHour ? spanView(cheapestHour, call) : null,
        average_per_kwh: roundPrice(meanPrice(published)),
        spread_per_kwh: roundPrice(dearest.importPrice - cheapest.importPrice),
        window_complete: complete,
        window_hours: (published.length * slotMs) / HOUR_MS,
        published_until: last.endMs,
        published_until_local: stamp(last.endMs, call),
      });
    },
  });
}
