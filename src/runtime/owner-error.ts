import type { Fault } from "../core/readings.ts";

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
