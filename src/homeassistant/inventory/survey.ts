import * as z from "zod";
import { type Cancel, type Clock, every } from "../../core/clock.ts";
import type { Fault } from "../../core/fault.ts";
import { HOUR_MS, MINUTE_MS, SECOND_MS } from "../../core/time.ts";
import { turnIfSlow } from "../../runtime/in-turns.ts";
import type { Log } from "../../runtime/log.ts";
import type { Inventory } from "../inventory.ts";
import { type Link, LinkError } from "../link.ts";
import { loadEnergySetup, loadInventory, mayMatter } from "./load.ts";

/** An integration registers its entities in a burst, and their states follow. */
const DEBOUNCE_MS = 3 * SECOND_MS;
/** A look costs a large house about a second of a small board's time, so looks in a row come ever more slowly. */
const PAUSES_MS = [0, 5 * SECOND_MS, 15 * SECOND_MS, MINUTE_MS, 5 * MINUTE_MS];
const CALM_AFTER_MS = 10 * MINUTE_MS;
/** An entity without a registry entry appears with no event that we could afford to listen for. */
const WHILE_MISSING_MS = [5 * SECOND_MS, 15 * SECOND_MS, MINUTE_MS, 5 * MINUTE_MS, 15 * MINUTE_MS, HOUR_MS];
/** Saving the Energy dashboard fires no event either, but asking for it is cheap. */
const ENERGY_POLL_MS = MINUTE_MS;

const registryEvent = z.object({ entity_id: z.string(), changes: z.record(z.string(), z.unknown()).optional() });
const TELLING_CHANGES = ["entity_id", "disabled_by", "device_id", "config_entry_id"];

function matters(data: unknown): boolean {
  const event = registryEvent.safeParse(data).data;
  if (!event) return true;
  const { entity_id, changes } = event;
  return mayMatter(entity_id) && (!changes || TELLING_CHANGES.some((key) => key in changes));
}

interface SurveySetup {
  link: Link;
  clock: Clock;
  log: Log;
  /** Yields between its steps. */
  use(inventory: Inventory): Iterable<void>;
  somethingMissing(): boolean;
  onFault(): void;
}

/** Decides when to take a fresh inventory. It keeps none. */
export function createSurvey({ link, clock, log, use, somethingMissing, onFault }: SurveySetup) {
  let cancels: Cancel[] = [];
  let cancelNext: Cancel | null = null;
  let cancelRecheck: Cancel = () => {};
  /** A look whose turn has passed is thrown away. */
  let turn = 0;
  let lastLookMs = Number.NEGATIVE_INFINITY;
  let looksInARow = 0;
  let rechecks = 0;
  let energySeen: string | null = null;
  let takenAtMs: number | null = null;
  let fault: Fault | null = null;

  function cancelLooks(): void {
    turn += 1;
    cancelNext?.();
    cancelNext = null;
    cancelRecheck();
  }

  function recheckLater(): void {
    cancelRecheck = clock.after(WHILE_MISSING_MS[rechecks++] ?? HOUR_MS, () => {
      if (fault || somethingMissing()) return void look();
      rechecks = WHILE_MISSING_MS.length;
      recheckLater();
    });
  }

  function fail(error: unknown): void {
    if (!(error instanceof LinkError)) log.error({ err: error }, "The entities could not be examined.");
    const why = error instanceof LinkError ? error.message : "The log has the details.";
    fault = { cause: `Home Assistant's entities could not be listed. ${why}`, cure: "It is tried again by itself." };
    onFault();
  }

  async function look(): Promise<void> {
    cancelLooks();
    const mine = turn;
    lastLookMs = clock.elapsedMs();
    try {
      const inventory = await loadInventory(link);
      if (mine !== turn) return;
      const loadedMs = clock.elapsedMs();
      energySeen = JSON.stringify(inventory.energy);
      takenAtMs = clock.nowMs();
      fault = null;
      for (const _step of use(inventory)) {
        await turnIfSlow(clock, loadedMs);
        if (mine !== turn) return;
      }
    } catch (error) {
      if (mine !== turn) return;
      fail(error);
    }
    recheckLater();
  }

  function lookSoon(): void {
    if (cancelNext || !link.connected()) return;
    const sinceLastMs = clock.elapsedMs() - lastLookMs;
    if (sinceLastMs > CALM_AFTER_MS) looksInARow = 0;
    const pauseMs = PAUSES_MS[looksInARow++] ?? Math.max(...PAUSES_MS);
    const delayMs = Math.max(DEBOUNCE_MS, pauseMs - sinceLastMs);
    cancelNext = clock.after(delayMs, look);
  }

  async function pollEnergy(): Promise<void> {
    const energy = await loadEnergySetup(link).then(JSON.stringify, () => energySeen);
    if (energySeen !== null && energy !== energySeen && cancels.length > 0) lookSoon();
  }

  function followConnection(connected: boolean): void {
    rechecks = 0;
    if (connected) void look();
    else cancelLooks();
  }

  return {
    start() {
      cancels = [
        link.onConnectionChange(followConnection),
        link.onEvent("entity_registry_updated", (data) => matters(data) && lookSoon()),
        every(clock, ENERGY_POLL_MS, pollEnergy),
      ];
      followConnection(link.connected());
    },
    stop() {
      for (const cancel of cancels.splice(0)) cancel();
      cancelLooks();
    },
    takenAtMs: () => takenAtMs,
    fault: () => fault,
  };
}
