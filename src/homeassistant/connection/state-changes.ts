import * as z from "zod";
import type { Cancel } from "../../core/clock.ts";
import { SECOND_MS } from "../../core/time.ts";
import type { Channel } from "./channel.ts";

const seconds = z
  .string()
  .transform((time) => Date.parse(time) / SECOND_MS)
  .pipe(z.number())
  .catch(0);

const fullState = z.object({
  entity_id: z.string(),
  state: z.string(),
  attributes: z.unknown(),
  last_changed: seconds,
  last_updated: seconds,
});

const stateChanged = z.object({ data: z.object({ entity_id: z.string(), new_state: fullState.nullable() }) });

function added(states: readonly z.output<typeof fullState>[]) {
  const entries = states.map(({ entity_id, state: s, attributes: a, last_changed: lc, last_updated: lu }) => [
    entity_id,
    { s, a, lc, lu },
  ]);
  return { a: Object.fromEntries(entries) };
}

/** The events of `subscribe_entities`, from a server that refuses it. Costly: the whole house's changes arrive. */
export async function subscribeByStateChanges(
  channel: Channel,
  entityIds: readonly string[],
  listener: (event: unknown) => void,
): Promise<Cancel> {
  let early: unknown[] | null = [];
  const cancel = await channel.subscribe({ type: "subscribe_events", event_type: "state_changed" }, (event) => {
    const change = stateChanged.safeParse(event).data?.data;
    if (!change || !entityIds.includes(change.entity_id)) return;
    const translated = change.new_state ? added([change.new_state]) : { r: [change.entity_id] };
    if (early) early.push(translated);
    else listener(translated);
  });
  try {
    const states = [];
    for await (const piece of await channel.list({ type: "get_states" })) {
      const read = piece.flatMap((item) => fullState.safeParse(item).data ?? []);
      states.push(...read.filter(({ entity_id }) => entityIds.includes(entity_id)));
    }
    for (const event of [added(states), ...early]) listener(event);
    early = null;
    return cancel;
  } catch (error) {
    cancel();
    throw error;
  }
}
