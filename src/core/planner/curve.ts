/** A stretch of battery flow that has one price, such as "buy up to 600 Wh" or "cover 90 Wh of the house". */
export interface Trade {
  /** As stored energy. */
  lengthWh: number;
  /** What a stored kWh costs, or earns. */
  pricePerKwh: number;
  charges: boolean;
  /** The battery charges up to this level, or discharges down to it. */
  levelWh: number;
}

/**
 * What each further Wh in the battery is worth in one future: a step function from level 0 up.
 * Piece `i` ends at `topsWh[i]`.
 */
export interface Curve {
  valuesPerKwh: number[];
  topsWh: number[];
  count: number;
}

export interface Frame {
  spanWh: number;
  /** Neighbouring pieces become one where their difference in value, times their joint length, is within this. */
  grain: number;
}

/** Narrower pieces are rounding. */
const SLIVER_WH = 1e-6;

export function flatCurve(valuePerKwh: number, spanWh: number): Curve {
  return { valuesPerKwh: [valuePerKwh], topsWh: [spanWh], count: 1 };
}

/** Extends a curve up to `topWh`, as far as that lies inside the battery. */
function append(curve: Curve, valuePerKwh: number, topWh: number, { spanWh, grain }: Frame): void {
  const { valuesPerKwh, topsWh, count } = curve;
  const insideWh = topWh < spanWh ? topWh : spanWh;
  const lengthWh = insideWh - (count > 0 ? (topsWh[count - 1] ?? 0) : 0);
  if (lengthWh <= SLIVER_WH) return;
  if (count > 0) {
    const lastValue = valuesPerKwh[count - 1] ?? 0;
    const jointWh = insideWh - (count > 1 ? (topsWh[count - 2] ?? 0) : 0);
    if (Math.abs(valuePerKwh - lastValue) * jointWh <= grain) {
      valuesPerKwh[count - 1] = lastValue + ((valuePerKwh - lastValue) * lengthWh) / jointWh;
      topsWh[count - 1] = insideWh;
      return;
    }
  }
  valuesPerKwh[count] = valuePerKwh;
  topsWh[count] = insideWh;
  curve.count = count + 1;
}

/**
 * Writes the curve of one stage earlier into `earlier`. One more Wh then either ends the stage in the battery, shifted
 * by what was traded, or changes a trade by as much. So each of the first `count` trades slides in at its level, and
 * both ends are cut off.
 */
export function stepBack(later: Curve, trades: readonly Trade[], count: number, frame: Frame, earlier: Curve): void {
  const { valuesPerKwh, topsWh, count: pieces } = later;
  let shiftWh = 0;
  for (let index = 0; index < count; index++) {
    const trade = trades[index];
    if (trade?.charges) shiftWh -= trade.lengthWh;
  }
  earlier.count = 0;
  let piece = 0;
  let levelWh = 0;
  for (let index = 0; index <= count; index++) {
    const trade = index < count ? trades[index] : undefined;
    levelWh = trade ? Math.max(levelWh, trade.levelWh) : frame.spanWh;
    for (; piece < pieces && (topsWh[piece] ?? 0) <= levelWh; piece++) {
      append(earlier, valuesPerKwh[piece] ?? 0, (topsWh[piece] ?? 0) + shiftWh, frame);
    }
    if (piece < pieces) append(earlier, valuesPerKwh[piece] ?? 0, levelWh + shiftWh, frame);
    if (!trade) break;
    shiftWh += trade.lengthWh;
    append(earlier, trade.pricePerKwh, levelWh + shiftWh, frame);
  }
}

/** Makes every Wh below `levelWh` worth `bonusPerKwh` more. */
export function raisedBelow(curve: Curve, levelWh: number, bonusPerKwh: number): Curve {
  const pieces = curve.topsWh.slice(0, curve.count).flatMap((topWh, index) => {
    const value = curve.valuesPerKwh[index] ?? 0;
    const raised = { value: value + bonusPerKwh, topWh: Math.min(topWh, levelWh) };
    if (topWh <= levelWh) return [raised];
    return (curve.topsWh[index - 1] ?? 0) < levelWh ? [raised, { value, topWh }] : [{ value, topWh }];
  });
  return {
    valuesPerKwh: pieces.map(({ value }) => value),
    topsWh: pieces.map(({ topWh }) => topWh),
    count: pieces.length,
  };
}
