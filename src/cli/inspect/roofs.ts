import { round, sumOf } from "../../core/numbers.ts";
import type { Interval } from "../../core/series.ts";

/** Cut wherever one of the forecasts is, each row's energy being shared out by time. */
export function sumOfRoofs(forecasts: readonly (readonly Interval[])[]): Interval[] {
  const edges = [...new Set(forecasts.flat().flatMap((row) => [row.startMs, row.endMs]))].sort((a, b) => a - b);
  const indexOf = new Map(edges.map((edgeMs, index) => [edgeMs, index]));
  const parts = edges.map((): Interval[] => []);
  for (const row of forecasts.flat()) {
    for (let index = indexOf.get(row.startMs) ?? 0; edges[index] !== row.endMs; index++) parts[index]?.push(row);
  }
  return parts.flatMap((rows, index) => {
    const [startMs = 0, endMs = 0] = [edges[index], edges[index + 1]];
    const value = round(
      sumOf(rows, (row) => (row.value * (endMs - startMs)) / (row.endMs - row.startMs)),
      6,
    );
    return rows.length > 0 ? [{ startMs, endMs, value }] : [];
  });
}
