import type { Battery, HouseRules } from "./house.ts";
import type { Command } from "./modes.ts";
import { clamp } from "./numbers.ts";
import { toWattHours } from "./time.ts";

/** A battery in its house. */
export interface Site {
  battery: Battery;
  rules: HouseRules;
}

/** What happens around the battery during one stretch of time. */
export interface Conditions {
  durationMs: number;
  /** Sun less load. */
  surplusWh: number;
  importPrice: number;
  exportPrice: number;
}

export interface StepResult {
  /** In the battery afterwards, counted from 0 %. */
  storedWh: number;
  /** AC energy. Positive is charging. */
  batteryWh: number;
  /** Positive is import. */
  gridWh: number;
  /** Sun lost to the feed-in limit. */
  clippedWh: number;
  /** The grid bill and wear. */
  cost: number;
}

export function storedWhAt(battery: Battery, socPercent: number): number {
  return (battery.capacityWh * socPercent) / 100;
}

export function socPercentAt(battery: Battery, storedWh: number): number {
  return (storedWh * 100) / battery.capacityWh;
}

/** The level below which nothing is discharged: the battery's own floor, or the backup reserve. */
export function floorPercent(battery: Battery, reservePercent: number): number {
  return Math.min(Math.max(battery.minSocPercent, reservePercent), battery.maxSocPercent);
}

export function floorWh({ battery, rules }: Site): number {
  return storedWhAt(battery, floorPercent(battery, rules.backupReservePercent));
}

export function ceilingWh({ battery }: Site): number {
  return storedWhAt(battery, battery.maxSocPercent);
}

/** The level up to which the grid may charge. */
export function gridCeilingWh({ battery, rules }: Site): number {
  return storedWhAt(battery, Math.min(battery.maxSocPercent, rules.gridChargeCeilingPercent));
}

/** A grid limit as energy. No limit is infinite. */
export function limitWh(limitW: number | null, durationMs: number): number {
  return limitW === null ? Infinity : toWattHours(limitW, durationMs);
}

/** AC energy that the command asks for, before the battery's own limits. */
function requestedWh(site: Site, { durationMs, surplusWh }: Conditions, storedWh: number, command: Command): number {
  const commandedWh = toWattHours(command.powerW, durationMs);
  const importRoomWh = limitWh(site.rules.importLimitW, durationMs) + surplusWh;
  // A house that is over its import limit by itself gets the battery's help, whatever was commanded.
  const heldWh = importRoomWh < 0 ? surplusWh : Math.max(surplusWh, 0);
  switch (command.mode) {
    case "self_consumption":
      return surplusWh;
    case "hold":
      return heldWh;
    case "grid_charge": {
      const belowCeilingWh = (gridCeilingWh(site) - storedWh) / site.battery.chargeEfficiency;
      return importRoomWh < 0 ? heldWh : Math.max(heldWh, Math.min(commandedWh, importRoomWh, belowCeilingWh));
    }
    case "limit_charge":
      return Math.min(surplusWh, commandedWh);
    case "export":
      return Math.min(surplusWh, -commandedWh);
  }
}

/** The one cost function: the grid bill and wear. */
export function slotCost(battery: Battery, prices: Conditions, batteryWh: number, gridWh: number): number {
  const bill = gridWh * (gridWh > 0 ? prices.importPrice : prices.exportPrice);
  return (bill + Math.max(-batteryWh, 0) * battery.wearCostPerKwh) / 1000;
}

/**
 * The one battery model. A level outside its bounds is taken as it is, and never moves further out.
 */
export function step(site: Site, conditions: Conditions, storedWh: number, command: Command): StepResult {
  const { maxChargeW, maxDischargeW, chargeEfficiency, dischargeEfficiency } = site.battery;
  const { durationMs, surplusWh } = conditions;
  const roomWh = Math.max(0, ceilingWh(site) - storedWh) / chargeEfficiency;
  const availableWh = Math.max(0, storedWh - floorWh(site)) * dischargeEfficiency;
  const mostInWh = Math.min(toWattHours(maxChargeW, durationMs), roomWh);
  const mostOutWh = Math.min(toWattHours(maxDischargeW, durationMs), availableWh);
  const batteryWh = clamp(requestedWh(site, conditions, storedWh, command), -mostOutWh, mostInWh) + 0;
  const gridWh = Math.max(batteryWh - surplusWh, -limitWh(site.rules.feedInLimitW, durationMs)) + 0;
  return {
    storedWh: storedWh + (batteryWh > 0 ? batteryWh * chargeEfficiency : batteryWh / dischargeEfficiency),
    batteryWh,
    gridWh,
    clippedWh: gridWh - (batteryWh - surplusWh),
    cost: slotCost(site.battery, conditions, batteryWh, gridWh),
  };
}
