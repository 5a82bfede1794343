import { localClock, localStamp } from "../../core/local-time.ts";
import { round } from "../../core/numbers.ts";
import type { Reading } from "../../homeassistant/sources/payload.ts";

function utc(timeMs: number): string {
  return new Date(timeMs).toISOString().replace(".000Z", "Z");
}

export function asJson({ rows }: Reading): string {
  const items = rows.map(({ startMs, endMs, value }) =>
    JSON.stringify({ start: utc(startMs), end: utc(endMs), value }),
  );
  return items.length === 0 ? "[]\n" : `[\n  ${items.join(",\n  ")}\n]\n`;
}

/** On the local clock, with each gap shown as one. */
export function asTable({ shape, rows, low = [], high = [] }: Reading, unit: string, timeZone: string): string {
  const span = (startMs: number, endMs: number) => `${localStamp(startMs, timeZone)}-${localClock(endMs, timeZone)}`;
  const [lows, highs] = [low, high].map((layer) => new Map(layer.map((row) => [row.startMs, round(row.value)])));
  const lines = rows.flatMap(({ startMs, endMs, value }, index) => {
    const previousEndMs = rows[index - 1]?.endMs ?? startMs;
    const range = lows?.has(startMs) ? `  (p10 ${lows.get(startMs)}, p90 ${highs?.get(startMs) ?? "unknown"})` : "";
    const line = `${span(startMs, endMs)}  ${String(value).padStart(10)}${range}`;
    return previousEndMs < startMs ? [`${span(previousEndMs, startMs)}  ${"no value".padStart(10)}`, line] : [line];
  });
  const heading = `Read as: ${shape}. ${rows.length} rows, in ${unit}, at ${timeZone} time.`;
  return `${[heading, ...lines].join("\n")}\n`;
}
