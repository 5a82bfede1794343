import { ceilingWh, floorWh, gridCeilingWh, limitWh, type StepResult, storedWhAt } from "../battery.ts";
import type { Command } from "../modes.ts";
import { toWattHours, toWatts } from "../time.ts";
import type { Situation } from "./choice.ts";
import { POWER_STEP_W, sunAllowanceW } from "./commands.ts";
import type { BindingLimit } from "./types.ts";

const ROUNDING_WH = 0.01;

/** Whether a command limits the sun as it does because the battery must not be full yet. */
export function keepsFromFull(at: Situation, { mode, powerW }: Command): boolean {
  const keptFree = at.stage.sunCeilingWh < ceilingWh(at.problem);
  const offeredW = Math.max(powerW + POWER_STEP_W, toWatts(at.stage.surplusWh, at.stage.durationMs));
  return mode === "limit_charge" && keptFree && offeredW > sunAllowanceW(at);
}

function chargingLimit({ problem, stage }: Situation, command: Command, result: StepResult): BindingLimit | null {
  const { durationMs } = stage;
  if (result.storedWh >= ceilingWh(problem) - ROUNDING_WH) return "battery_full";
  if (result.batteryWh >= toWattHours(problem.battery.maxChargeW, durationMs) - ROUNDING_WH) return "charge_power";
  if (command.mode === "grid_charge") {
    if (result.storedWh >= gridCeilingWh(problem) - ROUNDING_WH) return "grid_charge_ceiling";
    const roomWh = limitWh(problem.rules.importLimitW, durationMs) - result.gridWh;
    if (roomWh < toWattHours(POWER_STEP_W, durationMs)) return "import_limit";
  }
  return result.clippedWh > ROUNDING_WH ? "feed_in_limit" : null;
}

function dischargingLimit({ problem, stage }: Situation, command: Command, result: StepResult): BindingLimit | null {
  const { battery, rules } = problem;
  const { durationMs } = stage;
  if (result.storedWh <= floorWh(problem) + ROUNDING_WH) {
    return floorWh(problem) > storedWhAt(battery, battery.minSocPercent) ? "backup_reserve" : "battery_empty";
  }
  if (-result.batteryWh >= toWattHours(battery.maxDischargeW, durationMs) - ROUNDING_WH) return "discharge_power";
  const roomWh = limitWh(rules.feedInLimitW, durationMs) + result.gridWh;
  return command.mode === "export" && roomWh < toWattHours(POWER_STEP_W, durationMs) ? "feed_in_limit" : null;
}

function holdingLimit({ problem }: Situation, result: StepResult): BindingLimit | null {
  if (result.storedWh >= ceilingWh(problem) - ROUNDING_WH) return "battery_full";
  return Math.abs(result.storedWh - gridCeilingWh(problem)) <= ROUNDING_WH ? "grid_charge_ceiling" : null;
}

export function bindingLimit(at: Situation, command: Command, result: StepResult): BindingLimit | null {
  const sunny = at.stage.surplusWh > 0;
  if (command.mode === "grid_charge" || (sunny && command.mode !== "export")) return chargingLimit(at, command, result);
  if (command.mode === "hold" && result.batteryWh === 0) return holdingLimit(at, result);
  return dischargingLimit(at, command, result);
}
