import type { Clock } from "../../core/clock.ts";
import type { Alerts } from "../../core/control.ts";
import type { Fault } from "../../core/fault.ts";
import type { Mode } from "../../core/modes.ts";
import { MINUTE_MS, SECOND_MS } from "../../core/time.ts";
import type { Binding } from "../../homeassistant/inverters/binding.ts";
import type { Guard } from "../../homeassistant/inverters/guard.ts";
import { NOTE_RELEASED } from "../../homeassistant/inverters/guard-note.ts";
import { modeOf } from "../../homeassistant/inverters/steps.ts";
import type { Writer } from "../../homeassistant/inverters/writer.ts";
import type { Link } from "../../homeassistant/link.ts";
import type { Log } from "../../runtime/log.ts";
import { createBackOff } from "./back-off.ts";
import type { StandingCommand } from "./drift.ts";
import { causeOfDrift, modesBeside, type Reading, renewalAtMs } from "./drift.ts";
import { takenOver } from "./faults.ts";
import type { ControlRecords } from "./records.ts";
import { createSender, type Prepared } from "./sender.ts";
import { undoRecordInNote, wayBack, withoutRoles } from "./undo-record.ts";

/** After a restart of Core or of an integration, entities show defaults or the inverter's fallback for a while. */
const UNSETTLED_MS = 2 * MINUTE_MS;
const FAILURES_TO_ALERT = 2;
/** Some hours of trying. */
const FAILURES_TO_FORGET = 14;

export interface TrackerParts {
  inverterId: string;
  link: Link;
  clock: Clock;
  log: Log;
  alerts: Alerts;
  records: ControlRecords;
  writer: Writer;
  guard: Guard;
}

export type CommandTracker = ReturnType<typeof createCommandTracker>;

