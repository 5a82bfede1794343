import type { Decision, JournalEntry } from "../core/decision.ts";
import type { Fault } from "../core/fault.ts";
import type { SourceHealth } from "../core/health.ts";
import { healthRow, verdictOn } from "../core/health.ts";
import { sameCommand } from "../core/modes.ts";
import { MINUTE_MS } from "../core/time.ts";
import type { Log } from "../runtime/log.ts";
import type { DecisionStore } from "../store/decisions.ts";

/** A row is extended at most this often, to spare the SD card. */
const EXTEND_EVERY_MS = 2.5 * MINUTE_MS;
/** After a longer silence we were not running, and no row may claim that time. */
export const LONGEST_SILENCE_MS = 10 * MINUTE_MS;
const MAX_UNSAVED = 200;

const UNWRITABLE: Fault = {
  cause: "Decisions cannot be written to the database; the log has the details.",
  cure: `Free some disk space. The last ${MAX_UNSAVED} are kept in memory, and written then.`,
};

export interface StandingEntry extends JournalEntry {
  /** Earlier than `decidedAtMs` where only the power or the reason has changed since. */
  modeSinceMs: number;
}

export interface Journal {
  /** Returns the entry that now stands, with `decision`'s fresh figures. A failing disk does not make it throw. */
  record(decision: Decision, nowMs: number): StandingEntry;
  health(): SourceHealth[];
}

function sameChoice(one: Decision, other: Decision): boolean {
  const outline = ({ inverters }: Decision) =>
    inverters.map(({ id, command, reason }) => [id, command.mode, reason]).join();
  return sameCommand(one.command, other.command) && one.reason === other.reason && outline(one) === outline(other);
}

/** `pending` is a moment inside a decision, not a decision of its own. */
function sameDelivery(stored: Decision["delivery"], fresh: Decision["delivery"]): boolean {
  return stored === fresh || (stored !== "advised" && fresh !== "advised" && [stored, fresh].includes("pending"));
}

export function createJournal(store: DecisionStore, log: Log): Journal {
  let last: JournalEntry | undefined;
  let modeSinceMs: number | null = null;
  let failing = false;
  const unsaved: JournalEntry[] = [];

  function save(amended?: JournalEntry): void {
    try {
      if (amended && unsaved.length === 0) store.amendLast(amended.confirmedAtMs, amended.decision);
      for (; unsaved[0]; unsaved.shift()) store.add(unsaved[0]);
      failing = false;
    } catch (error) {
      if (!failing) log.error({ err: error }, "The journal cannot be written. Planning goes on.");
      failing = true;
    }
  }

  function extend(entry: JournalEntry, decision: Decision, nowMs: number): void {
    const delivered = entry.decision.delivery === "pending" && decision.delivery !== "pending";
    if (!delivered && nowMs - entry.confirmedAtMs < EXTEND_EVERY_MS) return;
    // A row keeps its first figures and sentence, so that it reads the same when asked about tomorrow.
    if (delivered) entry.decision = decision;
    entry.confirmedAtMs = nowMs;
    save(entry);
  }

  return {
    record(decision, nowMs) {
      last ??= store.newestFirst(1, 0)[0];
      modeSinceMs ??= store.modeSinceMs(LONGEST_SILENCE_MS);
      const unbroken = last && nowMs >= last.confirmedAtMs && nowMs - last.confirmedAtMs <= LONGEST_SILENCE_MS;
      if (
        last &&
        unbroken &&
        sameChoice(last.decision, decision) &&
        sameDelivery(last.decision.delivery, decision.delivery)
      ) {
        extend(last, decision, nowMs);
      } else {
        const modeChanged = last !== undefined && last.decision.command.mode !== decision.command.mode;
        if (modeChanged || !unbroken) modeSinceMs = nowMs;
        last = { decidedAtMs: nowMs, confirmedAtMs: nowMs, modeChanged, decision };
        if (unsaved.push(last) > MAX_UNSAVED) unsaved.shift();
        save();
        log.info(`${decision.command.mode} (${decision.reason}): ${decision.sentence}`);
      }
      return { ...last, confirmedAtMs: nowMs, decision, modeSinceMs: modeSinceMs ?? last.decidedAtMs };
    },
    health: () => [
      healthRow("journal", verdictOn(failing ? UNWRITABLE : null), {
        origin: "default",
        updatedAtMs: last?.confirmedAtMs ?? null,
      }),
    ],
  };
}
