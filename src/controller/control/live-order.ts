import type { Order } from "../../core/control.ts";
import { type Command, isForced, type Mode, SELF_CONSUMPTION } from "../../core/modes.ts";
import type { LiveReadings } from "../../core/pooled-readings.ts";
import type { Options } from "../../options/schema.ts";
import { isChange } from "./budget.ts";

/** An order, weighed against the house and the inverter as they are now. */
export interface LiveOrder extends Order {
  /** The car or the reserve: a grid charge that cannot be given ends in a hold, not in letting go. */
  mustNotDischarge: boolean;
  /** More power was ordered than the spent budget lets us write. */
  heldBack: boolean;
}

interface Conditions {
  live: LiveReadings;
  grid: Options["grid"];
  reservePercent: number;
  /** The command that is being written, or else stands. */
  commanded: Command | null;
  /** The mode of the last command that was begun and not undone. */
  begun: Mode | null;
  budgetSpent: boolean;
  /** This inverter's hold stores no surplus, and the sun would charge it. `strict`: not even a cloud may be bridged. */
  holdWastesSun(strict: boolean): boolean;
}

export function safetyOrder(inverterId: string, command: Command = SELF_CONSUMPTION): LiveOrder {
  return { inverterId, command, safety: true, mustNotDischarge: false, heldBack: false };
}

function atReserve(inverterId: string, { live, reservePercent }: Conditions): boolean {
  const { battery, socPercent = null } = live.inverters.find(({ id }) => id === inverterId) ?? {};
  return socPercent !== null && socPercent <= reservePercent && reservePercent > (battery?.minSocPercent ?? 0);
}

/** A plan that fits the limit needs no cut, but the older command that still stands may. */
function mayPassGridLimit(mode: Mode, { live, grid }: Conditions): boolean {
  const limitW = mode === "export" ? grid.feed_in_limit_w : grid.import_limit_w;
  const { gridW } = live.power;
  return typeof limitW === "number" && (gridW === null || (mode === "export" ? -gridW : gridW) > limitW);
}

/** Only less power is a matter of safety. To start or raise a charge is not, even where a limit sets its power. */
function forcedOrder(liveOrder: LiveOrder, conditions: Conditions): LiveOrder {
  const { commanded, begun, budgetSpent } = conditions;
  const { mode, powerW } = liveOrder.command;
  const raises = commanded?.mode === mode && powerW > commanded.powerW;
  if (begun === mode && !raises)
    return { ...liveOrder, safety: liveOrder.safety || mayPassGridLimit(mode, conditions) };
  const chosen = { ...liveOrder, safety: false };
  return raises && budgetSpent && isChange(commanded, chosen, 1)
    ? { ...chosen, command: commanded, heldBack: true }
    : chosen;
}

export function liveOrderOf(order: Order, conditions: Conditions): LiveOrder {
  const { inverterId, command } = order;
  const carCharging = conditions.live.car.charging === true;
  const keepsLevel = command.mode === "hold" || command.mode === "grid_charge";
  const mustNotDischarge = keepsLevel && (carCharging || atReserve(inverterId, conditions));
  const strict = order.safety || mustNotDischarge;
  if (command.mode === "hold" && !carCharging && conditions.holdWastesSun(strict)) return safetyOrder(inverterId);
  const liveOrder = { inverterId, command, safety: order.safety, mustNotDischarge, heldBack: false };
  return isForced(command) ? forcedOrder(liveOrder, conditions) : { ...liveOrder, safety: strict };
}
