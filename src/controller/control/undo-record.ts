import type { States } from "../../homeassistant/inverters/amounts.ts";
import type { Binding } from "../../homeassistant/inverters/binding.ts";
import { fromNote, toNote } from "../../homeassistant/inverters/guard-note.ts";
import { type Found, undoWrites } from "../../homeassistant/inverters/steps.ts";
import type { Write } from "../../homeassistant/inverters/write.ts";
import type { UndoRecord } from "./records.ts";

export function undoRecordOf(binding: Binding, found: Found, states: States): UndoRecord {
  const { profile } = binding;
  return {
    profile: profile.id,
    mode: null,
    found,
    note: toNote(profile, found),
    undo: undoWrites(binding, found, states),
  };
}

export function withoutRoles(undoRecord: UndoRecord, roles: readonly string[]): UndoRecord {
  const found = Object.fromEntries(Object.entries(undoRecord.found).filter(([role]) => !roles.includes(role)));
  return { ...undoRecord, found, undo: undoRecord.undo.filter(({ role }) => !roles.includes(role)) };
}

/** A command that only the guard's note remembers, as after a lost database or a restored backup. */
export function undoRecordInNote(binding: Binding, note: string, states: States): UndoRecord | null {
  const found = fromNote(binding.profile, note);
  return found && undoRecordOf(binding, found, states);
}

/** The stored way back, following any entity that has been renamed since. */
export function wayBack(undoRecord: UndoRecord, binding: Binding | null, states: States): Write[] {
  const current = binding?.profile.id === undoRecord.profile ? undoWrites(binding, undoRecord.found, states) : [];
  const exists = ({ entityId, readback }: Write) =>
    states.state(entityId) && states.state(readback?.entityId ?? entityId);
  return undoRecord.undo.map((write) =>
    exists(write) ? write : (current.find(({ role }) => role === write.role) ?? write),
  );
}

/** It was made for another profile, or for other entities that still exist. So no new command may build on it. */
export function isForeign(undoRecord: UndoRecord, binding: Binding, states: States): boolean {
  const moved = ({ role, entityId }: Write) =>
    binding.entities.get(role)?.entityId !== entityId && states.state(entityId) !== null;
  return undoRecord.profile !== binding.profile.id || undoRecord.undo.some(moved);
}

export function entitiesOf(writes: readonly Write[]): string[] {
  return writes.flatMap(({ entityId, readback }) => [entityId, readback?.entityId ?? entityId]);
}
