import type { Cancel, Clock } from "../../core/clock.ts";
import { SECOND_MS } from "../../core/time.ts";
import type { Driver } from "./driver.ts";
import { isForced } from "./turns.ts";

const HEAD_START_MS = SECOND_MS;
const LAST_WAIT_MS = 3 * SECOND_MS;

async function release(driver: Driver): Promise<void> {
  driver.release();
  await driver.job();
  driver.advance();
  await driver.job();
}

async function atMost(limitMs: number, work: Promise<unknown>, clock: Clock): Promise<void> {
  let cancel: Cancel = () => {};
  await Promise.race([work, new Promise<void>((resolve) => (cancel = clock.after(limitMs, resolve)))]);
  cancel();
}

/** Forced commands end first. What is not read back in time stays on record, for the guard and the next start. */
export async function releaseAll(drivers: readonly Driver[], clock: Clock): Promise<void> {
  const forced = drivers.filter((driver) => [driver.stance().claimed, driver.stance().wanted].some(isForced));
  const first = Promise.all(forced.map(release));
  await atMost(HEAD_START_MS, first, clock);
  const rest = drivers.filter((driver) => !forced.includes(driver)).map(release);
  await atMost(LAST_WAIT_MS, Promise.all([first, ...rest]), clock);
}
