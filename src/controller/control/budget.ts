import type { Order } from "../../core/control.ts";
import type { Command } from "../../core/modes.ts";

const SMALLEST_CHANGE_W = 100;
const SMALLEST_SHARE = 0.05;
const SMALLEST_SHARE_WHEN_SPARING = 0.25;

/**
 * Each cycle moves a planned power by a few watts, and writing all of those would spend the budget by breakfast. Once
 * half of it is gone only large changes count. A power that is lowered for safety always does.
 */
export function isChange(standing: Command, { command, safety }: Order, budgetShareSpent: number): boolean {
  if (command.mode !== standing.mode) return true;
  if (safety && command.powerW < standing.powerW) return true;
  const share = budgetShareSpent >= 0.5 && !safety ? SMALLEST_SHARE_WHEN_SPARING : SMALLEST_SHARE;
  return Math.abs(command.powerW - standing.powerW) >= Math.max(SMALLEST_CHANGE_W, share * standing.powerW);
}
