import { localTime } from "../local-time.ts";
import { DAY_MS } from "../time.ts";

/** A price that applies at certain times of the local clock. */
export interface Band {
  /** As the owner typed it. */
  text: string;
  /** 1 is January. */
  months: readonly number[];
  /** 1 is Monday. A band that passes midnight covers the early and the late hours of each of these days. */
  weekdays: readonly number[];
  fromMinute: number;
  /** At or before `fromMinute`, the band passes midnight. */
  untilMinute: number;
  pricePerKwh: number;
}

export interface Moment {
  month: number;
  weekday: number;
  minuteOfDay: number;
}

export const DAY_MINUTES = 24 * 60;

function covers(band: Band, { month, weekday, minuteOfDay }: Moment): boolean {
  const started = minuteOfDay >= band.fromMinute;
  const running = minuteOfDay < band.untilMinute;
  const inHours = band.fromMinute < band.untilMinute ? started && running : started || running;
  return inHours && band.weekdays.includes(weekday) && band.months.includes(month);
}

function extent({ months, weekdays, fromMinute, untilMinute }: Band): number {
  const minutes = (untilMinute - fromMinute + DAY_MINUTES) % DAY_MINUTES || DAY_MINUTES;
  return months.length * weekdays.length * minutes;
}

/** The price of the narrowest band that covers an instant. */
export function bandPriceAt(bands: readonly Band[], timeMs: number, timeZone: string): number | null {
  if (bands.length === 0) return null;
  const { day, weekday, minuteOfDay } = localTime(timeMs, timeZone);
  const moment = { month: new Date(day * DAY_MS).getUTCMonth() + 1, weekday, minuteOfDay };
  let narrowest: Band | null = null;
  for (const band of bands) {
    if (covers(band, moment) && (!narrowest || extent(band) < extent(narrowest))) narrowest = band;
  }
  return narrowest?.pricePerKwh ?? null;
}

/** Every moment of the year at which one of these bands may begin or end. */
function turningPoints(bands: readonly Band[]): Moment[] {
  const edges = bands.flatMap((band) => [band.fromMinute, band.untilMinute % DAY_MINUTES]);
  const minutes = [...new Set([0, ...edges])].sort((one, other) => one - other);
  return Array.from({ length: 12 * 7 }).flatMap((_, index) =>
    minutes.map((minuteOfDay) => ({ month: Math.floor(index / 7) + 1, weekday: (index % 7) + 1, minuteOfDay })),
  );
}

export function firstUncovered(bands: readonly Band[]): Moment | null {
  return turningPoints(bands).find((moment) => !bands.some((band) => covers(band, moment))) ?? null;
}

function clash(one: Band, other: Band): boolean {
  if (one.pricePerKwh === other.pricePerKwh) return false;
  const points = turningPoints([one, other]);
  const inside = (inner: Band, outer: Band) => points.every((at) => !covers(inner, at) || covers(outer, at));
  return points.some((at) => covers(one, at) && covers(other, at)) && inside(one, other) === inside(other, one);
}

/** Two bands that give one moment two prices, where neither is an exception that lies wholly inside the other. */
export function firstClash(bands: readonly Band[]): [Band, Band] | null {
  for (const [index, one] of bands.entries()) {
    const other = bands.slice(index + 1).find((later) => clash(one, later));
    if (other) return [one, other];
  }
  return null;
}
