import type { Command } from "../../core/modes.ts";
import { MINUTE_MS, SECOND_MS } from "../../core/time.ts";
import type { States } from "../../homeassistant/inverters/amounts.ts";
import type { Binding } from "../../homeassistant/inverters/binding.ts";
import { comparable, type Write } from "../../homeassistant/inverters/write.ts";
import { knownState } from "../../homeassistant/state-values.ts";

export type Reading = Pick<Write, "role" | "entityId" | "readback">;

/** A command that was written and read back. Its times are elapsed time, which no clock jump moves. */
export interface StandingCommand {
  command: Command;
  /** How the entities must go on reading. */
  readings: readonly Reading[];
  /** What each entity showed before, by role. */
  before: ReadonlyMap<string, string | undefined>;
  sentAtMs: number;
  settlesAtMs: number;
  expiresMinutes: number | null;
}

/** Inverters count whole minutes. */
const EARLY_EXPIRY_MS = 60 * SECOND_MS;

/** After two thirds of its life, which leaves time for a restart of Core. */
export function renewalAtMs({ sentAtMs, expiresMinutes }: StandingCommand): number {
  return sentAtMs + ((expiresMinutes ?? Number.POSITIVE_INFINITY) * MINUTE_MS * 2) / 3;
}

/** A hold may only lower a limit. An owner who then changes the inverter's mode has still taken over. */
export function modesBeside(writes: readonly Write[], binding: Binding, states: States): Reading[] {
  return [...binding.entities].flatMap(([role, { entityId }]) => {
    const { domain, unit } = binding.profile.entities[role] ?? {};
    const isMode = !unit && domain !== "button" && domain !== "script";
    const text = knownState(states.state(entityId));
    const written = writes.some(({ readback }) => readback?.entityId === entityId);
    return isMode && text !== null && !written ? [{ role, entityId, readback: { entityId, text, prefix: false } }] : [];
  });
}

/** Why entities no longer show a standing command. */
export function causeOfDrift(standing: StandingCommand, changed: readonly Reading[], nowMs: number, states: States) {
  const { sentAtMs, expiresMinutes, settlesAtMs, before } = standing;
  if (expiresMinutes && nowMs >= sentAtMs + expiresMinutes * MINUTE_MS - EARLY_EXPIRY_MS) return "expired";
  // An inverter that refuses a write keeps its old option, or cuts a number to its own range.
  const fellBack = ({ role, readback }: Reading) =>
    readback &&
    ("number" in readback ||
      comparable(states.state(readback.entityId)?.state ?? "") === comparable(before.get(role) ?? ""));
  return nowMs < settlesAtMs && changed.every(fellBack) ? "refused" : "someone_else";
}
