import type { Cancel, Clock } from "../../core/clock.ts";
import type { Fault } from "../../core/fault.ts";
import { withFullStop } from "../../core/fault.ts";
import { createListeners } from "../../core/listeners.ts";
import { SECOND_MS } from "../../core/time.ts";
import { messageOf } from "../../runtime/owner-error.ts";
import type { Link } from "../link.ts";
import { expectedValue, readsAs, type Write } from "./write.ts";

/** Integrations poll their inverter about every half minute. */
const READBACK_MS = 45 * SECOND_MS;
const BUSY_SCRIPT_MS = SECOND_MS;
/** A call that is under way may still land. The next write waits this long for it, so as to land after it. */
const LAST_CALL_MS = SECOND_MS;
/** The link gives an action up after a minute. */
const UNANSWERED_MS = 60 * SECOND_MS;

/** Sends writes to one inverter and reads them back. Nothing here rejects. */
export interface Writer {
  /** Replaces the watched entities. */
  watch(entityIds: readonly string[]): void;
  /** The states of the watched entities are in. */
  ready(): boolean;
  /** `null` where it has no read-back, or that says nothing. */
  shows(write: Pick<Write, "readback">): boolean | null;
  send(write: Write, signal: AbortSignal): Promise<Fault | null>;
  confirm(writes: readonly Write[], signal: AbortSignal): Promise<Fault | null>;
  /** The roles of the writes that were called off, and that Home Assistant is still working on. */
  unanswered(): string[];
  /** Resolves when there are none. */
  answered(signal: AbortSignal): Promise<void>;
  /** What is wrong with a write that does not read back. */
  mismatch(write: Pick<Write, "entityId" | "readback">): Fault;
  onChange(listener: (entityId: string) => void): Cancel;
}

export function createWriter({ link, clock }: { link: Link; clock: Clock }): Writer {
  const changes = createListeners<string>();
  const answers = createListeners();
  const unheard = new Set<string>();
  const underWay = new Set<{ role: string }>();
  let watched = "";
  let unwatch: Cancel = () => {};

  /** Resolves when `done` holds, the time is up or `signal` fires. */
  function until(done: () => boolean, limitMs: number, signal: AbortSignal): Promise<void> {
    if (done() || signal.aborted) return Promise.resolve();
    return new Promise((resolve) => {
      const look = () => done() && finish();
      const cancels = [clock.after(limitMs, finish), changes.add(look), answers.add(look)];
      signal.addEventListener("abort", finish);
      function finish(): void {
        for (const cancel of cancels) cancel();
        signal.removeEventListener("abort", finish);
        resolve();
      }
    });
  }

  function call(action: string, data: Write["data"], signal: AbortSignal, role?: string): Promise<string | null> {
    const entry = role === undefined ? null : { role };
    if (entry) underWay.add(entry);
    return new Promise((resolve) => {
      let cancel: Cancel = () => {};
      const giveUp = () => {
        cancel = clock.after(LAST_CALL_MS, () => resolve("It did not answer."));
      };
      signal.addEventListener("abort", giveUp);
      void link
        .callAction({ action, data })
        .then(() => null, messageOf)
        .then((refusal) => {
          cancel();
          signal.removeEventListener("abort", giveUp);
          resolve(refusal);
          if (entry && underWay.delete(entry)) answers.emit();
        });
    });
  }

  /** A script in single mode drops a second run without an error, and that run may be the one that lets go. */
  async function makeWayForScript(entityId: string, signal: AbortSignal): Promise<void> {
    const idle = () => link.state(entityId)?.state !== "on";
    await until(idle, BUSY_SCRIPT_MS, signal);
    if (!idle() && !signal.aborted && link.state(entityId)?.attributes.mode === "single") {
      await call("script.turn_off", { entity_id: entityId }, signal);
    }
  }

  const shows = ({ readback }: Pick<Write, "readback">) => readback && readsAs(readback, link.state(readback.entityId));

  function mismatch({ readback, entityId }: Pick<Write, "entityId" | "readback">): Fault {
    const shownBy = readback?.entityId ?? entityId;
    const state = link.state(shownBy)?.state ?? "missing";
    return {
      cause: readback
        ? `${shownBy} should read "${expectedValue(readback)}", but it is "${state}".`
        : `${shownBy} is ${state}.`,
      cure: "Check that the integration reaches the inverter and may write to it, and that nothing else sets this entity.",
    };
  }

  return {
    watch(entityIds) {
      const distinct = [...new Set(entityIds)].sort();
      if (distinct.join() === watched) return;
      const known = watched.split(",").filter((entityId) => !unheard.has(entityId));
      watched = distinct.join();
      unheard.clear();
      for (const entityId of distinct) if (!known.includes(entityId)) unheard.add(entityId);
      const unwatchEarlier = unwatch;
      const hear = (entityId: string) => {
        unheard.delete(entityId);
        changes.emit(entityId);
      };
      unwatch = distinct.length > 0 ? link.watch(distinct, hear) : () => {};
      unwatchEarlier();
    },
    ready: () => link.connected() && unheard.size === 0,
    shows,
    mismatch,
    unanswered: () => [...underWay].map(({ role }) => role),
    answered: (signal) => until(() => underWay.size === 0, UNANSWERED_MS, signal),
    async send(write, signal) {
      const { action, data, entityId } = write;
      if (action === "script.turn_on") await makeWayForScript(entityId, signal);
      const refusal = signal.aborted ? "It was called off." : await call(action, data, signal, write.role);
      if (refusal !== null) {
        return {
          cause: `Home Assistant did not carry out ${action} for ${entityId}: ${withFullStop(refusal)}`,
          cure: "Look for the reason in Home Assistant's log.",
        };
      }
      if (write.refresh && !signal.aborted) await call("homeassistant.update_entity", { entity_id: entityId }, signal);
      // Home Assistant reports success for an entity that is not there.
      const absent = (link.state(entityId)?.state ?? "unavailable") === "unavailable";
      return absent && !write.readback ? mismatch(write) : null;
    },
    async confirm(writes, signal) {
      const unconfirmed = () => writes.find((write) => write.readback && !shows(write));
      await until(() => !unconfirmed(), READBACK_MS, signal);
      const write = unconfirmed();
      return write ? mismatch(write) : null;
    },
    onChange: changes.add,
  };
}
