export function clamp(value: number, lowest: number, highest: number): number {
  return Math.max(lowest, Math.min(highest, value));
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function sumOf<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}

/** Rounds for display. Unknown stays unknown, and -0 becomes 0. */
export function round(value: number, decimals?: number): number;
export function round(value: number | null, decimals?: number): number | null;
export function round(value: number | null, decimals = 0): number | null {
  if (value === null) return null;
  const scale = 10 ** decimals;
  return Math.round(value * scale) / scale + 0;
}
