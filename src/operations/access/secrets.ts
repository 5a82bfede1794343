import { createHash, randomBytes } from "node:crypto";
import { isMapping } from "../../core/plain-data.ts";

/** The prefix lets the log, and a scanner of leaked secrets, know a key when they see one. */
export const KEY_PATTERN = /^bce_[\w-]{43}$/;

export function newKey(): string {
  return `bce_${randomBytes(32).toString("base64url")}`;
}

/** A key is 256 random bits, so a slow hash would protect it no better. */
export function sha256(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (!isMapping(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}

/** The same for the same arguments, in whatever order they came. */
export function hashOfArguments(given: unknown): Buffer {
  return sha256(JSON.stringify(given, withSortedKeys));
}
