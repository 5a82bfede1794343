import { phrasebook } from "../speech.ts";

type Priced = { startMs: number; importPrice: number };
type Span = { startMs: number; endMs: number };

interface PricePhrases {
  nextDay: string;
  publishedUntil(endMs: number): string;
  flat(window: string, price: number): string;
  extremes(window: string, cheapest: Priced, dearest: Priced, priceNow: number | null): string;
  range(span: Span, lowest: number, highest: number, estimatedFromMs: number | null): string;
}

export const pricePhrases = phrasebook<PricePhrases>({
  en: (say) => ({
    nextDay: "In the next 24 hours",
    publishedUntil: (endMs) => `Prices are published only up to ${say.time(endMs)}, and until then`,
    flat: (window, price) => `${window} power costs ${say.price(price)} throughout.`,
    extremes: (window, cheapest, dearest, priceNow) =>
      `${window} power is cheapest at ${say.time(cheapest.startMs)}, at ${say.price(cheapest.importPrice)}, and dearest at ${say.time(dearest.startMs)}, at ${say.price(dearest.importPrice)}${priceNow === null ? "" : `; now it costs ${say.price(priceNow)}`}.`,
    range: ({ startMs, endMs }, lowest, highest, estimatedFromMs) =>
      `From ${say.time(startMs)} to ${say.time(endMs)} power costs between ${say.price(lowest)} and ${say.price(highest)}${estimatedFromMs === null ? "" : `, with estimates from ${say.time(estimatedFromMs)}`}.`,
  }),
  de: (say) => ({
    nextDay: "In den nächsten 24 Stunden",
    publishedUntil: (endMs) => `Die Preise sind nur bis ${say.time(endMs)} veröffentlicht, und bis dahin`,
    flat: (window, price) => `${window} kostet Strom durchgehend ${say.price(price)}.`,
    extremes: (window, cheapest, dearest, priceNow) =>
      `${window} ist Strom um ${say.time(cheapest.startMs)} mit ${say.price(cheapest.importPrice)} am günstigsten und um ${say.time(dearest.startMs)} mit ${say.price(dearest.importPrice)} am teuersten${priceNow === null ? "" : `; jetzt kostet er ${say.price(priceNow)}`}.`,
    range: ({ startMs, endMs }, lowest, highest, estimatedFromMs) =>
      `Von ${say.time(startMs)} bis ${say.time(endMs)} kostet Strom zwischen ${say.price(lowest)} und ${say.price(highest)}${estimatedFromMs === null ? "" : `, ab ${say.time(estimatedFromMs)} geschätzt`}.`,
  }),
});
