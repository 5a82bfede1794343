import type { Fault } from "../core/fault.ts";

/** A mistake that the owner can mend. It is shown as one message, without a stack, and holds no secret. */
export class OwnerError extends Error {
  readonly fault: Fault;

  constructor(cause: string, cure: string) {
    super(`${cause} ${cure}`);
    this.fault = { cause, cure };
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

const MOST_QUOTED = 60;

/** Someone else's text in a message: short, and with nothing in it that a terminal would obey. */
export function quoted(value: unknown): string {
  const text = typeof value === "object" && value !== null ? "a list or group" : String(value);
  return `"${text.slice(0, MOST_QUOTED).replace(/\p{C}/gu, "?")}${text.length > MOST_QUOTED ? "…" : ""}"`;
}
