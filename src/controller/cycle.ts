import type { Cancel, Clock } from "../core/clock.ts";
import type { Alerts } from "../core/control.ts";
import { isImposed } from "../core/decide.ts";
import { steersHouse } from "../core/decision.ts";
import { createListeners } from "../core/listeners.ts";
import { SELF_CONSUMPTION, sameCommand } from "../core/modes.ts";
import { excessAfter } from "../core/planner/pace.ts";
import type { LiveReadings } from "../core/pooled-readings.ts";
import { MINUTE_MS, SECOND_MS, slotStart } from "../core/time.ts";
import type { Controller, Outlook } from "./controller.ts";
import { nextExpiryMs } from "./directives.ts";
import { type ForesightParts, foresee } from "./foresight.ts";
import { houseRulesOf } from "./house-rules.ts";
import type { StandingEntry } from "./journal.ts";
import { changedMaterially } from "./materiality.ts";
import { watchOutage } from "./outage-alert.ts";
import { createSteering, type SteeringParts } from "./steering.ts";

const CYCLE_MS = 3 * MINUTE_MS;
/** Changes come in bursts, and sensors report every second: one look covers all that fell in this time. */
const SETTLE_MS = SECOND_MS;
/** How long a cycle waits for its plan before it steers by the stored one. */
const PLANNER_PATIENCE_MS = SECOND_MS;

type Timer = "cycle" | "look" | "late" | "pause";

export interface CycleParts extends ForesightParts, SteeringParts {
  clock: Clock;
  alerts: Alerts;
}

/** Whether the planner changed its command of its own accord, and not for an outage, an override or the car. */
function choseAnew(before: Outlook, after: Outlook): boolean {
  const [one, other] = [before, after].map(({ planned }) =>
    planned?.request.overrides.length === 0 && !planned.request.modesNow ? planned.result.plan.command : null,
  );
  return one && other ? !sameCommand(one, other) : false;
}

/** Read, plan, command, record: every 3 minutes, at each slot boundary, and soon after a material change. */
export function createController(parts: CycleParts): Controller & { start(): void; stop(): void } {
  const { clock, home, inverters, ledger, directives, options, log } = parts;
  const steering = createSteering(parts);
  const reportOutage = watchOutage(parts.alerts, clock);
  const decisions = createListeners();
  const timers = new Map<Timer, Cancel>();
  let subscriptions: Cancel[] = [];
  let outlook: Outlook | null = null;
  let current: StandingEntry | null = null;
  let liveAtPlan: LiveReadings | null = null;
  let nextCycleAtMs = 0;
  let cycles = 0;
  let excessCommands = 0;
  let due: "nothing" | "steering" | "cycle" = "nothing";

  function cancel(name: Timer): void {
    timers.get(name)?.();
    timers.delete(name);
  }

  function schedule(name: Timer, delayMs: number, run: () => void): void {
    cancel(name);
    const fire = () => {
      timers.delete(name);
      run();
    };
    timers.set(name, clock.after(delayMs, fire));
  }

  function steer(): void {
    if (!outlook) return;
    try {
      const before = current;
      current = steering.steer(outlook, clock.nowMs());
      reportOutage(current.decision.fault);
      if (before?.decidedAtMs !== current.decidedAtMs || before.decision.delivery !== current.decision.delivery)
        decisions.emit();
    } catch (error) {
      log.error({ err: error }, "No decision could be made. The inverters are released.");
      current = null;
      inverters.order(
        home.live().inverters.map(({ id }) => ({ inverterId: id, command: SELF_CONSUMPTION, safety: true })),
      );
    }
  }

  async function plan(): Promise<void> {
    const nowMs = clock.nowMs();
    const standing = directives.at(nowMs);
    const slotMs = options.planner.slot_minutes * MINUTE_MS;
    nextCycleAtMs = Math.min(nowMs + CYCLE_MS, slotStart(nowMs, slotMs) + slotMs, nextExpiryMs(standing));
    schedule("cycle", nextCycleAtMs - nowMs, cycle);
    const readings = home.readings();
    if (!readings.settled && !outlook) return;
    const turn = ++cycles;
    liveAtPlan = readings;
    schedule("late", PLANNER_PATIENCE_MS, steer);
    // The price of switching must not keep a command standing after the car or override that imposed it has gone.
    const chosen = current && isImposed(current.decision.reason) ? null : outlook?.planned?.result.plan.command;
    const previous = chosen ?? SELF_CONSUMPTION;
    // The first cycle runs cold code on weeks of history, which would make one long block.
    const pause = outlook ? null : () => new Promise<void>((goOn) => schedule("pause", 0, goOn));
    const fresh = await foresee(parts, { nowMs, readings, standing, previous, excessCommands, pause });
    if (turn !== cycles) return;
    cancel("late");
    if (outlook) excessCommands = excessAfter(excessCommands, nowMs - outlook.madeAtMs, choseAnew(outlook, fresh));
    outlook = fresh;
    steer();
    const applied = current !== null && steersHouse(current.decision);
    if (pause) await pause();
    ledger.record({ readings, nowMs, applied });
    decisions.emit();
  }

  function cycle(): void {
    plan().catch((error) => log.error({ err: error }, "The cycle failed. It runs again within 3 minutes."));
  }

  /** In plain self-consumption with no reserve, no live reading can call for another command. */
  function guardsMatter(): boolean {
    const steered = current?.decision.inverters.some(
      ({ command, reason }) => command.mode !== "self_consumption" || reason === "import_limit",
    );
    return steered || controller.rules().backupReservePercent > 0;
  }

  function look(): void {
    const wanted = due;
    due = "nothing";
    const jumped = outlook !== null && (clock.nowMs() < outlook.madeAtMs || clock.nowMs() > nextCycleAtMs + MINUTE_MS);
    if (wanted === "cycle" || jumped || (liveAtPlan && changedMaterially(liveAtPlan, home.live()))) cycle();
    else if (wanted === "steering" || guardsMatter()) steer();
  }

  function lookSoon(wanted: typeof due): void {
    if (due !== "cycle" && wanted !== "nothing") due = wanted;
    // The first plan should not wait.
    if (!timers.has("look")) schedule("look", outlook ? SETTLE_MS : 0, look);
  }

  const controller: Controller = {
    readings: () => home.readings(),
    outlook: () => outlook,
    current: () => current,
    nextCycleAtMs: () => nextCycleAtMs,
    rules: () => houseRulesOf(options, directives.at(clock.nowMs())),
    directives,
    reconsider() {
      directives.reload();
      if (subscriptions.length > 0) cycle();
    },
    onDecision: decisions.add,
  };

  return {
    ...controller,
    start() {
      let modes = "";
      subscriptions = [
        home.onChange((what) => lookSoon(what === "inputs" ? "cycle" : "nothing")),
        inverters.onChange(() => {
          const before = modes;
          modes = home
            .live()
            .inverters.map(({ id }) => [inverters.status(id).profile, inverters.modesOf(id)])
            .join();
          lookSoon(modes === before ? "steering" : "cycle");
        }),
      ];
      controller.reconsider();
    },
    stop() {
      cycles++;
      for (const unsubscribe of subscriptions.splice(0)) unsubscribe();
      for (const name of timers.keys()) cancel(name);
    },
  };
}
