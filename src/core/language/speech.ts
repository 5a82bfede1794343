import { localClock, localDate, localTime } from "../local-time.ts";
import { HOUR_MS } from "../time.ts";
import type { Language, Locale } from "./locale.ts";

/** Puts quantities into words that can be spoken. */
export interface Speech {
  language: Language;
  number(value: number, maxDecimals?: number): string;
  /** "€1.25" */
  money(amount: number): string;
  /** "€0.253 per kWh" */
  price(perKwh: number): string;
  /** "800 Wh", "3.2 kWh" */
  energy(energyWh: number): string;
  /** "800 W", "3.2 kW" */
  power(powerW: number): string;
  percent(value: number): string;
  /** "garage and cellar" */
  list(items: readonly string[]): string;
  /** "18:00" */
  clock(timeMs: number): string;
  /** "18:00" today, otherwise with its day: "06:00 tomorrow". Fits after "at", "from" and "until". */
  time(timeMs: number): string;
  /** Like `time`, but never "tomorrow": for a sentence that is stored, and must read the same on another day. */
  fixedTime(timeMs: number): string;
}

/** Sentences on one topic. Every language must have each that English has. */
export function phrasebook<Phrases>(
  tables: { en: (say: Speech) => Phrases } & Record<Language, (say: Speech) => NoInfer<Phrases>>,
): (say: Speech) => Phrases {
  return (say) => tables[say.language](say);
}

interface Words {
  perKwh: string;
  percent: string;
  tomorrow(clock: string): string;
  yesterday(clock: string): string;
  onDate(clock: string, date: string): string;
}

const WORDS: Record<Language, Words> = {
  en: {
    perKwh: "per kWh",
    percent: "%",
    tomorrow: (clock) => `${clock} tomorrow`,
    yesterday: (clock) => `${clock} yesterday`,
    onDate: (clock, date) => `${clock} on ${date}`,
  },
  de: {
    perKwh: "pro kWh",
    percent: " %",
    tomorrow: (clock) => `${clock} morgen`,
    yesterday: (clock) => `${clock} gestern`,
    onDate: (clock, date) => `${clock} am ${date.split("-").reverse().join(".")}`,
  },
};

/** Within this, a bare clock time can mean only one moment. */
const UNMISTAKABLE_MS = 20 * HOUR_MS;

// Building a format takes far longer than using one, and there are only a handful.
const formats = new Map<string, Intl.NumberFormat>();

function format(value: number, language: Language, maxDecimals: number, currency?: string): string {
  const key = `${language} ${maxDecimals} ${currency}`;
  let numberFormat = formats.get(key);
  if (!numberFormat) {
    numberFormat = new Intl.NumberFormat(language, {
      maximumFractionDigits: maxDecimals,
      signDisplay: "negative",
      ...(currency && { style: "currency", currency, currencyDisplay: "narrowSymbol" }),
    });
    formats.set(key, numberFormat);
  }
  return numberFormat.format(value);
}

export function speech({ language, currency, timeZone }: Locale, nowMs: number): Speech {
  const words = WORDS[language];
  const number = (value: number, maxDecimals = 0) => format(value, language, maxDecimals);
  const scaled = (value: number, unit: string) =>
    Math.abs(value) < 999.5 ? `${number(value)} ${unit}` : `${number(value / 1000, 1)} k${unit}`;
  const clock = (timeMs: number) => localClock(timeMs, timeZone);
  const dated = (timeMs: number) => words.onDate(clock(timeMs), localDate(timeMs, timeZone));
  return {
    language,
    number,
    money: (amount) => format(amount, language, 2, currency),
    price: (perKwh) => `${format(perKwh, language, 3, currency)} ${words.perKwh}`,
    energy: (energyWh) => scaled(energyWh, "Wh"),
    power: (powerW) => scaled(powerW, "W"),
    percent: (value) => `${number(value)}${words.percent}`,
    list: (items) => new Intl.ListFormat(language).format(items),
    clock,
    fixedTime: (timeMs) => (Math.abs(timeMs - nowMs) < UNMISTAKABLE_MS ? clock(timeMs) : dated(timeMs)),
    time(timeMs) {
      const daysAhead = localTime(timeMs, timeZone).day - localTime(nowMs, timeZone).day;
      if (daysAhead === 0) return clock(timeMs);
      if (Math.abs(daysAhead) === 1) return (daysAhead > 0 ? words.tomorrow : words.yesterday)(clock(timeMs));
      return dated(timeMs);
    },
  };
}
