import type { Cancel, Clock } from "../core/clock.ts";

/** Waits for `work`, but no longer than `limitMs`. The work goes on. */
export async function atMost(limitMs: number, work: Promise<unknown>, clock: Clock): Promise<void> {
  let cancel: Cancel = () => {};
  await Promise.race([work, new Promise<void>((resolve) => (cancel = clock.after(limitMs, resolve)))]);
  cancel();
}
