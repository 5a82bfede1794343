import { type ControlStatus, carriersAmong, type Inverters, type Order } from "../core/control.ts";
import { type Choice, decide, type Situation } from "../core/decide.ts";
import { chosenFreely, type Decision } from "../core/decision.ts";
import { slotsAhead } from "../core/explain/grounds.ts";
import { sentenceOf } from "../core/explain/sentence.ts";
import type { Intent } from "../core/guards.ts";
import { speech } from "../core/language/speech.ts";
import type { Home } from "../core/readings.ts";
import { MINUTE_MS } from "../core/time.ts";
import type { Options } from "../options/schema.ts";
import type { Obstacle, Outlook } from "./controller.ts";
import type { Directives } from "./directives.ts";
import { houseRulesOf } from "./house-rules.ts";
import type { Journal, StandingEntry } from "./journal.ts";
import { PLANNER_FAILED } from "./obstacles.ts";

/** A stored plan bridges a planner that is late, but not one that has stopped. */
const PLAN_LIFETIME_MS = 30 * MINUTE_MS;

export interface SteeringParts {
  options: Options;
  home: Home;
  inverters: Inverters;
  journal: Journal;
  directives: Directives;
}

export interface Steering {
  /** Decides from the stored plan and the live readings, tells the inverters, and records it. */
  steer(outlook: Outlook, nowMs: number): StandingEntry;
}

function blockedBy({ reason, ...fault }: Obstacle): Situation["plan"] {
  return { reason, fault };
}

function planAt({ planned, obstacle, madeAtMs }: Outlook, nowMs: number): Situation["plan"] {
  if (!planned) return blockedBy(obstacle);
  const { request, result } = planned;
  const [now, ...later] = slotsAhead(result.plan, request.forecast, nowMs);
  if (!now || Math.abs(nowMs - madeAtMs) > PLAN_LIFETIME_MS) return blockedBy(PLANNER_FAILED);
  const inFirstSlot = now.startMs <= madeAtMs;
  return {
    now,
    later,
    alternatives: inFirstSlot ? result.plan.alternatives : [],
    units: request.units,
    sparesCar: inFirstSlot && request.modesNow !== undefined,
  };
}

function orderOf({ id, command, reason }: Intent): Order {
  return { inverterId: id, command, safety: command.mode === "self_consumption" || !chosenFreely(reason) };
}

function deliveryOf(statuses: readonly ControlStatus[], controlEnabled: boolean): Decision["delivery"] {
  if (!controlEnabled) return "advised";
  if (statuses.length === 0 || statuses.some(({ state }) => state !== "applied" && state !== "pending"))
    return "failed";
  return statuses.some(({ state }) => state === "pending") ? "pending" : "applied";
}

/** A small change of power is not worth a write, and the journal must then give the power that stands. */
function asApplied(choice: Choice, statusOf: (inverterId: string) => ControlStatus): Choice {
  let { powerW } = choice.command;
  const inverters = choice.inverters.map((intent) => {
    const { state, standing } = statusOf(intent.id);
    if (state !== "applied" || standing?.mode !== intent.command.mode) return intent;
    const inHousePower = (intent.reason === "override") === (choice.reason === "override");
    if (inHousePower && standing.mode === choice.command.mode) powerW += standing.powerW - intent.command.powerW;
    return { ...intent, command: standing };
  });
  return { ...choice, command: { ...choice.command, powerW }, inverters };
}

export function createSteering({ options, home, inverters, journal, directives }: SteeringParts): Steering {
  let previous: readonly Intent[] = [];
  let previousOutlook: Outlook | null = null;

  return {
    steer(outlook, nowMs) {
      const live = home.live();
      const standing = directives.at(nowMs);
      const statuses = () => live.inverters.map(({ id }) => inverters.status(id));
      const choice = decide({
        live,
        rules: houseRulesOf(options, standing),
        overrides: standing.overrides.filter(({ inverterId }) => live.inverters.some(({ id }) => id === inverterId)),
        goal: standing.goal,
        pausedUntilMs: standing.pause?.untilMs ?? null,
        takenOver: statuses().some(({ state }) => state === "taken_over"),
        plan: planAt(outlook, nowMs),
        previous,
        samePlan: outlook === previousOutlook,
      });
      previous = choice.inverters;
      previousOutlook = outlook;
      inverters.order(choice.inverters.map(orderOf));
      const delivery = deliveryOf(carriersAmong(statuses()), options.control.enabled);
      const decided = { ...asApplied(choice, inverters.status), delivery };
      const sentence = sentenceOf(decided, speech(home.locale(), nowMs));
      return journal.record({ ...decided, sentence }, nowMs);
    },
  };
}
