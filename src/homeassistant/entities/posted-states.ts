import type { Cancel } from "../../core/clock.ts";
import type { RegistryEntry } from "../inventory.ts";
import { type Link, unlessRefused } from "../link.ts";
import { DEVICE_ID, DEVICE_NAME, entityIdOf, type OwnEntity, takesCommands, uniqueIdOf } from "./entity.ts";

/** Tells a posted state from an MQTT entity's, also after a restart of ours. The recorder skips this attribute. */
const POSTED_MARK = `Posted by ${DEVICE_NAME}`;

/** Our entities as plain states, which need no broker, and which Core forgets when it restarts. */
export interface PostedStates {
  /** An entity that came by MQTT keeps the id that the owner gave it, and stays away if the owner disabled it. */
  locate(registry: readonly RegistryEntry[]): void;
  /** Watches what Core shows for these. */
  follow(entities: readonly OwnEntity[]): void;
  /** Posts those that Core does not have as they are. */
  post(): Promise<void>;
  /** Frees the ids, or an MQTT entity would get a second one. Resolves to whether any was taken. */
  withdraw(): Promise<boolean>;
  /** Core shows at least one of them alive, and not from a post. */
  shownByMqtt(): boolean;
  /** Marks what was posted as unavailable. */
  stop(): Promise<void>;
}

function bodyOf({ name, traits, state, attributes }: OwnEntity) {
  return {
    state: String(state ?? "unknown"),
    attributes: { ...attributes, ...traits, friendly_name: `${DEVICE_NAME} ${name}`, attribution: POSTED_MARK },
  };
}

/** `onForeignChange`: Core's state of one of them was written or removed by someone else. */
export function createPostedStates(link: Link, onForeignChange: () => void): PostedStates {
  const sent = new Map<string, string>();
  let registered = new Map<string | null, RegistryEntry>();
  let followed = new Map<string, OwnEntity>();
  let stopWatching: Cancel | undefined;

  const isPosted = (entityId: string) => link.state(entityId)?.attributes.attribution === POSTED_MARK;
  const pathOf = (entityId: string) => `/api/states/${entityId}`;

  function hear(entityId: string): void {
    if (isPosted(entityId)) return;
    sent.delete(entityId);
    onForeignChange();
  }

  async function post(entityId: string, body: object): Promise<void> {
    const json = JSON.stringify(body);
    if (sent.get(entityId) === json) return;
    sent.set(entityId, json);
    try {
      await link.rest("POST", pathOf(entityId), body);
    } catch (error) {
      sent.delete(entityId);
      throw error;
    }
  }

  return {
    locate(registry) {
      const ours = registry.filter(({ platform, uniqueId }) => platform === "mqtt" && uniqueId?.startsWith(DEVICE_ID));
      registered = new Map(ours.map((entry) => [entry.uniqueId, entry]));
    },
    follow(entities) {
      const before = [...followed.keys()].join();
      followed = new Map(
        entities.flatMap((entity) => {
          const entry = registered.get(uniqueIdOf(entity));
          return takesCommands(entity) || entry?.disabled ? [] : [[entry?.entityId ?? entityIdOf(entity), entity]];
        }),
      );
      if ([...followed.keys()].join() === before) return;
      const stopEarlier = stopWatching;
      stopWatching = link.watch([...followed.keys()], hear);
      stopEarlier?.();
    },
    async post() {
      for (const [entityId, entity] of followed) await post(entityId, bodyOf(entity));
    },
    async withdraw() {
      // Asked, not taken from the watch: at a start, its first states may still be on their way.
      let withdrawn = false;
      for (const entityId of followed.keys()) {
        const shown = await unlessRefused(link.rest("GET", pathOf(entityId)));
        if (Object(shown).attributes?.attribution !== POSTED_MARK) continue;
        await link.rest("DELETE", pathOf(entityId));
        withdrawn = true;
      }
      sent.clear();
      return withdrawn;
    },
    shownByMqtt: () =>
      [...followed.keys()].some((id) => (link.state(id)?.state ?? "unavailable") !== "unavailable" && !isPosted(id)),
    async stop() {
      stopWatching?.();
      const posted = [...followed].filter(([entityId]) => sent.has(entityId));
      followed = new Map();
      await Promise.allSettled(
        posted.map(([entityId, entity]) => post(entityId, bodyOf({ ...entity, state: "unavailable", attributes: {} }))),
      );
    },
  };
}
