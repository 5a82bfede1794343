import { HOLD } from "../../../src/core/modes.ts";
import { HOUR_MS, MINUTE_MS, slotStart } from "../../../src/core/time.ts";
import { manualClock } from "../../support/manual-clock.ts";
import { startTestHome } from "../../support/simulated-home.ts";

export const LOAD_W = 1500;
export const SUN_W = 400;
export const SUN_HOURS = 4;
export const PRICES = { now: 0.25, dear: 0.6, cheapest: 0.1 };
export const LEVELS = { garage: 45, cellar: 30 };

/**
 * A home whose right answers are plain at any time of day: a steady load, a little sun, two idle batteries, six dear
 * hours that begin in three, and a cheap hour after them. Prices are always published that far.
 */
export async function dearEvening() {
  const slotMs = slotStart(Date.now(), 15 * MINUTE_MS);
  const [dearMs, dearEndMs, cheapestMs] = [slotMs + 3 * HOUR_MS, slotMs + 9 * HOUR_MS, slotMs + 10 * HOUR_MS];
  const sunW = (timeMs: number) => {
    const hour = new Date(timeMs).getUTCHours();
    return hour >= 10 && hour < 10 + SUN_HOURS ? SUN_W : 0;
  };
  function importPrice(timeMs: number): number {
    if (timeMs >= dearMs && timeMs < dearEndMs) return PRICES.dear;
    return timeMs >= cheapestMs && timeMs < cheapestMs + HOUR_MS ? PRICES.cheapest : PRICES.now;
  }
  const world = { loadW: () => LOAD_W, carW: () => 0, solarW: sunW, solarForecastW: sunW, importPrice };
  const home = await startTestHome({ clock: manualClock(Date.now()), world });
  await home.stop();
  for (const [id, level] of Object.entries(LEVELS)) {
    home.setLevel(id, level);
    home.commandByHand(id, HOLD);
  }
  const options = {
    inverters: home.options.inverters.map(({ profile, script, readback_entity, ...readings }) => readings),
    // Below the level, so that holding is the only way to have energy for the dear hours.
    planner: { grid_charge_ceiling_percent: 25 },
  };
  return { home, options, dearMs, cheapestMs };
}
