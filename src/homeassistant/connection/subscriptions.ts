import * as z from "zod";
import type { Cancel } from "../../core/clock.ts";
import type { Log } from "../../runtime/log.ts";
import { type EntityState, type Link, LinkError, type Message, unlessRefused } from "../link.ts";
import type { Channel } from "./channel.ts";
import { applyEntityEvent } from "./entity-states.ts";
import { subscribeByStateChanges } from "./state-changes.ts";

interface Subscription {
  message: Message;
  /** Another way to the same events, where `message` is refused. */
  instead?(channel: Channel, listener: (event: unknown) => void): Promise<Cancel>;
  /** `first` marks the first event on each channel. */
  hear(event: unknown, first: boolean): void;
  cancelOnChannel: Cancel | null;
}

interface Subscriptions extends Pick<Link, "watch" | "state" | "onEvent"> {
  /** Renews every subscription on a new channel. Listeners hear nothing until `release`. */
  renew(channel: Channel): Promise<void>;
  release(): void;
  drop(): void;
}

/** Stands in for a list with no well-formed id, so that its listener still learns that there is nothing. */
const NO_SUCH_ENTITY = "sensor.batcontrol_edge_none";

const busEvent = z.object({ data: z.unknown() });

/** What is subscribed to, kept across connections, and the states of the entities watched. */
export function createSubscriptions(log: Log): Subscriptions {
  const subscriptions = new Set<Subscription>();
  const states = new Map<string, EntityState>();
  const watcherCounts = new Map<string, number>();
  let channel: Channel | null = null;
  let heldBack: (() => void)[] | null = null;

  /** One listener's mistake must not end the connection for all. */
  function tell(subscription: Subscription, call: () => void): void {
    if (heldBack) return void heldBack.push(() => tell(subscription, call));
    try {
      if (subscriptions.has(subscription)) call();
    } catch (err) {
      log.error({ err }, "A change in Home Assistant could not be handled.");
    }
  }

  async function open(subscription: Subscription, on: Channel): Promise<void> {
    let first = true;
    const listener = (event: unknown) => {
      if (subscriptions.has(subscription) && channel === on) subscription.hear(event, first);
      first = false;
    };
    try {
      const asked = on.subscribe(subscription.message, listener);
      const { instead } = subscription;
      const cancel = instead ? ((await unlessRefused(asked)) ?? (await instead(on, listener))) : await asked;
      if (subscriptions.has(subscription)) subscription.cancelOnChannel = cancel;
      else cancel();
    } catch (err) {
      if (!(err instanceof LinkError) || err.code === "disconnected") return;
      // A subscription that silently never starts would leave readings frozen; a new channel tries it again.
      if (err.code === "timeout") on.end(err);
      else log.warn(subscription.message, `Home Assistant refused a subscription: ${err.message}`);
    }
  }

  function add(subscription: Subscription): Cancel {
    subscriptions.add(subscription);
    if (channel) void open(subscription, channel);
    return () => {
      if (subscriptions.delete(subscription)) subscription.cancelOnChannel?.();
    };
  }

  function countWatchers(entityIds: readonly string[], step: number): void {
    for (const entityId of entityIds) {
      const count = (watcherCounts.get(entityId) ?? 0) + step;
      if (count > 0) watcherCounts.set(entityId, count);
      else if (watcherCounts.delete(entityId)) states.delete(entityId);
    }
  }

  function watch(wanted: readonly string[], listener: (entityId: string) => void): Cancel {
    // Core takes an empty list to mean every entity, and refuses a whole list for one id that is not well-formed.
    const entityIds = [...new Set(wanted)].filter(isEntityId);
    if (wanted.length === 0) return () => {};
    if (entityIds.length === 0) entityIds.push(NO_SUCH_ENTITY);
    const subscription: Subscription = {
      message: { type: "subscribe_entities", entity_ids: entityIds },
      instead: (on, hear) => subscribeByStateChanges(on, entityIds, hear),
      cancelOnChannel: null,
      hear(event, first) {
        if (first) for (const entityId of entityIds) states.delete(entityId);
        const touched = applyEntityEvent(states, event);
        for (const entityId of first ? wanted : touched) tell(subscription, () => listener(entityId));
      },
    };
    countWatchers(entityIds, 1);
    const cancel = add(subscription);
    return () => {
      if (subscriptions.has(subscription)) countWatchers(entityIds, -1);
      cancel();
    };
  }

  return {
    watch,
    state: (entityId) => states.get(entityId) ?? null,
    onEvent(eventType, listener) {
      const subscription: Subscription = {
        message: { type: "subscribe_events", event_type: eventType },
        cancelOnChannel: null,
        hear: (event) => tell(subscription, () => listener(busEvent.safeParse(event).data?.data)),
      };
      return add(subscription);
    },
    async renew(fresh) {
      channel = fresh;
      heldBack = [];
      await Promise.all([...subscriptions].map((subscription) => open(subscription, fresh)));
      // States follow their subscription's result, so they are in once a later ping is answered.
      await unlessRefused(fresh.request({ type: "ping" }));
    },
    release() {
      const calls = heldBack ?? [];
      heldBack = null;
      for (const call of calls) call();
    },
    drop() {
      channel = null;
      heldBack = null;
    },
  };
}

/** Core's own rule: no underscore at either end of a part, and no two in a row. */
export function isEntityId(text: string): boolean {
  return /^(?!.+__)(?!_)[\da-z_]+(?<!_)\.(?!_)[\da-z_]+(?<!_)$/.test(text);
}
