import { clamp } from "../numbers.ts";
import { DAY_MS } from "../time.ts";

/** With `MOST_EXCESS` on top, a year has six commands a day. */
const COMMANDS_PER_DAY = 5.7;
const MOST_EXCESS = 100;
/** What quiet months can save up for a busy season. */
const MOST_SAVED = 200;
/** Commands come in bunches, so this many over the allowance cost nothing more. */
const BUNCH = 6;
/** So many beyond those double the price of a command. */
const DOUBLING = 30;

/** Counts commands against the allowance that has come in since. Negative is saved up. The count starts at 0. */
export function excessAfter(excessCommands: number, elapsedMs: number, changed: boolean): number {
  const allowed = (COMMANDS_PER_DAY * Math.max(0, elapsedMs)) / DAY_MS;
  return clamp(excessCommands + Number(changed) - allowed, -MOST_SAVED, MOST_EXCESS);
}

/**
 * What a new command costs on top of its usual price, as a multiple of that. It rises gently at first, so that a busy
 * season can borrow from the next, and then steeply.
 */
export function surchargeFor(excessCommands: number): number {
  return 2 ** ((Math.max(0, excessCommands - BUNCH) / DOUBLING) ** 2) - 1;
}
