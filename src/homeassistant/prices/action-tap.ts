import * as z from "zod";
import type { Fault } from "../../core/fault.ts";
import { faultSchema } from "../../core/fault.ts";
import { atLocalTime, localDate, localTime } from "../../core/local-time.ts";
import { type Series, seriesOf, valueAt } from "../../core/series.ts";
import { MINUTE_MS } from "../../core/time.ts";
import { openMemory } from "../../store/memory.ts";
import { QUARTER_MS } from "../sources/archive.ts";
import { ask, pollingTap } from "../sources/ask.ts";
import type { FeedSetup } from "../sources/feed.ts";
import { type Catch, PULL_EVERY_MS, type Tap } from "../sources/follow.ts";
import type { Fields, Reading } from "../sources/payload.ts";
import type { PriceAction } from "./actions.ts";
import { readPriceResponse } from "./read.ts";

/** The day-ahead auction's days are Central European, also in Finland and Portugal. */
const MARKET_ZONE = "Europe/Berlin";
const RETRY_MINUTES = [5, 10, 20, 40, 60];
/** Yesterday only helps to estimate, so it is not worth many calls. */
const TRIES_FOR_YESTERDAY = 2;
/** Until this hour, no prices for tomorrow is no fault. */
const OVERDUE_HOUR = 19;

const attempt = z.object({ day: z.number(), tries: z.number(), atMs: z.number(), fault: faultSchema.nullable() });
const attempts = z.object({ request: z.string(), days: z.array(attempt) });

type Attempt = z.output<typeof attempt>;

interface MarketDay {
  day: number;
  fromMs: number;
  untilMs: number;
}

function dayFields({ asks }: PriceAction, { fromMs, untilMs }: MarketDay): Fields {
  const date = localDate(fromMs, MARKET_ZONE);
  if (asks === "date") return { date };
  if (asks === "date_range") return { start: date, end: date };
  return asks === "time_range" ? { start: new Date(fromMs).toISOString(), end: new Date(untilMs).toISOString() } : {};
}

/** Today first, since a plan waits for it. */
function daysOnOffer({ asks, publishedHour }: PriceAction, nowMs: number): MarketDay[] {
  const { day: today, minuteOfDay } = localTime(nowMs, MARKET_ZONE);
  const tomorrow = minuteOfDay >= publishedHour * 60 ? [today + 1] : [];
  const yesterday = asks === "date" || asks === "date_range" ? [today - 1] : [];
  const midnightMs = (day: number) => atLocalTime(day, 0, MARKET_ZONE);
  return [today, ...tomorrow, ...yesterday].map((day) => ({
    day,
    fromMs: midnightMs(day),
    untilMs: midnightMs(day + 1),
  }));
}

function isCovered({ fromMs, untilMs }: MarketDay, kept: Series, fresh: readonly Reading[]): boolean {
  const rows = fresh.flatMap((reading) => reading.rows);
  const priceAt = (timeMs: number) =>
    valueAt(kept, timeMs) ?? rows.find((row) => row.startMs <= timeMs && timeMs < row.endMs)?.value ?? null;
  return !seriesOf(fromMs, untilMs, QUARTER_MS, priceAt).values.includes(null);
}

function isDue(last: Attempt | undefined, nowMs: number): boolean {
  if (!last || last.atMs > nowMs) return true;
  if (last.day < localTime(nowMs, MARKET_ZONE).day && last.tries >= TRIES_FOR_YESTERDAY) return false;
  return nowMs - last.atMs >= (RETRY_MINUTES[last.tries - 1] ?? Math.max(...RETRY_MINUTES)) * MINUTE_MS;
}

function faultThatMatters(open: readonly Attempt[], nowMs: number): Fault | null {
  const { day: today, minuteOfDay } = localTime(nowMs, MARKET_ZONE);
  const matters = ({ day }: Attempt) => day === today || (day > today && minuteOfDay >= OVERDUE_HOUR * 60);
  return open.find((tried) => tried.fault && matters(tried))?.fault ?? null;
}

/**
 * These actions may reach a vendor's servers. So a day is asked for only while it is incomplete, and then ever more
 * rarely. The attempts are stored under `name`, so that a restart does not begin them again.
 */
export function actionTap(request: PriceAction, name: string, setup: FeedSetup): Tap {
  const { link, clock } = setup;
  const call = (fields: Fields): Promise<Catch> =>
    ask(request.action, setup, {
      send: () =>
        link.callAction({ action: request.action, data: { ...request.data, ...fields }, returnResponse: true }),
      read: (payload) => readPriceResponse(payload, request.place),
    });
  if (request.asks === "rolling") return pollingTap(() => call({}), PULL_EVERY_MS, setup);

  const document = openMemory(name, attempts, setup);
  const signature = JSON.stringify([request.action, request.data]);
  const stored = document.read();
  let open: Attempt[] = stored?.request === signature ? stored.days : [];

  return {
    entityIds: [],
    async pull(kept) {
      const nowMs = clock.nowMs();
      const readings: Reading[] = [];
      const stillOpen: Attempt[] = [];
      for (const marketDay of daysOnOffer(request, nowMs)) {
        if (isCovered(marketDay, kept.rows, readings)) continue;
        let last = open.find(({ day }) => day === marketDay.day);
        if (isDue(last, nowMs) && link.connected()) {
          const caught = await call(dayFields(request, marketDay));
          readings.push(...caught.readings);
          if (isCovered(marketDay, kept.rows, readings)) continue;
          const tries = (last?.tries ?? 0) + 1;
          if (link.connected()) last = { day: marketDay.day, tries, atMs: nowMs, fault: caught.fault };
        }
        if (last) stillOpen.push(last);
      }
      if (JSON.stringify(stillOpen) !== JSON.stringify(open)) document.write({ request: signature, days: stillOpen });
      open = stillOpen;
      return { readings, fault: faultThatMatters(open, nowMs) };
    },
  };
}
