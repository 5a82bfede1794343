import type { Clock } from "../../core/clock.ts";
import type { Log } from "../../runtime/log.ts";
import { createCallStore } from "../../store/calls.ts";
import { createChangeStore } from "../../store/changes.ts";
import type { Database } from "../../store/database.ts";
import { createIdempotencyStore } from "../../store/idempotency.ts";
import { createKeyStore } from "../../store/keys.ts";
import { createAudit } from "./audit.ts";

/** All that is kept about callers and their calls. */
export type Records = ReturnType<typeof createRecords>;

export function createRecords({ database, clock, log }: { database: Database; clock: Clock; log: Log }) {
  const calls = createCallStore(database);
  return {
    database,
    calls,
    audit: createAudit({ calls, clock, log }),
    changes: createChangeStore(database),
    idempotency: createIdempotencyStore(database),
    keys: createKeyStore(database),
  };
}
