import type { Inventory, RegistryEntry } from "../inventory.ts";
import type { EntityState } from "../link.ts";
import { unitOf, wattsPer } from "../state-values.ts";

/** A state with its registry entry. Entities set up in YAML or over REST may have none. */
export interface Entity {
  id: string;
  state: EntityState;
  entry: RegistryEntry | null;
}

export interface Entities {
  get(entityId: string | null | undefined): Entity | null;
  all: readonly Entity[];
  /** The sensors in percent, and those in a unit of power. */
  percentages: readonly Entity[];
  powers: readonly Entity[];
}

export function entitiesOf({ states, registry }: Inventory): Entities {
  const entries = new Map(registry.map((entry) => [entry.entityId, entry]));
  const entityOf = (state: EntityState): Entity => ({
    id: state.entityId,
    state,
    entry: entries.get(state.entityId) ?? null,
  });
  const all = [...states.values()].map(entityOf);
  const sensors = all.filter(({ id }) => id.startsWith("sensor."));
  return {
    all,
    get(entityId) {
      const state = states.get(entityId ?? "");
      return state ? entityOf(state) : null;
    },
    percentages: sensors.filter(({ state }) => unitOf(state) === "%"),
    powers: sensors.filter(({ state }) => wattsPer(unitOf(state)) !== null),
  };
}

export function onSameDevice(one: Entity | null, other: Entity): boolean {
  return Boolean(one?.entry?.deviceId) && one?.entry?.deviceId === other.entry?.deviceId;
}

export function inSameEntry(one: Entity | null, other: Entity): boolean {
  return Boolean(one?.entry?.configEntryId) && one?.entry?.configEntryId === other.entry?.configEntryId;
}

/** Lower case, with an underscore between words and at both ends, so that `_word_` finds a whole word. */
export function wordsOf(text: string): string {
  return `_${text.toLowerCase()}_`.replace(/[^\p{L}\d]+/gu, "_");
}

/** All that an entity is called, apart from its domain. */
export function namesOf({ id, entry }: Entity): string {
  return wordsOf(`${id.slice(id.indexOf(".") + 1)} ${entry?.translationKey ?? ""} ${entry?.originalName ?? ""}`);
}

/** The first of these lists that is not empty. */
export function narrowest<Item>(...lists: readonly (readonly Item[])[]): readonly Item[] {
  return lists.find((list) => list.length > 0) ?? [];
}

export function idsOf(entities: readonly Entity[]): string[] {
  return entities.map(({ id }) => id);
}
