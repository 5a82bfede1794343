import type { Clock } from "../../core/clock.ts";
import type { Fault } from "../../core/fault.ts";
import type { Mode } from "../../core/modes.ts";
import { HOUR_MS, MINUTE_MS, SECOND_MS } from "../../core/time.ts";

const COMMAND_TRIES = 5;
const FIRST_COMMAND_DELAY_MS = 30 * SECOND_MS;
const REST_MS = 6 * HOUR_MS;
const FIRST_RELEASE_DELAY_MS = 5 * SECOND_MS;
const LONGEST_RELEASE_DELAY_MS = 30 * MINUTE_MS;

/** A command is given up for some hours. Letting go never is. */
function delayMs(mode: Mode, failures: number): number {
  const growth = 2 ** (failures - 1);
  if (mode === "self_consumption") return Math.min(FIRST_RELEASE_DELAY_MS * growth, LONGEST_RELEASE_DELAY_MS);
  return failures < COMMAND_TRIES ? FIRST_COMMAND_DELAY_MS * growth : REST_MS;
}

/** Failed writes, by mode: a new power does not earn a failing mode new tries. */
export function createBackOff(clock: Clock) {
  const backOff = new Map<Mode, { failures: number; retryAtMs: number; fault: Fault }>();
  return {
    add(mode: Mode, fault: Fault): void {
      const failures = (backOff.get(mode)?.failures ?? 0) + 1;
      backOff.set(mode, { failures, retryAtMs: clock.elapsedMs() + delayMs(mode, failures), fault });
    },
    failures: (mode: Mode): number => backOff.get(mode)?.failures ?? 0,
    fault: (mode: Mode): Fault | null => backOff.get(mode)?.fault ?? null,
    waitMs: (mode: Mode): number => Math.max(0, (backOff.get(mode)?.retryAtMs ?? 0) - clock.elapsedMs()),
    /** Allows the next try at once. */
    hasten(mode: Mode): void {
      const entry = backOff.get(mode);
      if (entry) entry.retryAtMs = 0;
    },
    forget: (mode: Mode): void => void backOff.delete(mode),
  };
}
