import type { Cancel, Clock } from "../../core/clock.ts";
import type { SourceHealth } from "../../core/health.ts";
import type { Options } from "../../options/schema.ts";
import type { Log } from "../../runtime/log.ts";
import type { Documents } from "../../store/documents.ts";
import type { Inventory } from "../inventory.ts";
import type { Link } from "../link.ts";

export interface FeedSetup {
  link: Link;
  clock: Clock;
  log: Log;
  documents: Documents;
  options: Options;
}

/** One input, for the set-up page. */
export interface DetectedSource extends Pick<SourceHealth, "id" | "origin" | "source"> {
  /** The option that decides it. */
  option: string;
  /** Entities that the option would accept. */
  candidates: readonly string[];
}

export interface Feed<Readings> {
  /** Finds the sources and follows them. A source that stays the same is not disturbed. */
  configure(inventory: Inventory): void;
  /** From memory, and the same object until something changes. */
  read(): Readings;
  health(): SourceHealth[];
  detected(): DetectedSource[];
  /** Each source has answered or failed once. */
  settled(): boolean;
  onChange(listener: () => void): Cancel;
  stop(): void;
}

export function timeZoneOf(link: Link): string {
  return link.config()?.timeZone ?? "UTC";
}

export function sameItems(one: readonly unknown[], other: readonly unknown[]): boolean {
  return one.length === other.length && one.every((item, index) => item === other[index]);
}

/** Computes again only when one of the `inputs` is another than last time. */
export function latest<Result>(inputs: () => readonly unknown[], compute: () => Result): () => Result {
  let last: { inputs: readonly unknown[]; result: Result } | null = null;
  return () => {
    const now = inputs();
    if (!last || !sameItems(last.inputs, now)) {
      last = { inputs: now, result: compute() };
    }
    return last.result;
  };
}
