import * as z from "zod";
import { textsIn } from "../../core/plain-data.ts";
import type { Log } from "../../runtime/log.ts";
import type { Documents } from "../../store/documents.ts";
import { openMemory } from "../../store/memory.ts";
import type { Inventory, RegistryEntry } from "../inventory.ts";

/** What an entity keeps when it is renamed. */
export function identityOf({ entityId, platform, uniqueId }: RegistryEntry): string | null {
  return uniqueId === null ? null : `${entityId.split(".")[0]}/${platform}/${uniqueId}`;
}

/** A copy of plain data in which every renamed entity has its new id. */
export function withNewIds<Data>(data: Data, renamed: ReadonlyMap<string, string>): Data {
  return renamed.size === 0 ? data : JSON.parse(JSON.stringify(data), (_key, value) => renamed.get(value) ?? value);
}

/**
 * Neither our options nor the Energy dashboard follow a renamed entity. So the identity behind each id that they name
 * is remembered, and an id that has vanished is looked up by it.
 */
export function createRenames(parts: { documents: Documents; log: Log }, options: unknown) {
  const document = openMemory("entity-identities", z.record(z.string(), z.string()), parts);
  let identities: Record<string, string> | null = null;

  return {
    follow(inventory: Inventory): Inventory {
      const named = new Set(textsIn([options, inventory.energy]));
      const remembered = Object.entries(identities ?? document.read() ?? {}).filter(([entityId]) =>
        named.has(entityId),
      );
      const vanished = new Map(
        remembered.filter(([id]) => !inventory.states.has(id)).map(([id, identity]) => [identity, id]),
      );
      const renamed = new Map<string, string>();
      identities = Object.fromEntries(remembered);
      for (const entry of inventory.registry) {
        const identity = vanished.size > 0 || named.has(entry.entityId) ? identityOf(entry) : null;
        if (identity === null) continue;
        const oldId = vanished.get(identity);
        if (oldId && oldId !== entry.entityId) renamed.set(oldId, entry.entityId);
        if (named.has(entry.entityId)) identities[entry.entityId] = identity;
      }
      return { ...inventory, energy: withNewIds(inventory.energy, renamed), renamed };
    },
    save() {
      if (identities) document.write(identities);
    },
  };
}
