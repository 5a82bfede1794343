import type { Cancel } from "../../core/clock.ts";
import type { Fault } from "../../core/fault.ts";
import { faultText } from "../../core/fault.ts";
import { MINUTE_MS, SECOND_MS } from "../../core/time.ts";
import { turnIfSlow } from "../../runtime/in-turns.ts";
import { type Kept, openArchive, type Quantity } from "./archive.ts";
import type { FeedSetup } from "./feed.ts";
import type { Reading } from "./payload.ts";

export interface Catch {
  readings: readonly Reading[];
  /** When the source says that it wrote them. */
  saidAtMs?: number;
  /** What is wrong now, also if nothing was asked this time. */
  fault: Fault | null;
}

/** One way to get at a source's series. It is pulled often, and decides by itself when to ask Home Assistant. */
export interface Tap {
  /** Pulled whenever one of these changes. */
  entityIds: readonly string[];
  pull(kept: Kept): Promise<Catch>;
}

export interface Source {
  /** The document that keeps its series. */
  name: string;
  /** Stays the same as long as the series means the same. */
  key: string;
  quantity: Quantity;
  /** Where two give the same slot, the later wins. */
  taps: readonly Tap[];
}

export interface Followed {
  kept(): Kept;
  fault(): Fault | null;
  settled(): boolean;
  stop(): void;
}

export const PULL_EVERY_MS = 5 * MINUTE_MS;

/** Keeps one source's series up to date. Whatever goes wrong, what is kept stays as it was. */
export function follow(source: Source, setup: FeedSetup, onChange: () => void): Followed {
  const { link, clock, log } = setup;
  const archive = openArchive(source, setup);
  const entityIds = source.taps.flatMap((tap) => tap.entityIds);
  const unheard = new Set(entityIds);
  let fault: Fault | null = null;
  let settled = false;
  let stopped = false;
  let pulling: "no" | "yes" | "again" = "no";
  let cancelTimer: Cancel = () => {};

  async function pullAll(): Promise<void> {
    const before = archive.kept();
    const beganMs = clock.elapsedMs();
    const catches = await Promise.all(source.taps.map((tap) => tap.pull(before)));
    await turnIfSlow(clock, beganMs);
    if (stopped) return;
    const dated = catches.flatMap(({ saidAtMs }) => saidAtMs ?? []);
    archive.add(
      catches.flatMap(({ readings }) => readings),
      dated.length > 0 ? Math.max(...dated) : null,
    );
    const found = catches.find((caught) => caught.fault)?.fault ?? null;
    const faultChanged = found?.cause !== fault?.cause;
    if (found && faultChanged) log.warn(faultText(found));
    const changed = faultChanged || !settled || archive.kept() !== before;
    fault = found;
    settled = true;
    if (changed) onChange();
  }

  function pull(): void {
    if (stopped || unheard.size > 0 || !link.connected()) return;
    if (pulling !== "no") {
      pulling = "again";
      return;
    }
    pulling = "yes";
    pullAll()
      .catch((err: unknown) => log.error({ err }, `The source of ${source.name} could not be read.`))
      .finally(() => {
        const again = pulling === "again";
        pulling = "no";
        if (again) pull();
      });
  }

  function pullOnTheBeat(): void {
    cancelTimer = clock.after(PULL_EVERY_MS - (clock.nowMs() % PULL_EVERY_MS) + SECOND_MS, pullOnTheBeat);
    pull();
  }

  function heard(entityId: string): void {
    unheard.delete(entityId);
    pull();
  }

  const stopWatching = entityIds.length > 0 ? link.watch(entityIds, heard) : link.onConnectionChange(pull);
  pullOnTheBeat();

  return {
    kept: archive.kept,
    fault: () => fault,
    settled: () => settled,
    stop() {
      stopped = true;
      stopWatching();
      cancelTimer();
      archive.save();
    },
  };
}
