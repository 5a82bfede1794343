import type { Clock } from "../core/clock.ts";
import { MINUTE_MS, SECOND_MS } from "../core/time.ts";
import { Rejection } from "./rejection.ts";

export const MAX_COUNTED = 1024;
const ALL_OTHERS = "";

/** Counts requests by who made them, for a minute from each one's first. Throws a 429 past the limit. */
type RateLimit = (who: string, perMinute: number, requests?: number) => void;

export function createRateLimit(clock: Clock): RateLimit {
  // In order of their start, so that those that have ended are at the front.
  const minutes = new Map<string, { endsMs: number; requests: number }>();

  return (who, perMinute, requests = 1) => {
    const nowMs = clock.elapsedMs();
    for (const [counted, { endsMs }] of minutes) {
      if (endsMs > nowMs) break;
      minutes.delete(counted);
    }
    const counted = minutes.has(who) || minutes.size < MAX_COUNTED ? who : ALL_OTHERS;
    const minute = minutes.get(counted) ?? { endsMs: nowMs + MINUTE_MS, requests: 0 };
    minutes.set(counted, minute);
    minute.requests += requests;
    if (minute.requests <= perMinute) return;
    const seconds = Math.ceil((minute.endsMs - nowMs) / SECOND_MS);
    throw new Rejection(429, `More than ${perMinute} requests in a minute. Try again in ${seconds} s.`, {
      "retry-after": String(seconds),
    });
  };
}
