import { type Conditions, ceilingWh, floorWh } from "../battery.ts";
import type { ForecastSlot, Future } from "../forecast/types.ts";
import { localTime } from "../local-time.ts";
import type { Mode } from "../modes.ts";
import { HOUR_MS } from "../time.ts";
import type { Target } from "./targets.ts";
import type { PlanRequest } from "./types.ts";

/** A stretch with one command, and what is expected in it: a slot, or further ahead a few slots that are alike. */
export interface Stage extends Conditions {
  startMs: number;
  endMs: number;
  firstSlot: number;
  slotCount: number;
  /** The part of its slots that is still to come. Below 1 only for the first stage. */
  share: number;
  modes: readonly Mode[];
  /** The sun charges no further. Below the ceiling while the battery must not be full yet. */
  sunCeilingWh: number;
}

/** Up to here, each slot is a stage of its own. */
const NEAR_MS = 2 * HOUR_MS;
/** How far apart the prices in one stage may be, as a part of a typical price: so much for each hour ahead, up to a bound. */
const UNLIKE_PER_HOUR = 0.008;
const MOST_UNLIKE = 0.13;
/** The part of the usable range that stays free until the "not full before" time. */
const KEPT_FREE = 0.1;
const JUST_BEGUN = 0.97;

function allowedModes({ modes, rules }: PlanRequest): Mode[] {
  const ruledOut = (mode: Mode) =>
    (mode === "export" && !rules.allowExport) ||
    (mode === "limit_charge" && !rules.peakShaving && rules.notFullBeforeMinute === null);
  return modes.filter((mode) => !ruledOut(mode));
}

function sunCeilingWh(request: PlanRequest, startMs: number, modes: readonly Mode[]): number {
  const { notFullBeforeMinute } = request.rules;
  const early =
    notFullBeforeMinute !== null &&
    modes.includes("limit_charge") &&
    localTime(startMs, request.forecast.timeZone).minuteOfDay < notFullBeforeMinute;
  return ceilingWh(request) - (early ? KEPT_FREE * (ceilingWh(request) - floorWh(request)) : 0);
}

function stageOf(request: PlanRequest, slot: ForecastSlot, index: number, modes: readonly Mode[]): Stage {
  const { endMs, importPrice, exportPrice } = slot;
  const startMs = index === 0 ? Math.min(Math.max(request.nowMs, slot.startMs), endMs - 1) : slot.startMs;
  const share = (endMs - startMs) / (endMs - slot.startMs);
  return {
    startMs,
    endMs,
    durationMs: endMs - startMs,
    firstSlot: index,
    slotCount: 1,
    share,
    surplusWh: (slot.solarWh - slot.loadWh) * share,
    importPrice,
    exportPrice,
    modes,
    sunCeilingWh: sunCeilingWh(request, startMs, modes),
  };
}

/** One stage for each slot of the forecast. */
export function slotStages(request: PlanRequest): Stage[] {
  const allowed = allowedModes(request);
  const allowedNow = allowed.filter((mode) => request.modesNow?.includes(mode) ?? true);
  return request.forecast.slots.map((slot, index) => stageOf(request, slot, index, index === 0 ? allowedNow : allowed));
}

function absorb(stage: Stage, next: Stage): void {
  stage.endMs = next.endMs;
  stage.durationMs += next.durationMs;
  stage.slotCount++;
  stage.surplusWh += next.surplusWh;
  stage.importPrice += (next.importPrice - stage.importPrice) / stage.slotCount;
  stage.exportPrice += (next.exportPrice - stage.exportPrice) / stage.slotCount;
}

function alike(stage: Stage, next: Stage, tolerancePerKwh: number): boolean {
  return (
    Math.abs(next.importPrice - stage.importPrice) <= tolerancePerKwh &&
    Math.abs(next.exportPrice - stage.exportPrice) <= tolerancePerKwh &&
    next.sunCeilingWh === stage.sunCeilingWh
  );
}

/** Joins like slots within each hour beyond the near future. No forecast is finer there, and it saves most of the work. */
export function joined(slots: readonly Stage[], targets: readonly Target[], priceScale: number): Stage[] {
  const firstEndMs = slots[0]?.endMs ?? 0;
  const stages: Stage[] = [];
  for (const slot of slots) {
    const open = stages[stages.length - 1];
    const tolerance = priceScale * Math.min(MOST_UNLIKE, (UNLIKE_PER_HOUR * (slot.startMs - firstEndMs)) / HOUR_MS);
    const inOneHour = open && open.startMs >= firstEndMs + NEAR_MS && slot.startMs % HOUR_MS !== 0;
    if (inOneHour && alike(open, slot, tolerance) && !targets.some(({ untilMs }) => untilMs === slot.startMs))
      absorb(open, slot);
    else stages.push({ ...slot });
  }
  return stages;
}

/** Whether this is a later cycle of a slot, not its first. */
export function isUnderWay({ share }: Stage): boolean {
  return share <= JUST_BEGUN;
}

export function surplusIn({ firstSlot, slotCount, share }: Stage, { surplusWh }: Future): number {
  let totalWh = 0;
  for (let slot = firstSlot; slot < firstSlot + slotCount; slot++) totalWh += surplusWh[slot] ?? 0;
  return totalWh * share;
}
