import { demandWattsOf, type LiveReadings, measure } from "../../core/pooled-readings.ts";

/** Above zero, since sun that is cut back to a feed-in limit of 0 shows only as a meter at rest. */
const COVERED_W = 50;
/** A cloud or a kettle should not cost two writes. */
const MINUTES_TO_TURN = 5;

function sunCoversHouse(live: LiveReadings): boolean {
  return (demandWattsOf(measure(live)) ?? Number.POSITIVE_INFINITY) < COVERED_W;
}

/** Whether the sun has been covering the house. Sampled once a minute. */
export function watchSurplus() {
  let lasting = false;
  let minutesAgainst = 0;
  return {
    sample(live: LiveReadings): void {
      minutesAgainst = sunCoversHouse(live) === lasting ? 0 : minutesAgainst + 1;
      if (minutesAgainst >= MINUTES_TO_TURN) [lasting, minutesAgainst] = [!lasting, 0];
    },
    /** `strict` ends it with the first reading in which the house needs power. */
    lasts(live: LiveReadings, strict: boolean): boolean {
      if (lasting && strict && !sunCoversHouse(live)) [lasting, minutesAgainst] = [false, 0];
      return lasting;
    },
  };
}
