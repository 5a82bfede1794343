import type { Fault } from "../../core/fault.ts";
import type { SourceHealth } from "../../core/health.ts";

/** One setting: what it is, and how that is known. */
export interface Finding<Value> {
  /** The option that overrides it, such as `inverters[0].soc_entity`. */
  option: string;
  value: Value | null;
  origin: SourceHealth["origin"];
  /** Where the value was found, in words. */
  source: string | null;
  /** What the owner is asked to choose from, where `value` is `null`. */
  candidates: readonly string[];
}

export type Sign = 1 | -1;

/** Sensors whose sum is a power. */
export interface PowerFinding extends Finding<readonly string[]> {
  /** Brings the sum to our convention. `null` while only the statistics can tell. */
  sign: Sign | null;
  /** The option that sets the sign, with its two values, ours first. */
  signOption: { name: string; values: readonly [string, string]; set: boolean } | null;
}

const MAX_CANDIDATES = 12;
const MAX_NAMED_CANDIDATES = 5;

export function fromOption<Value>(option: string, value: Value | undefined): Finding<Value> | null {
  return value === undefined ? null : { option, value, origin: "option", source: option, candidates: [] };
}

export function detected<Value>(
  option: string,
  value: Value | null | undefined,
  source: string,
): Finding<Value> | null {
  return value === null || value === undefined ? null : { option, value, origin: "detected", source, candidates: [] };
}

export function notFound<Value>(option: string, candidates: readonly string[] = []): Finding<Value> {
  return {
    option,
    value: null,
    origin: "none",
    source: null,
    candidates: candidates.toSorted().slice(0, MAX_CANDIDATES),
  };
}

export function sole<Item>(items: readonly Item[]): Item | null {
  return items.length === 1 ? (items[0] ?? null) : null;
}

export function unlessEmpty<Item>(items: readonly Item[] | undefined): readonly Item[] | undefined {
  return items?.length ? items : undefined;
}

/** `what` is a noun phrase, such as "the grid's power". */
export function question({ option, candidates }: Finding<unknown>, what: string): Fault {
  const named = candidates.slice(0, MAX_NAMED_CANDIDATES).join(", ");
  const more = candidates.length > MAX_NAMED_CANDIDATES ? " and others" : "";
  return {
    cause: `It is not clear which entity gives ${what}: it could be ${named}${more}.`,
    cure: `Set the option ${option} to the right one.`,
  };
}
