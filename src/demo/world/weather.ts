import { clamp } from "../../core/numbers.ts";
import { chanceOf } from "./chance.ts";
import type { Moment } from "./moment.ts";

export const LATITUDE = 48;

const RADIANS = Math.PI / 180;
const AXIAL_TILT = 23.44;
const ROOF_TILT = 30;
const ROOF_PEAK_W = 7500;
/** Between the noon of winter time and that of summer time. */
const SOLAR_NOON_HOUR = 12.7;

export interface Weather {
  solarW(moment: Moment): number;
  /** Knows the day's weather only roughly, nothing of single clouds, and leans to optimism. */
  forecastW(moment: Moment): number;
  /** The day's, 0 to 1. */
  clearness(moment: Moment): number;
  /** 0 to 1. */
  wind(moment: Moment): number;
}

function sineOfElevation({ hour, summer }: Moment, latitude: number): number {
  const declination = AXIAL_TILT * summer * RADIANS;
  const hourAngle = (hour - SOLAR_NOON_HOUR) * 15 * RADIANS;
  const atNoon = Math.cos(latitude * RADIANS) * Math.cos(declination);
  return Math.sin(latitude * RADIANS) * Math.sin(declination) + atNoon * Math.cos(hourAngle);
}

/** What a south-facing roof yields under a sky of this clearness. */
function roofW(moment: Moment, clearness: number): number {
  const height = sineOfElevation(moment, LATITUDE);
  if (height <= 0) return 0;
  const direct = Math.max(0, sineOfElevation(moment, LATITUDE - ROOF_TILT)) * Math.exp(-0.14 / height);
  return ROOF_PEAK_W * (0.9 * direct * clamp(clearness, 0, 1) ** 1.5 + 0.16 * height);
}

export function createWeather(seed: number): Weather {
  const fronts = chanceOf(seed, "fronts");
  const clouds = chanceOf(seed, "clouds");
  const errors = chanceOf(seed, "forecast errors");
  const winds = chanceOf(seed, "wind");
  const inDays = ({ day, hour }: Moment) => day + hour / 24;
  const clearness = (moment: Moment) => clamp(1.2 * fronts.drift(inDays(moment) / 1.3) + 0.1 * moment.summer, 0, 1);
  return {
    clearness,
    wind: (moment) => winds.drift(inDays(moment) / 1.7),
    solarW(moment) {
      const sky = clearness(moment);
      const patchiness = 2 * sky * (1 - sky);
      return roofW(moment, sky + patchiness * (clouds.drift(inDays(moment) * 48) - 0.5));
    },
    forecastW: (moment) => 1.06 * roofW(moment, clearness(moment) + 0.4 * (errors.drift(inDays(moment) * 1.5) - 0.5)),
  };
}
