import { isDeepStrictEqual } from "node:util";
import type { Cancel } from "../../core/clock.ts";
import type { ControlStatus } from "../../core/control.ts";
import type { Fault } from "../../core/fault.ts";
import { faultText } from "../../core/fault.ts";
import { localDate } from "../../core/local-time.ts";
import { type Command, HOLD, MODES, SELF_CONSUMPTION } from "../../core/modes.ts";
import { SECOND_MS } from "../../core/time.ts";
import type { Binding } from "../../homeassistant/inverters/binding.ts";
import type { Options } from "../../options/schema.ts";
import { isChange } from "./budget.ts";
import { createCommandTracker, type TrackerParts } from "./command-tracker.ts";
import { watchDisturbances } from "./disturbances.ts";
import { budgetSpent, noProfile } from "./faults.ts";
import { type LiveOrder, safetyOrder } from "./live-order.ts";
import { type Hindrance, type Move, nextMove } from "./next-move.ts";
import type { Transition } from "./sequencing.ts";
import { entitiesOf } from "./undo-record.ts";

const AFTER_ERROR_MS = 30 * SECOND_MS;

export interface DriverParts extends TrackerParts {
  control: Options["control"];
  others(): Transition[];
  /** Asks for `advance` to be called, on this driver and on those that may wait for it. */
  wake(): void;
}

export type Driver = ReturnType<typeof createDriver>;

function forbidsDischarge({ command, safety, mustNotDischarge }: LiveOrder): boolean {
  return mustNotDischarge || (safety && command.mode === "hold");
}

