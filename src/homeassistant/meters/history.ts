import type { Cancel, Clock } from "../../core/clock.ts";
import type { Fault } from "../../core/fault.ts";
import { MINUTE_MS, SECOND_MS, slotStart } from "../../core/time.ts";
import type { Log } from "../../runtime/log.ts";
import type { Setup } from "../detection/setup.ts";
import { type Link, LinkError } from "../link.ts";
import { emptyArchive, updateArchive } from "./archive.ts";
import { digestOf, emptyDigest } from "./digest.ts";
import { statisticIdsOf } from "./flows.ts";

/** The recorder begins on a period's rows ten seconds after its end. */
const RECORDER_LAG_MS = 40 * SECOND_MS;
const RETRY_MS = MINUTE_MS;

interface HistorySetup {
  link: Link;
  clock: Clock;
  log: Log;
  slotMs: number;
  timeZone(): string;
  onChange(): void;
}

/** Keeps the measured past up to the last finished slot. When the recorder fails, what was read before stands. */
export function createHistory({ link, clock, log, slotMs, timeZone, onChange }: HistorySetup) {
  let archive = emptyArchive();
  let digest = emptyDigest(slotMs);
  let fault: Fault | null = null;
  let settled = false;
  let cancelNext: Cancel = () => {};
  /** A refresh whose turn has passed is thrown away. */
  let turn = 0;

  function stop(): void {
    turn += 1;
    cancelNext();
  }

  function faultOf(error: unknown): Fault {
    if (!(error instanceof LinkError)) log.error({ err: error }, "The statistics could not be evaluated.");
    return {
      cause: `The recorder's statistics could not be read (${error instanceof LinkError ? error.code : "see the log"}).`,
      cure: "Check Home Assistant's log for a fault of its recorder. It is tried again by itself.",
    };
  }

  function untilNextSlotMs(): number {
    const sinceMs = clock.nowMs() - RECORDER_LAG_MS;
    return slotStart(sinceMs, slotMs) + slotMs - sinceMs;
  }

  async function refresh(setup: Setup): Promise<void> {
    stop();
    const mine = turn;
    try {
      const fresh = await updateArchive(link, archive, statisticIdsOf(setup), clock.nowMs());
      if (mine !== turn) return;
      digest = digestOf(fresh, setup, timeZone(), slotMs);
      archive = fresh;
      fault = null;
    } catch (error) {
      // The set-up is handed over again after each reconnection.
      if (mine !== turn || (error instanceof LinkError && error.code === "disconnected")) return;
      fault = faultOf(error);
    }
    settled = true;
    cancelNext = clock.after(fault ? RETRY_MS : untilNextSlotMs(), () => void refresh(setup));
    onChange();
  }

  return {
    configure: (setup: Setup) => void refresh(setup),
    stop,
    digest: () => digest,
    fault: () => fault,
    settled: () => settled,
  };
}
