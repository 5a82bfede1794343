import * as z from "zod";
import type { Cancel } from "../../core/clock.ts";
import { isEntityId } from "../../homeassistant/connection/subscriptions.ts";
import type { Hub } from "./hub.ts";
import { checked } from "./refusal.ts";
import { CONTEXT, compressedChange, compressedState, fullState, isoTime } from "./states.ts";

/** `first` is the event that follows the command's result at once. */
type Subscribe = (hub: Hub, fields: unknown, send: (event: unknown) => void) => { cancel: Cancel; first?: unknown };

const entitiesRequest = z.strictObject({ entity_ids: z.array(z.string().refine(isEntityId)).default([]) });
const eventsRequest = z.strictObject({ event_type: z.string() });

const toEntities: Subscribe = ({ states }, fields, send) => {
  const ids = new Set(checked(entitiesRequest, fields).entity_ids);
  const wanted = ({ entityId }: { entityId: string }) => ids.size === 0 || ids.has(entityId);
  const present = [...states.all.values()].filter(wanted);
  return {
    first: { a: Object.fromEntries(present.map((state) => [state.entityId, compressedState(state)])) },
    cancel: states.onChange((change) => {
      if (wanted(change)) send(compressedChange(change));
    }),
  };
};

const toEvents: Subscribe = ({ states, onEvent, clock }, fields, send) => {
  const { event_type: wanted } = checked(eventsRequest, fields);
  const tell = (data: unknown) =>
    send({ event_type: wanted, data, origin: "LOCAL", time_fired: isoTime(clock.nowMs()), context: CONTEXT });
  if (wanted !== "state_changed")
    return { cancel: onEvent(({ eventType, data }) => eventType === wanted && tell(data)) };
  return {
    cancel: states.onChange(({ entityId, before, after }) =>
      tell({
        entity_id: entityId,
        old_state: before ? fullState(before) : null,
        new_state: after ? fullState(after) : null,
      }),
    ),
  };
};

/** The websocket commands that go on sending events. */
export const SUBSCRIPTIONS: ReadonlyMap<string, Subscribe> = new Map([
  ["subscribe_entities", toEntities],
  ["subscribe_events", toEvents],
]);
