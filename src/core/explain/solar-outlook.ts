import { startOfLocalDay } from "../local-time.ts";
import { sumOf } from "../numbers.ts";
import { DAY_MS } from "../time.ts";
import { NEGLIGIBLE_WH, type PlannedSlot } from "./grounds.ts";

export interface SolarOutlook {
  restOfTodayWh: number;
  tomorrowWh: number;
  /** Sun that is sold or clipped on the day of the present or next surplus. */
  spareWh: number;
  /** The next slot with surplus that follows one without. */
  nextSurplus: { atMs: number; socPercent: number } | null;
  /** Within 24 hours. */
  lowest: { atMs: number; socPercent: number };
}

function hasSurplus(slot: PlannedSlot): boolean {
  return slot.solarWh - slot.loadWh > NEGLIGIBLE_WH;
}

export function solarOutlookOf(
  now: PlannedSlot,
  slots: readonly PlannedSlot[],
  slotMs: number,
  timeZone: string,
): SolarOutlook {
  // The first slot has partly passed.
  const remaining = (slot: PlannedSlot, energyWh: number) => (energyWh * (slot.endMs - slot.startMs)) / slotMs;
  const onDay = (timeMs: number, plusDays: number) => {
    const [fromMs, untilMs] = [
      startOfLocalDay(timeMs, timeZone, plusDays),
      startOfLocalDay(timeMs, timeZone, plusDays + 1),
    ];
    return slots.filter((slot) => slot.startMs >= fromMs && slot.startMs < untilMs);
  };
  const sunWh = (day: readonly PlannedSlot[]) => sumOf(day, (slot) => remaining(slot, slot.solarWh));
  const spareWh = (slot: PlannedSlot) =>
    Math.max(0, remaining(slot, slot.solarWh - slot.loadWh) - Math.max(0, slot.batteryWh));
  const firstSurplus = slots.find(hasSurplus);
  const rising = slots.find((slot, index) => hasSurplus(slot) && !hasSurplus(slots[index - 1] ?? slot));
  const lowest = slots
    .filter((slot) => slot.startMs < now.startMs + DAY_MS)
    .reduce(
      (low, slot) => (slot.socEndPercent < low.socPercent ? { atMs: slot.endMs, socPercent: slot.socEndPercent } : low),
      { atMs: now.startMs, socPercent: now.socStartPercent },
    );
  return {
    restOfTodayWh: sunWh(onDay(now.startMs, 0)),
    tomorrowWh: sunWh(onDay(now.startMs, 1)),
    spareWh: firstSurplus ? sumOf(onDay(firstSurplus.startMs, 0), spareWh) : 0,
    nextSurplus: rising ? { atMs: rising.startMs, socPercent: rising.socStartPercent } : null,
    lowest,
  };
}
