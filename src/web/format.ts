import type { Session } from "./api/results.ts";

const UNKNOWN = "–";

export type Format = ReturnType<typeof createFormat>;

function orUnknown(write: (value: number) => string) {
  return (value: number | null) => (value === null ? UNKNOWN : write(value));
}

/** Times are in Home Assistant's zone, wherever the browser is, and on the 24-hour clock like the add-on's sentences. */
export function createFormat({ language, currency, time_zone: timeZone }: Session["locale"]) {
  const numbers = (options: Intl.NumberFormatOptions) =>
    new Intl.NumberFormat(language, { signDisplay: "negative", ...options }).format;
  const ofMoney = { style: "currency", currency, currencyDisplay: "narrowSymbol" } as const;
  const [whole, tenths] = [numbers({ maximumFractionDigits: 0 }), numbers({ maximumFractionDigits: 1 })];
  const percent = numbers({ style: "percent" });

  const region = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
  const times = (options: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat(region, { timeZone, hourCycle: "h23", ...options });
  const ofClock = { hour: "2-digit", minute: "2-digit" } as const;
  const ofDay = { weekday: "short", day: "numeric", month: "short" } as const;
  const fields = times({ year: "numeric", month: "2-digit", day: "2-digit", ...ofClock });
  const [day, month] = [
    times({ ...ofDay, timeZone: "UTC" }),
    times({ month: "short", year: "numeric", timeZone: "UTC" }),
  ];

  return {
    number: numbers({ maximumFractionDigits: 3 }),
    rounded: tenths,
    money: orUnknown(numbers(ofMoney)),
    price: orUnknown(numbers({ ...ofMoney, maximumFractionDigits: 3, minimumFractionDigits: 3 })),
    percent: orUnknown((value) => percent(value / 100)),
    power: orUnknown((powerW) => (Math.abs(powerW) < 999.5 ? `${whole(powerW)} W` : `${tenths(powerW / 1000)} kW`)),
    clock: times(ofClock).format,
    weekday: times({ weekday: "short" }).format,
    weekdayAndClock: times({ weekday: "short", ...ofClock }).format,
    day: times(ofDay).format,
    dayAndClock: times({ ...ofDay, ...ofClock }).format,
    /** "2026-03-01" or "2026-03", which is local already. */
    date: (date: string) => (date.length > "2026-03".length ? day : month).format(Date.parse(date)),
    /** "2026-03-01T18:00", as a date and time field holds it. */
    field(timeMs: number): string {
      const part = Object.fromEntries(fields.formatToParts(timeMs).map(({ type, value }) => [type, value]));
      return `${part.year}-${part.month}-${part.day}T${part.hour}:${part.minute}`;
    },
  };
}
