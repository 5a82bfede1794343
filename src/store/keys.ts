import * as z from "zod";
import type { Database } from "./database.ts";
import { createDocuments } from "./documents.ts";

export interface StoredKey {
  id: number;
  name: string;
  role: string;
  /** `null` is all. */
  inverterIds: readonly string[] | null;
  createdAtMs: number;
}

export interface KeyStore {
  add(key: Omit<StoredKey, "id">, hash: Buffer): void;
  remove(name: string): void;
  withHash(hash: Buffer): StoredKey | null;
  /** Names are compared without regard to case. */
  named(name: string): StoredKey | null;
  all(): StoredKey[];
  /** Whether any token or key has ever been set. Taking the last one away must not open the door again. */
  everSecured(): boolean;
  markSecured(): void;
}

type Row = Omit<StoredKey, "inverterIds"> & { inverterIds: string | null };

const SELECT = "SELECT id, name, role, inverter_ids AS inverterIds, created_at AS createdAtMs FROM service_keys";
const scope = z.array(z.string());

function keyOf(row: Row): StoredKey {
  return { ...row, inverterIds: row.inverterIds === null ? null : scope.parse(JSON.parse(row.inverterIds)) };
}

export function createKeyStore(database: Database): KeyStore {
  const secured = createDocuments(database).open("ever_secured", z.literal(true));
  const insert = database.prepare<[string, Buffer, string, string | null, number]>(
    "INSERT INTO service_keys (name, hash, role, inverter_ids, created_at) VALUES (?, ?, ?, ?, ?)",
  );
  const remove = database.prepare<[string]>("DELETE FROM service_keys WHERE name = ?");
  const byHash = database.prepare<[Buffer], Row>(`${SELECT} WHERE hash = ?`);
  const byName = database.prepare<[string], Row>(`${SELECT} WHERE name = ?`);
  const all = database.prepare<[], Row>(`${SELECT} ORDER BY name`);
  const found = (row: Row | undefined) => (row ? keyOf(row) : null);

  return {
    add({ name, role, inverterIds, createdAtMs }, hash) {
      secured.write(true);
      insert.run(name, hash, role, inverterIds && JSON.stringify(inverterIds), createdAtMs);
    },
    remove: (name) => void remove.run(name),
    withHash: (hash) => found(byHash.get(hash)),
    named: (name) => found(byName.get(name)),
    all: () => all.all().map(keyOf),
    everSecured: () => secured.read() !== null,
    markSecured: () => secured.write(true),
  };
}
