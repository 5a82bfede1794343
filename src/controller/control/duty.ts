import type { Order } from "../../core/control.ts";
import { isForced } from "../../core/fleet/cross-charging.ts";
import { type Command, type Mode, SELF_CONSUMPTION } from "../../core/modes.ts";
import type { LiveReadings } from "../../core/pooled-readings.ts";
import type { Options } from "../../options/schema.ts";
import { isChange } from "./budget.ts";

/** An order, weighed against the house and the inverter as they are now. */
export interface Duty extends Order {
  /** The car or the reserve: a grid charge that cannot be given ends in a hold, not in letting go. */
  mustNotDischarge: boolean;
  /** More power was ordered than the spent budget lets us write. */
  heldBack: boolean;
}

interface Conditions {
  live: LiveReadings;
  options: Options;
  /** The command that is being written, or else stands. */
  commanded: Command | null;
  /** The mode of the last command that was begun and not undone. */
  begun: Mode | null;
  budgetSpent: boolean;
  /** This inverter's hold stores no surplus, and the sun would charge it. */
  holdWastesSun: boolean;
}

export function plainDuty(inverterId: string, command: Command = SELF_CONSUMPTION): Duty {
  return { inverterId, command, safety: true, mustNotDischarge: false, heldBack: false };
}

function atReserve(inverterId: string, { live, options }: Conditions): boolean {
  const { battery, socPercent = null } = live.inverters.find(({ id }) => id === inverterId) ?? {};
  const reservePercent = options.planner.backup_reserve_percent;
  return socPercent !== null && socPercent <= reservePercent && reservePercent > (battery?.minSocPercent ?? 0);
}

/** A plan that fits the limit needs no cut, but the older command that still stands may. */
function mayPassGridLimit(mode: Mode, { live, options }: Conditions): boolean {
  const limitW = mode === "export" ? options.grid.feed_in_limit_w : options.grid.import_limit_w;
  const { gridW } = live.power;
  return typeof limitW === "number" && (gridW === null || (mode === "export" ? -gridW : gridW) > limitW);
}

/** Only less power is a matter of safety. To start or raise a charge is not, even where a limit sets its power. */
function forcedDuty(duty: Duty, conditions: Conditions): Duty {
  const { commanded, begun, budgetSpent } = conditions;
  const { mode, powerW } = duty.command;
  const raises = commanded?.mode === mode && powerW > commanded.powerW;
  if (begun === mode && !raises) return { ...duty, safety: duty.safety || mayPassGridLimit(mode, conditions) };
  const chosen = { ...duty, safety: false };
  return raises && budgetSpent && isChange(commanded, chosen, 1)
    ? { ...chosen, command: commanded, heldBack: true }
    : chosen;
}

export function dutyOf(order: Order, conditions: Conditions): Duty {
  const { inverterId, command } = order;
  const carCharging = conditions.live.car.charging === true;
  if (command.mode === "hold" && conditions.holdWastesSun && !carCharging) return plainDuty(inverterId);
  const keepsLevel = command.mode === "hold" || command.mode === "grid_charge";
  const mustNotDischarge = keepsLevel && (carCharging || atReserve(inverterId, conditions));
  const duty = { inverterId, command, safety: order.safety, mustNotDischarge, heldBack: false };
  return isForced(command) ? forcedDuty(duty, conditions) : { ...duty, safety: duty.safety || mustNotDischarge };
}
