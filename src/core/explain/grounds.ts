import { limitWh } from "../battery.ts";
import type { Grounds, Reason } from "../decision.ts";
import type { Forecast, ForecastSlot } from "../forecast/types.ts";
import type { HouseRules } from "../house.ts";
import type { Plan, PlanSlot } from "../planner/types.ts";
import { DAY_MS } from "../time.ts";

/** A slot of a plan, with the forecast that it was planned on. */
export type PlannedSlot = PlanSlot & Omit<ForecastSlot, "startMs" | "endMs">;

/** Less than this in a slot is rounding, not charging or discharging. */
export const NEGLIGIBLE_WH = 1;

/** The slots of a plan that have not ended by `nowMs`. */
export function slotsAhead(plan: Plan, forecast: Forecast, nowMs: number): PlannedSlot[] {
  return plan.slots.flatMap((slot, index) => {
    const expected = forecast.slots[index];
    // Spreading two objects into one is ten times slower.
    return expected && slot.endMs > nowMs ? [Object.assign({}, expected, slot)] : [];
  });
}

function selfConsumptionReason(slot: PlannedSlot): Reason {
  if (slot.batteryWh > 0) return "storing_surplus";
  if (slot.batteryWh < 0) return "covering_house";
  if (slot.solarWh > slot.loadWh) return slot.limit === "battery_full" ? "battery_full" : "storing_surplus";
  if (slot.limit === "backup_reserve") return "backup_reserve";
  return slot.limit === "battery_empty" ? "battery_empty" : "covering_house";
}

/** A day this much brighter than expected is among the plan's futures. */
const BRIGHT_DAY = 1.5;

function limitedChargeReason(slot: PlannedSlot, later: readonly PlannedSlot[], { feedInLimitW }: HouseRules): Reason {
  if (slot.limit === "not_full_before") return "not_full_before";
  if (slot.solarWh <= slot.loadWh) return selfConsumptionReason(slot);
  const wantsRoom = ({ startMs, endMs, solarWh, loadWh, exportPrice }: PlannedSlot) =>
    startMs < slot.startMs + DAY_MS &&
    solarWh > loadWh &&
    (exportPrice < slot.exportPrice || BRIGHT_DAY * solarWh - loadWh > limitWh(feedInLimitW, endMs - startMs));
  // Otherwise the battery needs no more, or will get it cheaper from the grid.
  return later.some(wantsRoom) ? "room_for_sun" : "selling_dear";
}

export function reasonOf(slot: PlannedSlot, later: readonly PlannedSlot[], rules: HouseRules): Reason {
  if (slot.forGoal) return "charge_goal";
  switch (slot.command.mode) {
    case "self_consumption":
      return selfConsumptionReason(slot);
    case "hold":
      if (slot.limit === "backup_reserve") return "backup_reserve";
      return slot.importPrice < 0 ? "negative_price" : "saving_for_later";
    case "grid_charge":
      if (slot.limit === "backup_reserve") return "backup_reserve";
      return slot.importPrice < 0 ? "negative_price" : "charging_for_later";
    case "limit_charge":
      return limitedChargeReason(slot, later, rules);
    case "export":
      return "selling_dear";
  }
}

/** What a kWh that leaves the battery in this slot earns. */
function earningPerKwh(slot: PlannedSlot): number {
  return slot.command.mode === "export" && slot.gridWh < 0 ? slot.exportPrice : slot.importPrice;
}

function cheaperSlotBefore(useMs: number, now: PlannedSlot, later: readonly PlannedSlot[]): Grounds["cheaperSlot"] {
  const [cheapest] = later
    .filter((slot) => slot.startMs < useMs && slot.importPrice < now.importPrice)
    .sort((one, other) => one.importPrice - other.importPrice);
  return cheapest?.limit ? { atMs: cheapest.startMs, pricePerKwh: cheapest.importPrice, limit: cheapest.limit } : null;
}

/** Why `now` has its command. `alternatives` are known only for the slot in which the plan was made. */
export function groundsOf(
  now: PlannedSlot,
  later: readonly PlannedSlot[],
  alternatives: Plan["alternatives"] = [],
): Grounds {
  const { mode } = now.command;
  // Stored surplus forgoes the export price; everything else is weighed against buying.
  const costNow = mode !== "grid_charge" && now.solarWh > now.loadWh ? now.exportPrice : now.importPrice;
  const use = later.find((slot) => slot.batteryWh < -NEGLIGIBLE_WH && earningPerKwh(slot) > costNow);
  return {
    importPrice: now.importPrice,
    exportPrice: now.exportPrice,
    storedValuePerKwh: now.storedValuePerKwh,
    nextUse: use ? { atMs: use.startMs, pricePerKwh: earningPerKwh(use) } : null,
    limit: now.limit,
    cheaperSlot: use && mode === "grid_charge" ? cheaperSlotBefore(use.startMs, now, later) : null,
    nextBest: alternatives[0] ?? null,
  };
}

/** When the plan next leaves the mode of `now`. */
export function nextChangeMs(now: PlannedSlot, later: readonly PlannedSlot[]): number | null {
  return later.find((slot) => slot.command.mode !== now.command.mode)?.startMs ?? null;
}
