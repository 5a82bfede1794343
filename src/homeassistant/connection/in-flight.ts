import { setImmediate } from "node:timers/promises";

/** Keeps count of what waits for Home Assistant. */
export function createInFlight() {
  const pending = new Set<Promise<unknown>>();
  let begun = 0;

  return {
    track<Result>(work: Promise<Result>): Promise<Result> {
      const forget = () => pending.delete(work);
      begun += 1;
      pending.add(work);
      work.then(forget, forget);
      return work;
    },
    /** Resolves once a whole `roundTrip` has passed in which nothing else was asked. */
    async drained(roundTrip: () => Promise<unknown> | undefined): Promise<void> {
      for (;;) {
        const trip = roundTrip();
        const begunBefore = begun;
        await Promise.allSettled([trip, ...pending]);
        await setImmediate();
        if (begun === begunBefore) return;
      }
    },
  };
}
