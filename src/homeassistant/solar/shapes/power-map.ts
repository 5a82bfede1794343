import { toWattHours } from "../../../core/time.ts";
import { isTimeMap, pointsOfMap } from "../../sources/rows.ts";
import { neighbours, type SolarShape } from "./periods.ts";

/** A map from time to the power at that instant, for sources that give nothing better. */
export const powerMap: SolarShape = {
  name: "watts by time",
  read({ fields: { watts }, timeZone }) {
    if (!isTimeMap(watts)) return null;
    const rows = neighbours(pointsOfMap(watts, timeZone)).flatMap(([from, to]) => {
      if (from.value === null || to.value === null) return [];
      const value = toWattHours((from.value + to.value) / 2, to.startMs - from.startMs);
      return [{ startMs: from.startMs, endMs: to.startMs, value }];
    });
    return { rows };
  },
};
