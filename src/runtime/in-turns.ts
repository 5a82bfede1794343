import { setImmediate } from "node:timers/promises";
import type { Clock } from "../core/clock.ts";

const SLOW_MS = 5;

/** Runs long work to its end, and lets the event loop have a turn wherever it yields. */
export async function inTurns<Result>(work: Generator<unknown, Result>, signal?: AbortSignal): Promise<Result> {
  for (;;) {
    signal?.throwIfAborted();
    const next = work.next();
    if (next.done) return next.value;
    await setImmediate();
  }
}

/** Lets the event loop have a turn, unless the work since `beganMs` of elapsed time was quick. */
export async function turnIfSlow(clock: Clock, beganMs: number): Promise<void> {
  if (clock.elapsedMs() - beganMs <= SLOW_MS) return;
  // After a socket's callback, the first still falls in the same turn.
  await setImmediate();
  await setImmediate();
}
