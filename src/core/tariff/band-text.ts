import { clockOfMinute } from "../local-time.ts";
import { type Band, DAY_MINUTES, type Moment } from "./bands.ts";
import { parsePriceUnit } from "./price-unit.ts";

/** Each with its English name first. A word may be cut short. */
const WEEKDAYS = [
  ["monday", "montag"],
  ["tuesday", "dienstag"],
  ["wednesday", "mittwoch"],
  ["thursday", "donnerstag"],
  ["friday", "freitag"],
  ["saturday", "samstag"],
  ["sunday", "sonntag"],
];
const MONTHS = [
  ["january", "januar"],
  ["february", "februar"],
  ["march", "märz"],
  ["april"],
  ["may", "mai"],
  ["june", "juni"],
  ["july", "juli"],
  ["august"],
  ["september"],
  ["october", "oktober"],
  ["november"],
  ["december", "dezember"],
];
const DAY_SETS: readonly [RegExp, string][] = [
  [/\b(?:weekdays?|workdays?)\b/g, "mon-fri"],
  [/\b(?:weekends?|wochenende)\b/g, "sat-sun"],
  [/\b(?:daily|every ?day|all days|täglich)\b/g, "mon-sun"],
];

export const BAND_STEP_MINUTES = 5;
/** Wide, since a kWh costs thousands in some currencies. */
export const HIGHEST_PRICE = 100_000;

const CLOCK = String.raw`(\d{1,2})(?:[:.](\d\d)(?::00)?)? ?(am|pm|h|uhr)?`;
const LINE = new RegExp(
  String.raw`^([^\d]*?)[ :,;]*(?:${CLOCK} ?- ?${CLOCK}(?:[:,]?[ =]+|; ?))?[= ]*(\p{Sc})? ?([+-]?(?:\d+(?:[.,]\d+)?|\.\d+)) ?(\D*)$`,
  "u",
);

function numberOf(word: string, names: readonly string[][]): number | null {
  const index = names.findIndex((spellings) => spellings.some((name) => word.length >= 2 && name.startsWith(word)));
  const tooShort = names === MONTHS && word.length < 3;
  return index < 0 || tooShort ? null : index + 1;
}

/** "fri-mon" wraps around, as "nov-feb" does. */
function rangeOf(token: string, names: readonly string[][]): number[] | null {
  const [from, until = from, ...rest] = token.split("-").map((word) => numberOf(word, names));
  if (!from || !until || rest.length > 0) return null;
  const length = ((until - from + names.length) % names.length) + 1;
  return Array.from({ length }, (_, index) => ((from - 1 + index) % names.length) + 1);
}

function calendarOf(words: string): Pick<Band, "months" | "weekdays"> | string {
  const spelledOut = DAY_SETS.reduce((text, [pattern, days]) => text.replace(pattern, days), words);
  const tokens = spelledOut
    .replace(/\./g, "")
    .replace(/ ?- ?/g, "-")
    .split(/[ ,;+&/]+/)
    .filter(Boolean);
  const unknown = tokens.find((token) => !rangeOf(token, WEEKDAYS) && !rangeOf(token, MONTHS));
  if (unknown) return `"${unknown}" is no weekday or month`;
  const chosen = (names: readonly string[][]) => {
    const named = new Set(tokens.flatMap((token) => rangeOf(token, names) ?? []));
    return names.map((_, index) => index + 1).filter((number) => named.size === 0 || named.has(number));
  };
  return { months: chosen(MONTHS), weekdays: chosen(WEEKDAYS) };
}

function minuteOf([hourText, minuteText = "0", suffix]: readonly (string | undefined)[]): number | null {
  const twelveHour = suffix === "am" || suffix === "pm";
  const hour = twelveHour ? (Number(hourText) % 12) + (suffix === "pm" ? 12 : 0) : Number(hourText);
  const minute = hour * 60 + Number(minuteText);
  return Number(minuteText) > 59 || minute > DAY_MINUTES || (twelveHour && Number(hourText) > 12) ? null : minute;
}

function hoursOf(clocks: readonly (string | undefined)[]): Pick<Band, "fromMinute" | "untilMinute"> | string {
  if (clocks[0] === undefined) return { fromMinute: 0, untilMinute: DAY_MINUTES };
  if ([clocks[2], clocks[5]].filter((suffix) => suffix?.endsWith("m")).length === 1) return "both times need am or pm";
  const from = minuteOf(clocks.slice(0, 3));
  const typedUntil = minuteOf(clocks.slice(3));
  if (from === null || typedUntil === null) return "it names a time that no clock shows";
  // Price sheets often end a band at 21:59.
  const untilMinute = typedUntil % 15 === 14 ? typedUntil + 1 : typedUntil;
  if (from % BAND_STEP_MINUTES || untilMinute % BAND_STEP_MINUTES) return "times go in steps of five minutes";
  return { fromMinute: from % DAY_MINUTES, untilMinute };
}

function priceOf(amount: string, coin: string): number | string {
  const price = Number(amount.replace(",", "."));
  if (Math.abs(price) > HIGHEST_PRICE) return "its price is too high";
  if (coin === "" || coin === "/kwh") return price;
  const unit = parsePriceUnit(/\/| per /.test(coin) ? coin : `${coin}/kwh`);
  return unit?.perKwh === 1 ? price / (unit.minor ? 100 : 1) : `"${coin}" is no price per kWh`;
}

/** "mon-fri 7:00-22:00 0,32". Days, months and hours may each be left out. A string says what is wrong. */
export function parseBand(text: string): Band | string {
  const tidied = text
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/[–—−]| to | bis /g, "-")
    .trim();
  const [, words, ...parts] = LINE.exec(tidied) ?? [];
  if (words === undefined) return "it is not days, hours and then a price";
  const [amount = "", coin = ""] = parts.slice(7);
  const calendar = calendarOf(words);
  if (typeof calendar === "string") return calendar;
  const hours = hoursOf(parts.slice(0, 6));
  if (typeof hours === "string") return hours;
  const pricePerKwh = priceOf(amount, coin);
  return typeof pricePerKwh === "string" ? pricePerKwh : { text, ...calendar, ...hours, pricePerKwh };
}

/** "Saturday 07:00 in January" */
export function describeMoment({ month, weekday, minuteOfDay }: Moment): string {
  const name = (names: readonly string[][], number: number) =>
    names[number - 1]?.[0]?.replace(/^./, (initial) => initial.toUpperCase());
  return `${name(WEEKDAYS, weekday)} ${clockOfMinute(minuteOfDay)} in ${name(MONTHS, month)}`;
}
