import { isDeepStrictEqual } from "node:util";
import type { Clock } from "../../core/clock.ts";
import { createListeners, type Listeners } from "../../core/listeners.ts";
import type { EntityState } from "../../homeassistant/link.ts";

export type Attributes = EntityState["attributes"];

interface StateChange {
  entityId: string;
  before: EntityState | undefined;
  after: EntityState | undefined;
}

export interface States {
  all: ReadonlyMap<string, EntityState>;
  set(entityId: string, state: string, attributes: Attributes): void;
  remove(entityId: string): void;
  onChange: Listeners<StateChange>["add"];
}

export const CONTEXT = { id: "simulated", parent_id: null, user_id: null };

export function createStates(clock: Clock): States {
  const all = new Map<string, EntityState>();
  const changes = createListeners<StateChange>();
  return {
    all,
    onChange: changes.add,
    set(entityId, state, attributes) {
      const before = all.get(entityId);
      const sameState = before?.state === state;
      if (sameState && isDeepStrictEqual(before.attributes, attributes)) return;
      const lastUpdatedMs = clock.nowMs();
      const lastChangedMs = sameState ? before.lastChangedMs : lastUpdatedMs;
      const after = { entityId, state, attributes, lastChangedMs, lastUpdatedMs };
      all.set(entityId, after);
      changes.emit({ entityId, before, after });
    },
    remove(entityId) {
      const before = all.get(entityId);
      if (all.delete(entityId)) changes.emit({ entityId, before, after: undefined });
    },
  };
}

/** As Python writes it. */
export function isoTime(timeMs: number): string {
  return new Date(timeMs).toISOString().replace("Z", "000+00:00");
}

/** As `get_states` and the REST API give it. */
export function fullState({ entityId, state, attributes, lastChangedMs, lastUpdatedMs }: EntityState) {
  return {
    entity_id: entityId,
    state,
    attributes,
    last_changed: isoTime(lastChangedMs),
    last_reported: isoTime(lastUpdatedMs),
    last_updated: isoTime(lastUpdatedMs),
    context: CONTEXT,
  };
}

/** As `subscribe_entities` gives it at first. */
export function compressedState({ state, attributes, lastChangedMs, lastUpdatedMs }: EntityState) {
  const updated = lastUpdatedMs === lastChangedMs ? {} : { lu: lastUpdatedMs / 1000 };
  return { s: state, a: attributes, c: CONTEXT.id, lc: lastChangedMs / 1000, ...updated };
}

function difference(before: EntityState, after: EntityState) {
  const changed = Object.entries(after.attributes).filter(
    ([name, value]) => !isDeepStrictEqual(before.attributes[name], value),
  );
  const removed = Object.keys(before.attributes).filter((name) => !(name in after.attributes));
  const seconds = after.lastUpdatedMs / 1000;
  return {
    "+": {
      ...(before.state === after.state ? { lu: seconds } : { s: after.state, lc: seconds }),
      c: CONTEXT.id,
      ...(changed.length > 0 && { a: Object.fromEntries(changed) }),
    },
    ...(removed.length > 0 && { "-": { a: removed } }),
  };
}

/** As `subscribe_entities` gives it later: added, changed or removed. */
export function compressedChange({ entityId, before, after }: StateChange) {
  if (!after) return { r: [entityId] };
  return before ? { c: { [entityId]: difference(before, after) } } : { a: { [entityId]: compressedState(after) } };
}
