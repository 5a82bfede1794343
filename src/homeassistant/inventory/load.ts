import * as z from "zod";
import { isOwnEntityId } from "../entities/entity.ts";
import type { ConfigEntry, EnergySetup, Inventory, RegistryEntry } from "../inventory.ts";
import { type EntityState, type Link, unlessRefused } from "../link.ts";
import { energyPreferences } from "./energy.ts";

/** Nothing that measures energy or steers an inverter lives in these. */
const UNRELATED_DOMAIN =
  /^(light|media_player|camera|image|device_tracker|person|zone|update|cover|fan|lock|climate|scene|weather|remote|vacuum|notify|todo|calendar)\./;

export function mayMatter(entityId: string): boolean {
  return !UNRELATED_DOMAIN.test(entityId);
}

const text = z.string().nullable().catch(null);
const timeMs = z.string().transform(Date.parse).catch(0);

const registryRow = z
  .object({
    entity_id: z.string(),
    platform: z.string(),
    unique_id: z
      .union([z.string(), z.number().transform(String)])
      .nullable()
      .catch(null),
    translation_key: text,
    original_name: text,
    device_id: text,
    config_entry_id: text,
    disabled_by: text,
  })
  .transform(
    (row): RegistryEntry => ({
      entityId: row.entity_id,
      platform: row.platform,
      uniqueId: row.unique_id,
      translationKey: row.translation_key,
      originalName: row.original_name,
      deviceId: row.device_id,
      configEntryId: row.config_entry_id,
      disabled: row.disabled_by !== null,
    }),
  );

const stateRow = z
  .object({
    entity_id: z.string(),
    state: z.string(),
    attributes: z.custom<Record<string, unknown>>((value) => typeof value === "object" && value !== null),
    last_changed: timeMs,
    last_updated: timeMs,
  })
  .transform(
    (row): EntityState => ({
      entityId: row.entity_id,
      state: row.state,
      attributes: row.attributes,
      lastChangedMs: row.last_changed,
      lastUpdatedMs: row.last_updated,
    }),
  );

const configEntries = z.array(
  z
    .object({ entry_id: z.string(), domain: z.string(), title: z.string().catch(""), state: text })
    .transform(
      ({ entry_id, state, ...names }): ConfigEntry => ({ entryId: entry_id, ...names, loaded: state === "loaded" }),
    ),
);

const action = z.object({ fields: z.record(z.string(), z.unknown()).catch({}) }).catch({ fields: {} });

const actions = z.record(z.string(), z.record(z.string(), action)).transform((domains) => {
  const named = Object.entries(domains).flatMap(([domain, ofDomain]) =>
    Object.entries(ofDomain).map(([name, { fields }]) => [`${domain}.${name}`, Object.keys(fields)] as const),
  );
  return new Map(named);
});

/** A row that does not fit is left out. */
async function listOf<Row extends { entityId: string }>(link: Link, type: string, row: z.ZodType<Row>): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const piece of (await unlessRefused(link.list({ type }))) ?? []) {
    for (const item of piece) {
      const read = row.safeParse(item).data;
      if (read && mayMatter(read.entityId)) rows.push(read);
    }
  }
  return rows;
}

/** Without our own, which look like a price and a solar forecast. */
export async function loadStates(link: Link): Promise<Inventory["states"]> {
  const states = (await listOf(link, "get_states", stateRow)).filter(({ entityId }) => !isOwnEntityId(entityId));
  return new Map(states.map((state) => [state.entityId, state]));
}

export function loadEnergySetup(link: Link): Promise<EnergySetup | null> {
  return unlessRefused(link.send({ type: "energy/get_prefs" }, energyPreferences));
}

/** One request after another, so that no two large replies are in memory at once. */
export async function loadInventory(link: Link): Promise<Inventory> {
  return {
    energy: await loadEnergySetup(link),
    configEntries: (await unlessRefused(link.send({ type: "config_entries/get" }, configEntries))) ?? [],
    actions: (await unlessRefused(link.send({ type: "get_services" }, actions))) ?? new Map(),
    registry: await listOf(link, "config/entity_registry/list", registryRow),
    states: await loadStates(link),
    renamed: new Map(),
  };
}
