import type { Clock } from "../../core/clock.ts";
import { isForcedMode } from "../../core/modes.ts";
import { SECOND_MS } from "../../core/time.ts";
import { atMost } from "../../runtime/at-most.ts";
import type { Driver } from "./driver.ts";

/** Together 15 of the 20 seconds that a stop may take: Modbus needs a second or two for each of several writes. */
const HEAD_START_MS = 3 * SECOND_MS;
const LAST_WAIT_MS = 12 * SECOND_MS;
/** A busy Modbus line often refuses a write once. */
const TRIES = 3;

async function release(driver: Driver): Promise<void> {
  driver.release();
  await driver.job();
  for (let tries = 0; tries < TRIES; tries++) {
    driver.release();
    driver.advance();
    await driver.job();
  }
}

/** Forced commands end first. What is not read back in time stays on record, for the guard and the next start. */
export async function releaseAll(drivers: readonly Driver[], clock: Clock): Promise<void> {
  const forced = drivers.filter((driver) =>
    [driver.transition().present, driver.transition().wanted].some(isForcedMode),
  );
  const first = Promise.all(forced.map(release));
  await atMost(HEAD_START_MS, first, clock);
  const rest = drivers.filter((driver) => !forced.includes(driver)).map(release);
  await atMost(LAST_WAIT_MS, Promise.all([first, ...rest]), clock);
}
