import type { Grounds, Reason } from "../decision.ts";
import type { HouseRules } from "../house.ts";
import { groundsOf, type PlannedSlot, reasonOf } from "./grounds.ts";

/** Slots in a row that have one mode for one reason. */
export interface Period {
  first: PlannedSlot;
  last: PlannedSlot;
  slots: PlannedSlot[];
  reason: Reason;
  grounds: Grounds;
}

/** `imposedReason` names the slots whose command the planner did not choose. */
export function periodsOf(
  slots: readonly PlannedSlot[],
  rules: HouseRules,
  imposedReason: (slot: PlannedSlot) => Reason | null,
): Period[] {
  const periods: Period[] = [];
  slots.forEach((slot, index) => {
    const later = slots.slice(index + 1);
    const reason = imposedReason(slot) ?? reasonOf(slot, later, rules);
    const open = periods.at(-1);
    if (open?.reason === reason && open.last.command.mode === slot.command.mode) {
      open.slots.push(slot);
      open.last = slot;
    } else {
      const grounds = groundsOf(slot, later);
      periods.push({ first: slot, last: slot, slots: [slot], reason, grounds });
    }
  });
  return periods;
}
