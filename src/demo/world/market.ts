import { round } from "../../core/numbers.ts";
import { chanceOf } from "./chance.ts";
import { around, type Moment } from "./moment.ts";
import type { Weather } from "./weather.ts";

/** The price of a quarter of an hour as billed, per kWh: dear at breakfast and supper, cheap in sun and wind. */
export function createMarket(seed: number, weather: Weather): (moment: Moment) => number {
  const tightness = chanceOf(seed, "tightness");
  const jitter = chanceOf(seed, "price jitter");
  return (moment) => {
    const { day, hour, weekend, summer } = moment;
    const peaks = 0.09 * around(moment, 7.75, 1.6) + 0.17 * around(moment, 18.75 + summer, 2);
    const demand = peaks * (0.8 + 0.7 * tightness.draw(day)) * (weekend ? 0.8 : 1) - 0.08 * around(moment, 3, 2.4);
    const sun = weather.clearness(moment) ** 2 * (0.12 + 0.09 * summer) * (weekend ? 1.5 : 1) * around(moment, 13, 2.6);
    const wind = weather.wind(moment);
    const storm = Math.max(0, wind - 0.85) * around(moment, 3, 3);
    const noise = 0.016 * (jitter.draw(Math.round((day * 24 + hour) * 4)) - 0.5);
    return round(0.3 - 0.02 * summer + demand - sun - 0.09 * wind - 1.4 * storm + noise, 4);
  };
}
