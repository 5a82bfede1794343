import type * as z from "zod";
import type { Database } from "./database.ts";
import { durably } from "./durably.ts";

/** One small piece of state that must survive a restart. */
export interface Document<Value> {
  /** `null` if it was never written, or does not fit its schema. */
  read(): Value | null;
  /** Writing what is already there costs the disk nothing. */
  write(value: Value): void;
}

export interface Documents {
  /** A `durable` one has reached the disk when `write` returns, so that a power cut cannot lose it. */
  open<Value>(name: string, schema: z.ZodType<Value>, kind?: { durable: boolean }): Document<Value>;
}

export function createDocuments(database: Database): Documents {
  const select = database.prepare<[string], string>("SELECT json FROM documents WHERE name = ?").pluck();
  const upsert = database.prepare<[string, string]>(
    "INSERT INTO documents VALUES (?, ?) ON CONFLICT DO UPDATE SET json = excluded.json WHERE json <> excluded.json",
  );
  return {
    open: (name, schema, kind) => ({
      read() {
        const json = select.get(name);
        return json === undefined ? null : (schema.safeParse(JSON.parse(json)).data ?? null);
      },
      write(value) {
        const write = () => upsert.run(name, JSON.stringify(value));
        if (kind?.durable && !database.inTransaction) durably(database, write);
        else write();
      },
    }),
  };
}
