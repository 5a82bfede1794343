import type { Cancel, Clock } from "../../core/clock.ts";
import { HOUR_MS, SECOND_MS } from "../../core/time.ts";
import type { Log } from "../../runtime/log.ts";
import { messageOf } from "../../runtime/owner-error.ts";

interface Expiring {
  /** True if more may be due. */
  expire(nowMs: number): boolean;
}

/** Removes old rows each hour. Not at the start, when a board with no clock battery may have any date. */
export function startExpiry(tables: readonly Expiring[], clock: Clock, log: Log): Cancel {
  const bootedAtMs = () => clock.nowMs() - clock.elapsedMs();
  let bootedAtBeforeMs = bootedAtMs();
  let cancel = clock.after(HOUR_MS, sweep);

  function sweep(): void {
    // A clock that has leapt ahead is believed only once the next sweep finds it still there.
    const nowMs = Math.min(bootedAtBeforeMs, bootedAtMs()) + clock.elapsedMs();
    let unfinished = false;
    try {
      unfinished = tables.map((table) => table.expire(nowMs)).includes(true);
    } catch (error) {
      log.warn(`Old audit rows could not be removed (${messageOf(error)}). Free some space on the disk.`);
    }
    if (!unfinished) bootedAtBeforeMs = bootedAtMs();
    cancel = clock.after(unfinished ? SECOND_MS : HOUR_MS, sweep);
  }

  return () => cancel();
}
