import { setImmediate } from "node:timers/promises";

/** Runs long work to its end, and lets the event loop have a turn wherever it yields. */
export async function inTurns<Result>(work: Generator<unknown, Result>, signal?: AbortSignal): Promise<Result> {
  for (;;) {
    signal?.throwIfAborted();
    const next = work.next();
    if (next.done) return next.value;
    await setImmediate();
  }
}
