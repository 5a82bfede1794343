import * as z from "zod";
import { round } from "../../core/numbers.ts";
import {
  emptySeries,
  type Interval,
  resample,
  type Series,
  seriesEndMs,
  seriesOf,
  valueAt,
} from "../../core/series.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS, slotStart } from "../../core/time.ts";
import { openMemory } from "../../store/memory.ts";
import { type FeedSetup, sameItems } from "./feed.ts";
import type { Reading } from "./payload.ts";
import { withoutOverlaps } from "./rows.ts";

/** The shortest slot that the planner can be set to, so that changing it loses nothing. */
export const QUARTER_MS = 15 * MINUTE_MS;
export const KEPT_PAST_MS = 35 * DAY_MS;
const KEPT_AHEAD_MS = 8 * DAY_MS;
/** Some sources change every minute, and an SD card should not. */
const SAVE_EVERY_MS = 6 * HOUR_MS;
const SAVE_AFTER_NEW_SLOTS = 12;

export type Quantity = "rate" | "amount";

const LAYERS = ["rows", "low", "high"] as const;

const series = z.object({ startMs: z.number(), slotMs: z.literal(QUARTER_MS), values: z.array(z.number().nullable()) });
const stored = z.object({
  key: z.string(),
  updatedAtMs: z.number().nullable(),
  rows: series,
  low: series,
  high: series,
});

/** All that one source has said, the newest on top. */
export type Kept = { updatedAtMs: number | null } & Record<(typeof LAYERS)[number], Series>;

export interface Archive {
  kept(): Kept;
  /** Later readings win. `saidAtMs` is null where the source does not date itself. */
  add(readings: readonly Reading[], saidAtMs: number | null): void;
  save(): void;
}

/** `top`, and `below` where that is unknown, for the days that are kept. */
function overlay(below: Series, top: Series, nowMs: number): Series {
  const parts = [below, top].filter((part) => part.values.length > 0);
  if (parts.length === 0) return below;
  const startMs = Math.max(nowMs - KEPT_PAST_MS, Math.min(...parts.map((part) => part.startMs)));
  const endMs = Math.min(nowMs + KEPT_AHEAD_MS, Math.max(...parts.map(seriesEndMs)));
  return seriesOf(startMs, endMs, QUARTER_MS, (timeMs) => valueAt(top, timeMs) ?? valueAt(below, timeMs));
}

function onQuarters(rows: readonly Interval[], quantity: Quantity, nowMs: number): Series {
  const near = rows.filter((row) => row.endMs > nowMs - KEPT_PAST_MS && row.startMs < nowMs + KEPT_AHEAD_MS);
  const { startMs, values } = resample(near, QUARTER_MS, quantity);
  return { startMs, slotMs: QUARTER_MS, values: values.map((value) => round(value, quantity === "rate" ? 9 : 3)) };
}

function countSlots(fresh: Series, old: Series, counts: (value: number, was: number | null) => boolean): number {
  const was = (index: number) => valueAt(old, fresh.startMs + index * QUARTER_MS);
  return fresh.values.filter((value, index) => value !== null && counts(value, was(index))).length;
}

/** What is stored under `name` counts only if it came from the same source, which `key` stands for. */
export function openArchive(
  { name, key, quantity }: { name: string; key: string; quantity: Quantity },
  setup: FeedSetup,
): Archive {
  const { clock } = setup;
  const document = openMemory<Kept & { key: string }>(name, stored, setup);
  const found = document.read();
  const empty = emptySeries(QUARTER_MS);
  let kept: Kept = found?.key === key ? found : { updatedAtMs: null, rows: empty, low: empty, high: empty };
  let saved = { kept, atMs: clock.elapsedMs() };
  let last: { dayMs: number; readings: readonly Reading[] } = { dayMs: 0, readings: [] };

  function save(): void {
    if (saved.kept === kept) return;
    document.write({ ...kept, key });
    saved = { kept, atMs: clock.elapsedMs() };
  }

  function add(readings: readonly Reading[], saidAtMs: number | null): void {
    const nowMs = clock.nowMs();
    const dayMs = slotStart(nowMs, DAY_MS);
    if (last.dayMs === dayMs && sameItems(last.readings, readings)) return;
    last = { dayMs, readings };
    const before = kept;
    for (const layer of LAYERS) {
      const lists = readings.map((reading) => reading[layer] ?? []);
      // Amber's running five minutes and its forecast share one quarter.
      const joined = quantity === "rate" ? [withoutOverlaps(lists.flat())] : lists;
      const parts = joined.map((rows) => onQuarters(rows, quantity, nowMs));
      const fresh = parts.reduce((below, top) => overlay(below, top, nowMs), empty);
      if (countSlots(fresh, kept[layer], (value, was) => value !== was) === 0) continue;
      kept = { ...kept, [layer]: overlay(kept[layer], fresh, nowMs), updatedAtMs: saidAtMs ?? nowMs };
    }
    if (kept === before) return;
    const grown = countSlots(kept.rows, saved.kept.rows, (_, was) => was === null) >= SAVE_AFTER_NEW_SLOTS;
    if (grown || clock.elapsedMs() - saved.atMs >= SAVE_EVERY_MS) save();
  }

  return { kept: () => kept, add, save };
}

/** From the archive's quarters to the planner's slots. */
export function onSlots(quarters: Series, slotMs: number, quantity: Quantity): Series {
  if (slotMs === quarters.slotMs) return quarters;
  const rows = quarters.values.flatMap((value, index) => {
    const startMs = quarters.startMs + index * quarters.slotMs;
    return value === null ? [] : [{ startMs, endMs: startMs + quarters.slotMs, value }];
  });
  return resample(rows, slotMs, quantity);
}
