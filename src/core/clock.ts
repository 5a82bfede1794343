/** Undoes a subscription or a timer. Calling it twice is harmless. */
export type Cancel = () => void;

/** Injected everywhere, so that a test can run a week in seconds. */
export interface Clock {
  /** Epoch milliseconds. May jump either way on a board with no clock battery. */
  nowMs(): number;
  /** Milliseconds that never jump: for time-outs, back-off and rates. */
  elapsedMs(): number;
  after(delayMs: number, run: () => void): Cancel;
}

export function every(clock: Clock, intervalMs: number, run: () => void): Cancel {
  let cancel = clock.after(intervalMs, function tick() {
    cancel = clock.after(intervalMs, tick);
    run();
  });
  return () => cancel();
}
