import { DAY_MS } from "../core/time.ts";
import type { Database } from "./database.ts";
import { type Retention, retain } from "./retention.ts";

const IDEMPOTENCY_RETENTION: Retention = { maxAgeMs: DAY_MS, maxRows: 10_000 };

interface FirstResult {
  argumentsHash: Buffer;
  resultJson: string;
}

/** `keyHash` stands for the credential, the tool and the caller's key together. */
interface IdempotencyStore {
  add(keyHash: Buffer, nowMs: number, result: FirstResult): void;
  find(keyHash: Buffer, nowMs: number): FirstResult | null;
  expire(nowMs: number): boolean;
}

export function createIdempotencyStore(database: Database): IdempotencyStore {
  const { trim, expire } = retain(database, "idempotency", IDEMPOTENCY_RETENTION);
  const insert = database.prepare<[number, Buffer, Buffer, string]>(
    "INSERT OR REPLACE INTO idempotency VALUES (NULL, ?, ?, ?, ?)",
  );
  const select = database.prepare<[Buffer, number], FirstResult>(
    "SELECT arguments_hash AS argumentsHash, result_json AS resultJson FROM idempotency WHERE key_hash = ? AND at >= ?",
  );
  return {
    add(keyHash, nowMs, { argumentsHash, resultJson }) {
      insert.run(nowMs, keyHash, argumentsHash, resultJson);
      trim();
    },
    find: (keyHash, nowMs) => select.get(keyHash, nowMs - IDEMPOTENCY_RETENTION.maxAgeMs) ?? null,
    expire,
  };
}
