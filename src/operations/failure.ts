import { randomBytes } from "node:crypto";
import { textsIn } from "../core/plain-data.ts";
import type { Log } from "../runtime/log.ts";
import type { Failure } from "./envelope.ts";

/** Shorter texts are too common to strike, and too short to be a secret. */
const MIN_STRUCK_LENGTH = 4;

/** Logs an exception under a fresh reference. Its text may quote the caller's arguments, so those are struck out. */
export function logFailure(log: Log, what: string, error: unknown, given?: unknown): Failure {
  const reference = randomBytes(4).toString("hex");
  const text = (error instanceof Error && error.stack) || String(error);
  const stack = textsIn(given)
    .filter((argument) => argument.length >= MIN_STRUCK_LENGTH)
    .flatMap((argument) => [argument, JSON.stringify(argument).slice(1, -1)])
    .reduce((struck, argument) => struck.replaceAll(argument, "[argument]"), text);
  log.error({ stack }, `${what} failed (reference ${reference}).`);
  return { kind: "failure", reference };
}
