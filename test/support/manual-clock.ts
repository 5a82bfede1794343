import { setImmediate } from "node:timers/promises";

/** A clock that moves only when a test moves it. */
export function manualClock(start: number | string) {
  let elapsedMs = 0;
  let epochMs = typeof start === "string" ? Date.parse(start) : start;
  const timers = new Set<{ dueMs: number; run: () => void }>();
  const nextDue = (untilMs: number) =>
    [...timers].filter((timer) => timer.dueMs <= untilMs).sort((one, other) => one.dueMs - other.dueMs)[0];

  return {
    nowMs: () => epochMs + elapsedMs,
    elapsedMs: () => elapsedMs,
    after(delayMs: number, run: () => void) {
      const timer = { dueMs: elapsedMs + Math.max(0, delayMs), run };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    /** Fires each timer in turn. After each, `settle` lets what it started come to rest. */
    async advance(durationMs: number, settle: () => Promise<unknown> = setImmediate) {
      const untilMs = elapsedMs + durationMs;
      await settle();
      for (let timer = nextDue(untilMs); timer; timer = nextDue(untilMs)) {
        timers.delete(timer);
        elapsedMs = timer.dueMs;
        timer.run();
        await settle();
      }
      elapsedMs = untilMs;
    },
    /** Sets the wall clock, as NTP does. Timers do not notice. */
    jump(byMs: number) {
      epochMs += byMs;
    },
    pendingTimers: () => timers.size,
  };
}