/** What of ours stands on one inverter, and what became of each attempt to change that. */
export function createCommandTracker(parts: TrackerParts) {
  const { inverterId, link, clock, log, alerts, records, writer, guard } = parts;
  const sender = createSender(parts);
  const backOff = createBackOff(clock);
  const undoRecord = () => records.of(inverterId).undoRecord;
  const alertId = (mode: Mode) => `unconfirmed_${mode}_${inverterId}`;
  let standing: StandingCommand | null = null;
  let mustLetGo = undoRecord() !== null;
  let stock: "unseen" | "record_seen" | "note_seen" = "unseen";
  let mustRewrite = false;
  let unsettledUntilMs = Number.NEGATIVE_INFINITY;

  function fail(mode: Mode, fault: Fault): void {
    backOff.add(mode, fault);
    [standing, mustLetGo] = [null, true];
    log.info(`Inverter ${inverterId} did not take ${mode}. ${fault.cause}`);
    if (backOff.failures(mode) < FAILURES_TO_ALERT) return;
    alerts.raise(alertId(mode), `Inverter ${inverterId} does not take the command ${mode}`, fault);
  }

  function succeed(mode: Mode): void {
    backOff.forget(mode);
    alerts.clear(alertId(mode));
  }

  /** Whatever the other party set stays as they set it. The rest is put back. */
  function yieldTo(changed: readonly Reading[]): void {
    const entityId = changed[0]?.readback?.entityId ?? "";
    const held = undoRecord();
    const theirs = changed.map(({ role }) => role);
    const takeover = takenOver(entityId, link.state(entityId)?.state ?? "");
    records.note(inverterId, { takeover, undoRecord: held && withoutRoles(held, theirs) });
    [standing, mustLetGo] = [null, true];
  }

  const unsettled = () => clock.elapsedMs() < unsettledUntilMs;

  return {
    backOff,
    standing: () => standing,
    mustLetGo: () => mustLetGo,
    /** The guard's note has been read, so nothing of ours stands that is not on record. */
    knowsAllChanges: () => stock === "note_seen",
    unsettled,
    renewalDue: () => standing !== null && (mustRewrite || clock.elapsedMs() >= renewalAtMs(standing)),

    /** Something happened that may have changed the entities, and it was not a person. */
    disturb(rewrite: boolean): void {
      unsettledUntilMs = clock.elapsedMs() + UNSETTLED_MS;
      mustRewrite ||= rewrite;
      backOff.hasten("self_consumption");
    },

    /** What did the last run leave? First by our own record, then by the guard's note, which may be newer. */
    takeStock(binding: Binding | null): void {
      const held = undoRecord();
      if (stock === "unseen") {
        stock = "record_seen";
        // The guard read its work back, so what the entities show now is the owner's doing.
        const settled = guard.note() === NOTE_RELEASED && held?.undo.some(({ readback }) => readback);
        if (settled) records.note(inverterId, { undoRecord: null });
        else sender.doubt(held?.undo.map(({ role }) => role) ?? []);
      }
      if (stock === "note_seen" || undoRecord() || !binding) return;
      stock = "note_seen";
      const noted = undoRecordInNote(binding, guard.note() ?? "", link);
      if (noted) records.note(inverterId, { undoRecord: noted });
      mustLetGo = noted !== null;
    },

    /** Makes good a write to the guard's note that was lost. */
    mendNote(): void {
      const held = undoRecord();
      if (held && standing && guard.note() !== null) void guard.arm(held.note);
      else if (!held && stock === "note_seen") void guard.disarm();
    },

    /** Notices where the entities no longer show the standing command. */
    inspect(): void {
      if (!standing) return;
      const changed = standing.readings.filter((reading) => writer.shows(reading) === false);
      const [first] = changed;
      if (!first) return void (clock.elapsedMs() >= standing.settlesAtMs && succeed(standing.command.mode));
      if (mustRewrite) return;
      const cause = causeOfDrift(standing, changed, clock.elapsedMs(), link);
      if (cause === "expired" || unsettled()) [mustRewrite, unsettledUntilMs] = [true, Number.NEGATIVE_INFINITY];
      else if (cause === "refused") fail(standing.command.mode, writer.mismatch(first));
      else yieldTo(changed);
    },

    async give(prepared: Prepared, renews: boolean, signal: AbortSignal): Promise<void> {
      const { binding, command, writes } = prepared;
      const sentAtMs = clock.elapsedMs();
      const before = new Map(writes.map(({ role, readback }) => [role, link.state(readback?.entityId ?? "")?.state]));
      [mustLetGo, mustRewrite, stock] = [false, false, "note_seen"];
      const fault = await sender.give(prepared, signal);
      if (!fault) {
        const settlesAtMs = clock.elapsedMs() + binding.profile.settle_seconds * SECOND_MS;
        const expiresMinutes = modeOf(binding, command)?.expires_minutes ?? null;
        const readings = [...writes, ...modesBeside(writes, binding, link)];
        standing = { command, readings, before, sentAtMs, settlesAtMs, expiresMinutes };
        if (!renews && !mustRewrite) unsettledUntilMs = Number.NEGATIVE_INFINITY;
        succeed("self_consumption");
      } else if (signal.aborted || !link.connected()) standing = null;
      else fail(command.mode, fault);
    },

    async letGo(binding: Binding | null, signal: AbortSignal): Promise<void> {
      const held = undoRecord();
      if (!held) return;
      [standing, mustLetGo] = [null, true];
      const undo = wayBack(held, binding, link);
      const fault = await sender.letGo(undo, stock !== "note_seen" && guard.note() !== held.note, signal);
      if (!fault) {
        mustLetGo = false;
        return succeed("self_consumption");
      }
      if (signal.aborted || !link.connected()) return;
      fail("self_consumption", fault);
      if (backOff.failures("self_consumption") < FAILURES_TO_FORGET) return;
      // An entity that was removed with its integration can never be put back.
      const gone = undo.filter(({ entityId }) => !link.state(entityId)).map(({ role }) => role);
      if (gone.length > 0) records.note(inverterId, { undoRecord: withoutRoles(held, gone) });
    },
  };
}