/** Brings one inverter to what is ordered, one job at a time. */
export function createDriver(parts: DriverParts) {
  const { inverterId, link, clock, log, records, writer, guard, control, wake } = parts;
  const tracker = createCommandTracker(parts);
  const record = () => records.of(inverterId);
  const letGoOrder = safetyOrder(inverterId);
  let setup: Binding | Fault | null = null;
  let ordered = letGoOrder;
  let job: { command: Command; abort: AbortController; done: Promise<void> } | null = null;
  let hindrance: Hindrance | null = null;
  let holdsInstead = false;
  let diskFull = false;
  let cancelRetry: Cancel = () => {};
  let cancelWatch: Cancel = () => {};

  const binding = () => (setup && !("cause" in setup) ? setup : null);
  const order = () => (record().takeover ? letGoOrder : ordered);
  const today = () => localDate(clock.nowMs(), link.config()?.timeZone ?? "UTC");
  const spentToday = () => (record().spent.date === today() ? record().spent.count : 0);

  function arrived(): boolean {
    const standing = tracker.standing()?.command;
    if (order().command.mode === "self_consumption") return record().undoRecord === null;
    return standing !== undefined && !isChange(standing, order(), spentToday() / control.daily_write_budget);
  }

  const failure = () =>
    arrived() ? null : (tracker.backOff.fault("self_consumption") ?? tracker.backOff.fault(order().command.mode));

  function transition(): Transition {
    const { undoRecord } = record();
    const stuck = failure() !== null || hindrance?.shared === false;
    const moving = !arrived() && failure() === null && (hindrance === null || undoRecord !== null);
    const wanted = holdsInstead ? "hold" : hindrance ? "self_consumption" : order().command.mode;
    // A command counts once it has been read back, or was left unfinished. One known only from the note may be forced.
    const recorded =
      undoRecord && !(job && !tracker.mustLetGo()) ? (undoRecord.mode ?? "grid_charge") : "self_consumption";
    const orphaned = setup ? [] : entitiesOf(undoRecord?.undo ?? []);
    return { inverterId, wanted, present: tracker.standing()?.command.mode ?? recorded, moving, stuck, orphaned };
  }

  function watchEntities(): void {
    const bound = control.enabled ? [...(binding()?.entities.values() ?? [])].map(({ entityId }) => entityId) : [];
    const changed = entitiesOf(record().undoRecord?.undo ?? []);
    const all = [...bound, ...changed];
    writer.watch(all.length > 0 ? [...all, ...Object.values(guard.entities())] : []);
  }

  function run(command: Command, work: (signal: AbortSignal) => Promise<void>): void {
    const abort = new AbortController();
    const finish = () => {
      job = null;
      wake();
    };
    const crash = (error: unknown) => {
      log.error({ err: error }, `Inverter ${inverterId} could not be commanded.`);
      cancelRetry = clock.after(AFTER_ERROR_MS, finish);
    };
    job = { command, abort, done: work(abort.signal).then(finish, crash) };
  }

  /** The intent is on disk before the first write. A renewal changes nothing there, so a full disk lets it pass. */
  function give({ prepared, counted, noteSuffices }: Extract<Move, { kind: "give" }>): void {
    const renews = tracker.renewalDue() && arrived();
    const spent = { date: today(), count: spentToday() + Number(counted) };
    if (renews || noteSuffices) records.note(inverterId, { undoRecord: prepared.undoRecord });
    else if (!records.commit(inverterId, { undoRecord: prepared.undoRecord, spent })) {
      diskFull = true;
      wake();
      return;
    }
    log[renews ? "debug" : "info"](prepared.command, `Commanding inverter ${inverterId}.`);
    run(prepared.command, (signal) => tracker.give(prepared, renews, signal));
  }

  function moveFor(liveOrder: LiveOrder) {
    return nextMove({
      order: liveOrder,
      binding: setup ?? noProfile(inverterId),
      undoRecord: record().undoRecord,
      tracker,
      guard,
      states: link,
      budget: { spent: spentToday(), limit: control.daily_write_budget },
      diskFull,
      transition: { ...transition(), wanted: liveOrder.command.mode, stuck: failure() !== null },
      others: parts.others(),
    });
  }

  function decide(): Move {
    const { command, mustNotDischarge } = order();
    const move = moveFor(order());
    hindrance = move.hindrance ?? null;
    const thwarted = hindrance !== null || tracker.backOff.waitMs(command.mode) > 0;
    const hold =
      mustNotDischarge && thwarted && command.mode !== "hold" ? moveFor(safetyOrder(inverterId, HOLD)) : null;
    holdsInstead = hold !== null && !hold.hindrance;
    return hold && holdsInstead ? hold : move;
  }

  function scheduleRetry(): void {
    const waitsMs = MODES.map(tracker.backOff.waitMs).filter((waitMs) => waitMs > 0);
    if (waitsMs.length > 0) cancelRetry = clock.after(Math.min(...waitsMs), wake);
  }

  /** Looks, and does nothing yet. The other inverters act on what it finds. */
  function survey(): Move | null {
    if (job || !writer.ready()) return null;
    // With control off the note may be another installation's. If it is ours, the silent heartbeat sees to it.
    tracker.takeStock(control.enabled ? binding() : null);
    tracker.inspect();
    return decide();
  }

  function advance(): void {
    const move = survey();
    if (!move) return;
    cancelRetry();
    if (move.kind === "give") give(move);
    else if (move.kind === "let_go") {
      log.info(`Returning inverter ${inverterId} to self-consumption.`);
      run(SELF_CONSUMPTION, (signal) => tracker.letGo(binding(), signal));
    } else scheduleRetry();
  }

  /** A new mode, or less power for safety, does not wait until the last command has been read back. */
  function want(next: LiveOrder): void {
    const { mode, powerW } = next.command;
    const newMode = mode !== ordered.command.mode;
    const mustStop = forbidsDischarge(next) && !forbidsDischarge(ordered) && !record().takeover;
    ordered = next;
    if (newMode) [hindrance, holdsInstead] = [null, false];
    if (mustStop) tracker.backOff.hasten("hold");
    if (mustStop || (newMode && next.safety)) tracker.backOff.hasten("self_consumption");
    if (!job) return;
    const lowers = next.safety && powerW < job.command.powerW;
    const outdated = mode === job.command.mode ? lowers : newMode;
    if (job.command.mode === "self_consumption" ? mustStop : outdated) job.abort.abort();
  }

  function progress(): Pick<ControlStatus, "state" | "fault"> {
    if (record().takeover) return { state: "taken_over", fault: record().takeover };
    if (order().heldBack) return { state: "blocked", fault: budgetSpent(inverterId, control.daily_write_budget) };
    if (arrived()) return { state: "applied", fault: null };
    if (!link.connected()) return { state: "blocked", fault: link.fault() };
    if (failure()) return { state: "unconfirmed", fault: failure() };
    return hindrance ? { state: "blocked", fault: hindrance.fault } : { state: "pending", fault: null };
  }

  return {
    transition,
    survey,
    advance,
    want,
    progress,
    spentToday,
    binding,
    setup: () => setup,
    standing: () => tracker.standing()?.command ?? null,
    /** The command that is being written, or else stands. */
    commanded: () => job?.command ?? tracker.standing()?.command ?? null,
    job: () => job?.done ?? null,
    start(): void {
      tracker.disturb(false);
      cancelWatch = watchDisturbances(parts, {
        disturb: tracker.disturb,
        interrupt: () => job?.abort.abort(),
        commanded: () => entitiesOf(record().undoRecord?.undo ?? []),
        wake,
      });
      watchEntities();
    },
    configure(next: Binding | Fault): void {
      const entities = () => JSON.stringify([...(binding()?.entities ?? [])]);
      const before = entities();
      if (control.enabled && "cause" in next && !isDeepStrictEqual(next, setup)) log.warn(faultText(next));
      setup = next;
      if (entities() !== before) tracker.disturb(true);
      watchEntities();
    },
    /** Once a minute. */
    tend(): void {
      // Some profiles let go between two modes, so each new try would lift the hold.
      if (!holdsInstead) diskFull = false;
      if (!job && writer.ready()) tracker.mendNote();
    },
    /** Forgets a takeover, and tries at once whatever waits for a retry. */
    resume(): void {
      if (record().takeover) records.note(inverterId, { takeover: null });
      for (const mode of MODES) tracker.backOff[mode === "self_consumption" ? "hasten" : "forget"](mode);
    },
    /** Orders letting go, however lately that failed. */
    release(): void {
      want(letGoOrder);
      tracker.backOff.hasten("self_consumption");
    },
    stop(): void {
      job?.abort.abort();
      cancelRetry();
      cancelWatch();
      writer.watch([]);
    },
  };
}
