import type { Controller, Planned } from "../../controller/controller.ts";
import type { StandingEntry } from "../../controller/journal.ts";
import type { Inverters } from "../../core/control.ts";
import { type PlannedSlot, slotsAhead } from "../../core/explain/grounds.ts";
import { capitalised } from "../../core/explain/sentence.ts";
import { faultText } from "../../core/fault.ts";
import type { HouseRequest } from "../../core/fleet/plan-house.ts";
import type { Forecast, ForecastSlot } from "../../core/forecast/types.ts";
import { decisionPhrases } from "../../core/language/phrases/decision.ts";
import { statusPhrases } from "../../core/language/phrases/status.ts";
import type { Fault, SourceHealth } from "../../core/readings.ts";
import { requestAt } from "../../core/what-if.ts";
import type { Options } from "../../options/schema.ts";
import type { DecisionStore } from "../../store/decisions.ts";
import { type Call, maySee, type Unavailable, unavailable } from "../operation.ts";

/** What the battery's tools answer from. */
export interface ToolContext {
  controller: Controller;
  inverters: Inverters;
  decisions: DecisionStore;
  options: Options;
  /** Every part's rows. */
  health(): readonly SourceHealth[];
}

type WithController = Pick<ToolContext, "controller">;

/** " sensor garage soc ": an id is found as whole words, in prose and in entity ids alike. */
function inWords(text: string): string {
  return ` ${text.toLowerCase()} `.replace(/[^a-z0-9]+/g, " ");
}

/** A fault that names an inverter is told only to those who may know of it. */
export function faultFor(
  { controller }: WithController,
  { caller }: Call,
  { cause, cure, inverterId = null }: Fault & { inverterId?: string | null },
): Fault {
  if (caller.inverterIds === null) return { cause, cure };
  const text = inWords(`${cause} ${cure}`);
  const named = controller.readings().inverters.filter(({ id }) => text.includes(inWords(id)));
  const mayKnow = [...named.map(({ id }) => id), inverterId].every((id) => id === null || maySee(caller, id));
  return mayKnow ? { cause, cure } : { cause: "Another inverter has a fault.", cure: "Ask the owner." };
}

/** The answer while there is no cycle, or no plan. */
export function notReady(context: WithController, call: Call): Unavailable {
  const { controller } = context;
  const obstacle = controller.outlook()?.obstacle;
  if (obstacle) {
    const { cause, cure } = faultFor(context, call, obstacle);
    const summary = `${capitalised(decisionPhrases(call.say).causes[obstacle.reason])}.`;
    return unavailable(summary, `${cause} ${cure} Retry a few seconds after that.`);
  }
  const fault = controller.readings().health.find(({ id }) => id === "connection")?.fault;
  const reason = fault ? `${faultText(fault)} Retry a few seconds after that.` : "Retry in a few seconds.";
  return unavailable(statusPhrases(call.say).noCycleYet, `No cycle has run yet. ${reason}`);
}

export function withDecision<Outcome>(
  context: WithController,
  call: Call,
  use: (entry: StandingEntry) => Outcome,
): Outcome | Unavailable {
  const entry = context.controller.current();
  return entry ? use(entry) : notReady(context, call);
}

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

/** The answer while no price is published for now, whatever else is wrong. */
export function noPrices(context: WithController, call: Call): Unavailable {
  const fault = context.controller.readings().health.find(({ id }) => id === "import_price")?.fault;
  if (!fault || !context.controller.outlook()) return notReady(context, call);
  const summary = `${capitalised(decisionPhrases(call.say).causes.no_prices)}.`;
  return unavailable(summary, `${faultText(fault)} Retry a few seconds after that.`);
}
