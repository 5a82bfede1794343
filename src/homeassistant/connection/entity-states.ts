import * as z from "zod";
import { SECOND_MS } from "../../core/time.ts";
import type { EntityState } from "../link.ts";

/** Times are in seconds. `lu` is left out where it equals `lc`. */
const compressed = z.object({
  s: z.string().optional(),
  a: z.record(z.string(), z.unknown()).optional(),
  lc: z.number().optional(),
  lu: z.number().optional(),
});

const difference = z.object({
  "+": compressed.optional(),
  "-": z.object({ a: z.array(z.string()).optional() }).optional(),
});

/** An event of `subscribe_entities`: entities added, changed and removed. */
const entityEvent = z.object({
  a: z.record(z.string(), compressed).optional(),
  c: z.record(z.string(), difference).optional(),
  r: z.array(z.string()).optional(),
});

function toMs(seconds: number | undefined): number | undefined {
  return seconds === undefined ? undefined : Math.round(seconds * SECOND_MS);
}

function expanded(entityId: string, { s, a, lc, lu }: z.output<typeof compressed>): EntityState {
  const lastChangedMs = toMs(lc) ?? 0;
  return {
    entityId,
    state: s ?? "unknown",
    attributes: a ?? {},
    lastChangedMs,
    lastUpdatedMs: toMs(lu) ?? lastChangedMs,
  };
}

/** `attributes` stays the same object while no attribute changes, so that a reader can tell cheaply. */
function changed(before: EntityState, { "+": added = {}, "-": removed }: z.output<typeof difference>): EntityState {
  let attributes = before.attributes;
  if (added.a || removed?.a) {
    const kept = Object.entries(attributes).filter(([name]) => !removed?.a?.includes(name));
    attributes = { ...Object.fromEntries(kept), ...added.a };
  }
  return {
    entityId: before.entityId,
    state: added.s ?? before.state,
    attributes,
    lastChangedMs: toMs(added.lc) ?? before.lastChangedMs,
    lastUpdatedMs: toMs(added.lu ?? added.lc) ?? before.lastUpdatedMs,
  };
}

/** Returns the ids that the event touched. */
export function applyEntityEvent(states: Map<string, EntityState>, event: unknown): string[] {
  const { a = {}, c = {}, r = [] } = entityEvent.safeParse(event).data ?? {};
  for (const [entityId, state] of Object.entries(a)) states.set(entityId, expanded(entityId, state));
  for (const [entityId, change] of Object.entries(c)) {
    const before = states.get(entityId);
    if (before) states.set(entityId, changed(before, change));
  }
  for (const entityId of r) states.delete(entityId);
  return [...Object.keys(a), ...Object.keys(c), ...r];
}
