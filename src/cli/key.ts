import { newKey, sha256 } from "../operations/access/secrets.ts";
import { keyRequest, obstacleToKey } from "../operations/access/service-keys.ts";
import { ROLES } from "../operations/operation.ts";
import { inverterIdOf } from "../options/inverters.ts";
import { createLog } from "../runtime/log.ts";
import { OwnerError } from "../runtime/owner-error.ts";
import { systemClock } from "../runtime/system-clock.ts";
import { durably } from "../store/durably.ts";
import { createKeyStore, type KeyStore } from "../store/keys.ts";
import { withDatabase } from "../store/store.ts";

const CURES: Record<string, string> = {
  name: "Choose another name.",
  role: `Give --role with one of ${ROLES.join(", ")}.`,
  inverter_ids: "Give --inverter once for each inverter, with its id.",
};

function withKeys<Result>(dataDir: string, use: (keys: KeyStore) => Result): Promise<Result> {
  const log = createLog({ level: "warn", secrets: [], write: (line) => process.stderr.write(line) });
  return withDatabase({ dataDir, clock: systemClock, log }, (database) =>
    durably(database, () => use(createKeyStore(database))),
  );
}

function checked(name: string, role: string, inverters: readonly string[]) {
  const ids = [...new Set(inverters.flatMap((given) => given.split(",").map(inverterIdOf)))];
  const request = keyRequest.safeParse({
    name,
    role: role.toLowerCase(),
    inverter_ids: ids.length > 0 ? ids : undefined,
  });
  if (request.success) return request.data;
  const [issue] = request.error.issues;
  const field = String(issue?.path[0]);
  const cause =
    field === "name" ? `A key's name ${issue?.message}.` : `That is no ${field === "role" ? "role" : "inverter id"}.`;
  throw new OwnerError(cause, CURES[field] ?? "");
}

/** Prints the key alone on standard output, so that a script can take it. */
export async function createKey(
  dataDir: string,
  name: string,
  role: string,
  inverters: readonly string[],
): Promise<void> {
  const request = checked(name, role, inverters);
  const key = newKey();
  const wasOpen = await withKeys(dataDir, (keys) => {
    const open = !keys.everSecured();
    const obstacle = obstacleToKey(keys, request.name);
    if (obstacle) throw new OwnerError(obstacle.cause, obstacle.cure);
    keys.add({ ...request, inverterIds: request.inverter_ids ?? null, createdAtMs: systemClock.nowMs() }, sha256(key));
    return open;
  });
  process.stdout.write(`${key}\n`);
  process.stderr.write(`Made the ${request.role} key "${request.name}" in ${dataDir}. It is not shown again.\n`);
  if (wasOpen) process.stderr.write("From now on the dashboard, REST and MCP need a key, on loopback too.\n");
}

export async function listKeys(dataDir: string): Promise<void> {
  const keys = await withKeys(dataDir, (store) => store.all());
  if (keys.length === 0) {
    process.stderr.write(`There is no key in ${dataDir}. Make one with: key create NAME --role viewer\n`);
    return;
  }
  const header = ["NAME", "ROLE", "INVERTERS", "CREATED (UTC)"];
  const rows = keys.map(({ name, role, inverterIds, createdAtMs }) => [
    name,
    role,
    inverterIds?.join(",") ?? "all",
    new Date(createdAtMs).toISOString().slice(0, 10),
  ]);
  const table = [header, ...rows];
  const width = (column: number) => Math.max(...table.map((row) => row[column]?.length ?? 0));
  const lines = table.map((row) => row.map((cell, column) => cell.padEnd(width(column))).join("  "));
  process.stdout.write(lines.map((line) => `${line.trimEnd()}\n`).join(""));
}

export async function revokeKey(dataDir: string, name: string): Promise<void> {
  const revoked = await withKeys(dataDir, (keys) => {
    const key = keys.named(name.trim().normalize());
    if (!key) throw new OwnerError(`There is no key of that name in ${dataDir}.`, "See the names with: key list");
    keys.remove(key.name);
    return key.name;
  });
  process.stderr.write(`Revoked the key "${revoked}".\n`);
}
