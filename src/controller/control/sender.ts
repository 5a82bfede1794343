import type { Fault } from "../../core/fault.ts";
import type { Command } from "../../core/modes.ts";
import { isForcedMode } from "../../core/modes.ts";
import type { States } from "../../homeassistant/inverters/amounts.ts";
import type { Binding } from "../../homeassistant/inverters/binding.ts";
import type { Guard } from "../../homeassistant/inverters/guard.ts";
import { commandWrites, modeOf } from "../../homeassistant/inverters/steps.ts";
import { setsNumber, type Write } from "../../homeassistant/inverters/write.ts";
import type { Writer } from "../../homeassistant/inverters/writer.ts";
import type { ControlRecords, UndoRecord } from "./records.ts";
import { undoRecordOf, withoutRoles } from "./undo-record.ts";

/** A command worked out to the last call, with all that is needed to take it back. */
export interface Prepared {
  binding: Binding;
  command: Command;
  writes: Write[];
  undoRecord: UndoRecord;
  /** It takes the place of a forced charge or export. */
  endsForced: boolean;
}

/** With a script the owner decides on expiry, so a missing guard is only a warning. */
export function needsGuard(binding: Binding, command: Command): boolean {
  const mode = modeOf(binding, command);
  return binding.profile.id !== "script" && (!mode?.expires_minutes || mode.leaves_settings);
}

/** Throws an `OwnerError` where the command cannot be given. */
export function prepare(binding: Binding, command: Command, earlier: UndoRecord | null, states: States): Prepared {
  const { writes, found } = commandWrites(binding, command, earlier?.found ?? {}, states);
  const undoRecord = { ...undoRecordOf(binding, found, states), mode: command.mode };
  const endsForced = isForcedMode(earlier?.mode ?? "self_consumption") && !isForcedMode(command.mode);
  return { binding, command, writes, undoRecord, endsForced };
}

interface SenderParts {
  inverterId: string;
  writer: Writer;
  guard: Guard;
  records: ControlRecords;
}

/** The two things that are ever done to an inverter. Each resolves to what went wrong. */
export function createSender({ inverterId, writer, guard, records }: SenderParts) {
  /** Sent, and not seen since: the entity may show its old value while the new one is on its way. */
  const inDoubt = new Set<string>();

  const isDue = (write: Write) => write.always || inDoubt.has(write.role) || writer.shows(write) !== true;

  async function confirm(writes: readonly Write[], signal: AbortSignal): Promise<Fault | null> {
    const fault = await writer.confirm(writes, signal);
    for (const write of writes) if (writer.shows(write) !== false && !signal.aborted) inDoubt.delete(write.role);
    return fault;
  }

  function send(write: Write, signal: AbortSignal): Promise<Fault | null> {
    inDoubt.add(write.role);
    return writer.send(write, signal);
  }

  /** Stops at the first write that fails, so that no mode is switched on over a power that was not taken. */
  async function sendInTurn(writes: readonly Write[], signal: AbortSignal): Promise<Fault | null> {
    for (const write of writes) {
      const fault = isDue(write) ? ((await send(write, signal)) ?? (await confirm([write], signal))) : null;
      if (fault) return fault;
    }
    return null;
  }

  /** Goes on past a write that fails: the next may be enough to end the command. */
  async function sendAll(writes: readonly Write[], signal: AbortSignal): Promise<Fault | null> {
    let refusal: Fault | null = null;
    for (const write of writes) {
      const fault = isDue(write) ? await send(write, signal) : null;
      refusal ??= fault;
    }
    return refusal;
  }

  /** A slow call that was called off may land after the writes that undo it. Those are then sent once more. */
  async function outlastLateCalls(attempt: () => Promise<Fault | null>, signal: AbortSignal): Promise<Fault | null> {
    const lateRoles = writer.unanswered();
    const fault = await attempt();
    if (fault || lateRoles.length === 0) return fault;
    for (const role of lateRoles) inDoubt.add(role);
    await writer.answered(signal);
    return attempt();
  }

  return {
    /** What undoes it must be on record already. */
    async give(
      { binding, command, writes, undoRecord, endsForced }: Prepared,
      signal: AbortSignal,
    ): Promise<Fault | null> {
      const unarmed = guard.note() === null ? guard.fault() : await guard.arm(undoRecord.note);
      if (unarmed && needsGuard(binding, command)) return unarmed;
      const leftovers = undoRecord.undo.filter(({ role }) => !writes.some((write) => write.role === role));
      // A forced mode ends before anything is waited for. The old mode's limits stay on until the new mode stands.
      const first = endsForced ? leftovers.filter((write) => !setsNumber(write)) : [];
      const last = leftovers.filter((write) => !first.includes(write));
      const attempt = async () =>
        (await sendAll(first, signal)) ??
        (await sendInTurn(writes, signal)) ??
        (await confirm(first, signal)) ??
        (await sendInTurn(last, signal)) ??
        confirm([...writes, ...leftovers], signal);
      const fault = await outlastLateCalls(attempt, signal);
      const undone = leftovers.map(({ role }) => role);
      if (!fault) records.note(inverterId, { undoRecord: withoutRoles(undoRecord, undone) });
      return fault;
    },

    /** Asks nothing of the disk until it is done. */
    async letGo(undo: readonly Write[], keepNote: boolean, signal: AbortSignal): Promise<Fault | null> {
      const modes = undo.filter((write) => !setsNumber(write));
      const putBack = async (writes: readonly Write[]) => (await sendAll(writes, signal)) ?? confirm(writes, signal);
      // No limit is lifted while a call that forces a mode may yet land.
      const fault = (await outlastLateCalls(() => putBack(modes), signal)) ?? (await putBack(undo.filter(setsNumber)));
      if (fault) return fault;
      if (!keepNote) await guard.disarm();
      records.note(inverterId, { undoRecord: null });
      return null;
    },

    doubt(roles: readonly string[]): void {
      for (const role of roles) inDoubt.add(role);
    },
  };
}
