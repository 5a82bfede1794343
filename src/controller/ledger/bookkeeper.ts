import type { Cancel, Clock } from "../../core/clock.ts";
import type { Fault } from "../../core/fault.ts";
import { poolBattery, poolModes } from "../../core/fleet/pool.ts";
import type { SourceHealth } from "../../core/health.ts";
import { healthRow, verdictOn } from "../../core/health.ts";
import { SELF_CONSUMPTION } from "../../core/modes.ts";
import { RECORD_MS } from "../../core/savings/slot-record.ts";
import { inTurns } from "../../runtime/in-turns.ts";
import type { Log } from "../../runtime/log.ts";
import type { Controller } from "../controller.ts";
import type { Ledger } from "./ledger.ts";
import { type MonthReplay, monthToReplay, replayMonth } from "./month-replay.ts";
import { type Advice, type Household, settle } from "./settlement.ts";

/** Turns the ledger's slots into savings in the background, so that a read only adds up days. */
export interface Bookkeeper {
  /** Recorded slots are still being counted. */
  counting(): boolean;
  /** The end of the latest slot that is in the savings, if there is one in the last two months. */
  countedUntilMs(): number | null;
  /** Starts a replay, unless that of the same days and settings is under way or done. `null`: too little history. */
  monthReplay(): MonthReplay | null;
  health(): SourceHealth[];
  start(): void;
  stop(): void;
}

interface Parts {
  ledger: Ledger;
  controller: Pick<Controller, "outlook" | "onDecision">;
  clock: Clock;
  log: Log;
}

const COUNT_FAILED: Fault = {
  cause: "The savings cannot be counted; the log has the details. Planning goes on.",
  cure: "It is tried again at each cycle. If this lasts with disk space free, report it with the add-on's log.",
};

export function createBookkeeper({ ledger, controller, clock, log }: Parts): Bookkeeper {
  let running = new AbortController();
  let unsubscribe: Cancel | undefined;
  let counting = false;
  let failing = false;
  let advice: Advice = { previous: SELF_CONSUMPTION, excessCommands: 0 };
  let replayed: { key: string; month: MonthReplay; cancel: AbortController } | null = null;

  function household(): Household | null {
    const request = controller.outlook()?.planned?.request;
    if (!request) return null;
    const { units, rules, forecast } = request;
    return { battery: poolBattery(units).battery, rules, modes: poolModes(units), timeZone: forecast.timeZone };
  }

  function* catchUp(home: Household): Generator<void> {
    for (;;) {
      yield;
      const settlement = yield* settle(ledger.records(), home, advice, clock.nowMs());
      if (!settlement) return;
      ledger.book(settlement.levels, settlement.earned);
      advice = settlement.advice;
    }
  }

  async function count(): Promise<void> {
    const home = household();
    if (counting || !home) return;
    const { signal } = running;
    counting = true;
    try {
      await inTurns(catchUp(home), signal);
      failing = false;
    } catch (error) {
      if (!failing && !signal.aborted) log.error({ err: error }, "The savings cannot be counted. It is tried again.");
      failing = !signal.aborted;
    }
    counting = false;
  }

  return {
    counting: () => counting,

    countedUntilMs() {
      const latest = ledger.records().findLast(({ plainSocPercent }) => plainSocPercent !== null);
      return latest ? latest.startMs + RECORD_MS : null;
    },

    monthReplay() {
      const home = household();
      const month = home && monthToReplay(ledger.records(), home.timeZone, clock.nowMs());
      if (!month) return null;
      const key = JSON.stringify([home, month]);
      if (replayed?.key === key) return replayed.month;
      replayed?.cancel.abort();
      const cancel = new AbortController();
      replayed = { key, month, cancel };
      inTurns(replayMonth(month, ledger.records(), home), cancel.signal).catch((error) => {
        if (cancel.signal.aborted) return;
        log.error({ err: error }, "The last month could not be replayed.");
        replayed = null;
      });
      return month;
    },

    health: () => [healthRow("savings", verdictOn(failing ? COUNT_FAILED : null), { origin: "default" })],

    start() {
      running = new AbortController();
      unsubscribe = controller.onDecision(() => void count());
    },

    stop() {
      unsubscribe?.();
      running.abort();
      replayed?.cancel.abort();
      replayed = null;
    },
  };
}
