import type { StandingEntry } from "../../controller/journal.ts";
import type { Reason } from "../../core/decision.ts";
import { capitalised } from "../../core/explain/sentence.ts";
import type { Fault } from "../../core/fault.ts";
import { faultText } from "../../core/fault.ts";
import { decisionPhrases } from "../../core/language/phrases/decision.ts";
import { statusPhrases } from "../../core/language/phrases/status.ts";
import { type Call, maySee, type Unavailable, unavailable } from "../operation.ts";
import type { WithController } from "./context.ts";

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
  const text = inWords(faultText({ cause, cure }));
  const named = controller.readings().inverters.filter(({ id }) => text.includes(inWords(id)));
  const mayKnow = [...named.map(({ id }) => id), inverterId].every((id) => id === null || maySee(caller, id));
  return mayKnow ? { cause, cure } : { cause: "Another inverter has a fault.", cure: "Ask the owner." };
}

function retryAfter(fault: Fault): string {
  return `${faultText(fault)} Retry a few seconds after that.`;
}

function blockedBy(reason: Reason, fault: Fault, { say }: Call): Unavailable {
  return unavailable(`${capitalised(decisionPhrases(say).causes[reason])}.`, retryAfter(fault));
}

/** The answer while there is no cycle, or no plan. */
export function notReady(context: WithController, call: Call): Unavailable {
  const { controller } = context;
  const obstacle = controller.outlook()?.obstacle;
  if (obstacle) {
    return blockedBy(obstacle.reason, faultFor(context, call, obstacle), call);
  }
  const fault = controller.readings().health.find(({ id }) => id === "connection")?.fault;
  const reason = fault ? retryAfter(fault) : "Retry in a few seconds.";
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

/** The answer while no price is published for now, whatever else is wrong. */
export function noPrices(context: WithController, call: Call): Unavailable {
  const fault = context.controller.readings().health.find(({ id }) => id === "import_price")?.fault;
  if (!fault || !context.controller.outlook()) return notReady(context, call);
  return blockedBy("no_prices", fault, call);
}
