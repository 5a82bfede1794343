import type { Sign } from "../detection/finding.ts";
import type { Column } from "./table.ts";

/** How one column of energies relates to another that should be the same. */
export interface Agreement {
  sign: Sign;
  /** One is about a thousand times the other: a unit is wrong. */
  wrongScale: boolean;
}

/** Recent enough to notice a sensor that was mended, and counted in active hours so that an idle week changes nothing. */
const MOST_HOURS = 72;
const FEWEST_HOURS = 8;
const ACTIVE_WH = 100;
const LEAST_CORRELATION = 0.7;
/** Halfway, in ratio, between right and wrong by a thousand. */
const MOST_RATIO = 30;

/** `null` where there is too little to go by, or the two do not move together. */
export function agreementOf(tested: Column, reference: Column): Agreement | null {
  let [hours, product, testedSquares, referenceSquares] = [0, 0, 0, 0];
  for (let index = reference.length - 1; index >= 0 && hours < MOST_HOURS; index -= 1) {
    const [one, other] = [tested[index] ?? null, reference[index] ?? null];
    if (one === null || other === null || Math.abs(other) < ACTIVE_WH) continue;
    hours += 1;
    product += one * other;
    testedSquares += one * one;
    referenceSquares += other * other;
  }
  const correlation = product / Math.sqrt(testedSquares * referenceSquares);
  if (hours < FEWEST_HOURS || !(Math.abs(correlation) >= LEAST_CORRELATION)) return null;
  const ratio = Math.sqrt(testedSquares / referenceSquares);
  return { sign: correlation > 0 ? 1 : -1, wrongScale: ratio > MOST_RATIO || ratio < 1 / MOST_RATIO };
}

/** The Wh that each hour added to a battery, judged from the mean levels of the hours on either side. */
export function storedChanges(levels: Column, capacityWh: number): Column {
  return levels.map((_, index) => {
    const [before, after] = [levels[index - 1] ?? null, levels[index + 1] ?? null];
    return before === null || after === null ? null : ((after - before) / 2 / 100) * capacityWh;
  });
}
