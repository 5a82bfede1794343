import * as z from "zod";
import { openMemory } from "../../store/memory.ts";
import type { Inventory, RegistryEntry } from "../inventory.ts";
import type { EntityState } from "../link.ts";
import { isLive } from "./entity-tap.ts";
import type { FeedSetup } from "./feed.ts";

/** An inventory, with the entities that carry one kind of series picked out. */
export interface Survey {
  inventory: Inventory;
  carriers: readonly string[];
  entry(entityId: string): RegistryEntry | null;
}

/** Each helper has a config entry of its own, which says nothing about what belongs together. */
const HELPER_PLATFORMS = ["template", "rest", "mqtt", "sql", "command_line", "scrape", "input_number"];

/** Our own entities repeat what we read, and must not be read back. */
const MAY_CARRY = /^(?:sensor|event)\.(?!batcontrol_)/;

const DAY_WORD =
  /_(?:(?:previous|current|next)_(?:day_rates|rate)|today|tomorrow|heute|vandaag|i_?(?:dag|morg[eo]n)|morgen|d[2-7]|day_[2-7])(?=_|$)/g;

/** A cheap first look, which spares the readers nearly all of a large house's entities. */
function mayCarry({ entityId, attributes }: EntityState): boolean {
  if (!MAY_CARRY.test(entityId)) return false;
  return Object.keys(attributes).some((name) => {
    const value = attributes[name];
    if (typeof value === "object") return name !== "options";
    return typeof value === "string" ? value.length > 40 : /^price|^per_kwh/.test(name);
  });
}

/** An entity that is down loses its attributes, so those that carried a series before are remembered under `name`. */
export function survey(
  inventory: Inventory,
  carries: (state: EntityState) => boolean,
  name: string,
  setup: FeedSetup,
): Survey {
  const entries = new Map(inventory.registry.map((entry) => [entry.entityId, entry]));
  const memory = openMemory(name, z.array(z.string()), setup);
  const remembered = memory.read() ?? [];
  const down = remembered.filter((entityId) => {
    const state = inventory.states.get(entityId);
    return state ? !isLive(state) : entries.get(entityId)?.disabled === false;
  });
  const up = [...inventory.states.values()].filter((state) => mayCarry(state) && carries(state));
  const carriers = [...new Set([...down, ...up.map((state) => state.entityId)])].sort();
  if (carriers.join() !== remembered.join()) memory.write(carriers);
  return { inventory, carriers, entry: (entityId) => entries.get(entityId) ?? null };
}

/** The config entry of the integration behind an entity. */
export function integrationOf(entityId: string, { entry }: Survey): string | null {
  const found = entry(entityId);
  return found && !HELPER_PLATFORMS.includes(found.platform) ? found.configEntryId : null;
}

/** The same for entities that hold one series day by day: "…_today" and "…_tomorrow". */
export function stemOf(entityId: string, found: Survey): string {
  const uniqueId = found.entry(entityId)?.uniqueId?.toLowerCase() ?? "";
  const integration = integrationOf(entityId, found);
  const stem = uniqueId.replace(DAY_WORD, "");
  // The unique id survives a renaming, and is in English whatever the language.
  if (integration && stem !== uniqueId) return `${integration}:${stem}`;
  return entityId.replace(/^\w+\./, "_").replace(DAY_WORD, "");
}

/** Today's entity first: it is the one that must work. */
export function todayFirst(entityIds: readonly string[], { entry }: Survey): string[] {
  const isToday = (entityId: string) =>
    /today|heute|vandaag|i_?dag|current_day/.test(`${entityId} ${entry(entityId)?.uniqueId}`);
  return entityIds.toSorted((one, other) => Number(isToday(other)) - Number(isToday(one)));
}
