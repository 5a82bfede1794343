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

/** The trades of one slot, from the most charging to the most discharging. Reused, so only `count` are in force. */
export interface Trades {
  items: readonly Trade[];
  count: number;
}

/**
 * What each further Wh in the battery is worth in one future, held exactly: a step function from level 0 up.
 * Piece `i` ends at `topsWh[i]`.
 */
export interface Curve {
  valuesPerKwh: number[];
  topsWh: number[];
  count: number;
}

/** Narrower pieces are rounding. */
const SLIVER_WH = 1e-6;

export function flatCurve(valuePerKwh: number, spanWh: number): Curve {
  return { valuesPerKwh: [valuePerKwh], topsWh: [spanWh], count: 1 };
}

/**
 * Writes the curve of one slot earlier into `earlier`. A Wh more then either ends the slot in the battery, shifted by
 * what was traded, or changes a trade by as much. So each trade slides in at its level, and both ends are cut off.
 */
export function stepBack(later: Curve, { items, count }: Trades, spanWh: number, earlier: Curve): void {
  const { valuesPerKwh, topsWh } = earlier;
  let shiftWh = 0;
  for (let index = 0; index < count; index++) {
    const trade = items[index];
    if (trade?.charges) shiftWh -= trade.lengthWh;
  }
  let traded = 0;
  let read = 0;
  let written = 0;
  let levelWh = 0;
  let lastTopWh = 0;
  let lastValue = Number.NaN;
  let nextLevelWh = count > 0 ? (items[0]?.levelWh ?? 0) : Infinity;
  while (lastTopWh < spanWh - SLIVER_WH) {
    let value: number;
    if (nextLevelWh <= levelWh || read === later.count) {
      const trade = items[traded++];
      if (!trade || traded > count) break;
      value = trade.pricePerKwh;
      shiftWh += trade.lengthWh;
      nextLevelWh = traded < count ? (items[traded]?.levelWh ?? 0) : Infinity;
    } else {
      value = later.valuesPerKwh[read] ?? 0;
      levelWh = later.topsWh[read] ?? 0;
      if (nextLevelWh < levelWh) levelWh = nextLevelWh;
      else read++;
    }
    if (levelWh + shiftWh <= lastTopWh + SLIVER_WH) continue;
    lastTopWh = levelWh + shiftWh;
    if (value !== lastValue) valuesPerKwh[written++] = value;
    topsWh[written - 1] = lastTopWh;
    lastValue = value;
  }
  topsWh[written - 1] = spanWh;
  earlier.count = written;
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

export function ownLevel(curve: Curve, price: number, charges: boolean): number {
  let best = 0,
    bestWh = 0,
    gain = 0,
    at = 0;
  for (let i = 0; i < curve.count; i++) {
    const top = curve.topsWh[i] ?? 0;
    gain += ((curve.valuesPerKwh[i] ?? 0) - price) * (top - at);
    at = top;
    if (gain > best + (charges ? 1e-9 : -1e-9)) {
      best = gain;
      bestWh = top;
    }
  }
  return bestWh;
}
