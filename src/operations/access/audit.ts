import type { Cancel, Clock } from "../../core/clock.ts";
import { HOUR_MS, SECOND_MS } from "../../core/time.ts";
import type { Log } from "../../runtime/log.ts";
import { messageOf } from "../../runtime/owner-error.ts";
import type { CallRow, CallStore } from "../../store/calls.ts";

const AUDIT_DELAY_MS = 10 * SECOND_MS;
const BATCH_ROWS = 200;
const MAX_WAITING_ROWS = 2000;
const MAX_REMEMBERED_POLLS = 1000;

/** Calls that changed nothing are written in batches: that spares the card, and a full disk stops no read. */
export interface Audit {
  note(row: CallRow): void;
  /** An open dashboard asks the same things all day. Each leaves one row an hour, or it would crowd out the trail. */
  notePoll(row: CallRow): void;
  /** Writes what waits. Never throws. */
  flush(): void;
  stop(): void;
}

export function createAudit({ calls, clock, log }: { calls: CallStore; clock: Clock; log: Log }): Audit {
  const polls = new Set<string>();
  let pollsSinceMs = clock.elapsedMs();
  let waiting: CallRow[] = [];
  let cancelFlush: Cancel | null = null;
  let failing = false;

  function cancelTimer(): void {
    cancelFlush?.();
    cancelFlush = null;
  }

  function flush(): void {
    cancelTimer();
    if (waiting.length === 0) return;
    try {
      calls.add(waiting);
      waiting = [];
      failing = false;
    } catch (error) {
      if (!failing) log.warn(`The audit trail cannot be written (${messageOf(error)}). Free some space on the disk.`);
      failing = true;
      cancelFlush = clock.after(AUDIT_DELAY_MS, flush);
    }
  }

  function note(row: CallRow): void {
    if (waiting.push(row) > MAX_WAITING_ROWS) waiting.shift();
    if (waiting.length >= BATCH_ROWS && !failing) flush();
    else cancelFlush ??= clock.after(AUDIT_DELAY_MS, flush);
  }

  return {
    note,
    notePoll(row) {
      if (clock.elapsedMs() - pollsSinceMs >= HOUR_MS || polls.size >= MAX_REMEMBERED_POLLS) {
        polls.clear();
        pollsSinceMs = clock.elapsedMs();
      }
      const poll = `${row.callerId} ${row.tool} ${row.argumentsHash.toString("base64")}`;
      if (!polls.has(poll)) note(row);
      polls.add(poll);
    },
    flush,
    stop() {
      flush();
      cancelTimer();
    },
  };
}
