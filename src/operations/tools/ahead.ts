import type { Planned } from "../../controller/controller.ts";
import { type PlannedSlot, slotsAhead } from "../../core/explain/grounds.ts";
import type { HouseRequest } from "../../core/fleet/plan-house.ts";
import type { Forecast, ForecastSlot } from "../../core/forecast/types.ts";
import { requestAt } from "../../core/what-if.ts";
import type { Call } from "../operation.ts";
import type { WithController } from "./context.ts";

export interface Ahead<Slot> {
  /** Contains the moment of the call, whenever the last cycle ran. */
  now: Slot;
  /** From `now` on. */
  slots: readonly Slot[];
}

export function forecastAhead(
  { controller }: WithController,
  { nowMs }: Call,
): (Ahead<ForecastSlot> & { forecast: Forecast; priced: boolean }) | null {
  const outlook = controller.outlook();
  const slots = outlook?.forecast?.slots.filter((slot) => slot.endMs > nowMs) ?? [];
  const [now] = slots;
  if (!outlook?.forecast || !now || now.startMs > nowMs) return null;
  return { now, slots, forecast: outlook.forecast, priced: outlook.priced };
}

export function planAhead({ controller }: WithController, { nowMs }: Call): (Ahead<PlannedSlot> & Planned) | null {
  const planned = controller.outlook()?.planned;
  const slots = planned ? slotsAhead(planned.result.plan, planned.request.forecast, nowMs) : [];
  const [now] = slots;
  return planned && now ? { ...planned, now, slots } : null;
}

/** What the present plan was made from, as of the call: the base against which a change is priced. */
export function presentRequest(context: WithController, call: Call): HouseRequest | null {
  const ahead = planAhead(context, call);
  return ahead && requestAt(ahead.request, call.nowMs);
}
