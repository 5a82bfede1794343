import { atLocalTime, localClock, localDate, localTime } from "../local-time.ts";
import { HOUR_MS, MINUTE_MS } from "../time.ts";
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
  /** "from 22:00 to 02:00 tomorrow", "tomorrow from 02:00 to 04:00" */
  span(startMs: number, endMs: number): string;
}

/** Less money than this would be spoken as zero. */
export const HALF_A_CENT = 0.005;

/** Sentences on one topic. Every language must have each that English has. */
export function phrasebook<Phrases>(
  tables: { en: (say: Speech) => Phrases } & Record<Language, (say: Speech) => NoInfer<Phrases>>,
): (say: Speech) => Phrases {
  return (say) => tables[say.language](say);
}

interface Words {
  perKwh: string;
  percent: string;
  midnight: string;
  /** By days from today. */
  nearDays: Record<number, string>;
  months: readonly string[];
  onDate(dayOfMonth: number, monthAndYear: string): string;
  afterClockChange: string;
  span(from: string, to: string): string;
}

const WORDS: Record<Language, Words> = {
  en: {
    perKwh: "per kWh",
    percent: "%",
    midnight: "midnight",
    nearDays: { [-1]: "yesterday", 1: "tomorrow" },
    months: "January February March April May June July August September October November December".split(" "),
    onDate: (dayOfMonth, monthAndYear) => `on ${dayOfMonth} ${monthAndYear}`,
    afterClockChange: "after the clock change",
    span: (from, to) => `from ${from} to ${to}`,
  },
  de: {
    perKwh: "pro kWh",
    percent: " %",
    midnight: "Mitternacht",
    nearDays: { [-1]: "gestern", 1: "morgen" },
    months: "Januar Februar März April Mai Juni Juli August September Oktober November Dezember".split(" "),
    onDate: (dayOfMonth, monthAndYear) => `am ${dayOfMonth}. ${monthAndYear}`,
    afterClockChange: "nach der Zeitumstellung",
    span: (from, to) => `von ${from} bis ${to}`,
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

function spokenTimes(
  words: Words,
  timeZone: string,
  nowMs: number,
): Pick<Speech, "clock" | "time" | "fixedTime" | "span"> {
  const daysAhead = (timeMs: number) => localTime(timeMs, timeZone).day - localTime(nowMs, timeZone).day;

  function clock(timeMs: number): string {
    const { day, minuteOfDay } = localTime(timeMs, timeZone);
    const repeated = timeMs - atLocalTime(day, minuteOfDay, timeZone) >= MINUTE_MS;
    return `${localClock(timeMs, timeZone)}${repeated ? ` ${words.afterClockChange}` : ""}`;
  }

  function onDate(timeMs: number): string {
    const [year = "", month, dayOfMonth] = localDate(timeMs, timeZone).split("-");
    const thisYear = localDate(nowMs, timeZone).startsWith(year);
    return words.onDate(Number(dayOfMonth), `${words.months[Number(month) - 1]}${thisYear ? "" : ` ${year}`}`);
  }

  const dayName = (timeMs: number) => words.nearDays[daysAhead(timeMs)] ?? onDate(timeMs);

  function time(timeMs: number): string {
    if (daysAhead(timeMs) === 0) return clock(timeMs);
    return daysAhead(timeMs) === 1 && clock(timeMs) === "00:00"
      ? words.midnight
      : `${clock(timeMs)} ${dayName(timeMs)}`;
  }

  return {
    clock,
    time,
    fixedTime: (timeMs) =>
      Math.abs(timeMs - nowMs) < UNMISTAKABLE_MS ? clock(timeMs) : `${clock(timeMs)} ${onDate(timeMs)}`,
    span: (startMs, endMs) =>
      daysAhead(startMs) !== 0 && daysAhead(startMs) === daysAhead(endMs)
        ? `${dayName(startMs)} ${words.span(clock(startMs), clock(endMs))}`
        : words.span(time(startMs), time(endMs)),
  };
}

export function speech({ language, currency, timeZone }: Locale, nowMs: number): Speech {
  const words = WORDS[language];
  const number = (value: number, maxDecimals = 0) => format(value, language, maxDecimals);
  const scaled = (value: number, unit: string) =>
    Math.abs(value) < 999.5 ? `${number(value)} ${unit}` : `${number(value / 1000, 1)} k${unit}`;
  return {
    language,
    number,
    money: (amount) => format(amount, language, 2, currency),
    price: (perKwh) => `${format(perKwh, language, 3, currency)} ${words.perKwh}`,
    energy: (energyWh) => scaled(energyWh, "Wh"),
    power: (powerW) => scaled(powerW, "W"),
    percent: (value) => `${number(value)}${words.percent}`,
    list: (items) => new Intl.ListFormat(language).format(items),
    ...spokenTimes(words, timeZone, nowMs),
  };
}
