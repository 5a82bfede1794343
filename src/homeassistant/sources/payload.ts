import type { Interval } from "../../core/series.ts";

export type Fields = Readonly<Record<string, unknown>>;

/** An entity's attributes, or the reply to an action or a command. */
export interface Payload {
  fields: Fields;
  timeZone: string;
  /** When it was written. This dates a list that has no timestamps. */
  writtenAtMs: number;
}

/** What a source says, in order of time and without overlaps. Empty where it has published nothing yet. */
export interface Reading {
  shape: string;
  rows: readonly Interval[];
  /** A solar forecast's p10 and p90. */
  low?: readonly Interval[];
  high?: readonly Interval[];
  /** The rows have no dates of their own, and go by when the payload was written. */
  undated?: boolean;
  /** How many rows had no time or value that could be read. */
  skipped?: number;
}

/** One way in which sources lay out a series. */
export interface Shape<Result> {
  name: string;
  /** `null` if the payload has another shape. Throws an `OwnerError` if it has this one and cannot be read. */
  read(payload: Payload): Result | null;
}

export function firstShape<Result>(shapes: readonly Shape<Result>[], payload: Payload) {
  for (const { name, read } of shapes) {
    const result = read(payload);
    if (result) return { shape: name, ...result };
  }
  return null;
}

/** Beyond any price or yield: a marker for "no value", or a fault. */
const ABSURD = 1e12;

/** A number, also as a template writes it ("0,25"). Anything else is unknown. */
export function numberIn(value: unknown): number | null {
  const isNumeral = typeof value === "string" && /^[+-]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[+-]?\d+)?$/i.test(value.trim());
  const number = isNumeral ? Number(value.replace(",", ".")) : value;
  return typeof number === "number" && Math.abs(number) < ABSURD ? number + 0 : null;
}

/** A list, also where a template has left it as JSON text. */
export function listIn(value: unknown): readonly unknown[] | null {
  if (Array.isArray(value)) return value;
  if (typeof value !== "string" || !value.trimStart().startsWith("[")) return null;
  try {
    return listIn(JSON.parse(value));
  } catch {
    return null;
  }
}

/** The first of `names` that an item has, in whatever spelling: "startsAt" is "starts_at". */
export function keyAmong(item: Fields, names: readonly string[]): { key: string; name: string } | null {
  const plain = (key: string) => key.toLowerCase().replace(/[\s_-]/g, "");
  const keys = new Map(Object.keys(item).map((key) => [plain(key), key]));
  for (const name of names) {
    const key = keys.get(plain(name));
    if (key !== undefined) return { key, name };
  }
  return null;
}
