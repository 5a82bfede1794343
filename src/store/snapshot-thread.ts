import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import type Sqlite from "better-sqlite3";

interface Job {
  sqlitePath: string;
  source: string;
  target: string;
}

type Outcome = { code: string; message: string } | null;

/** Runs in the thread, from its own source text: it can use its arguments, and nothing else of this module. */
function checkAndCopy(load: NodeJS.Require, { sqlitePath, source, target }: Job): Outcome {
  const Database: typeof Sqlite = load(sqlitePath);
  let database: Sqlite.Database | undefined;
  try {
    database = new Database(source, { readonly: true });
    database.pragma("cache_size = -1000");
    const verdict = String(database.pragma("integrity_check(1)", { simple: true }));
    if (verdict !== "ok") return { code: "SQLITE_CORRUPT", message: verdict };
    database.prepare("VACUUM INTO ?").run(target);
    return null;
  } catch (error) {
    return { code: error instanceof Database.SqliteError ? error.code : "", message: String(error) };
  } finally {
    database?.close();
  }
}

/**
 * Copies a sound database as of one moment, while others write to it. In a thread, because SQLite's stepwise backup
 * ends in one long flush, and cannot check what it copies.
 */
export async function copyInThread(source: string, target: string): Promise<void> {
  const job: Job = { sqlitePath: createRequire(import.meta.url).resolve("better-sqlite3"), source, target };
  const thread = new Worker(
    `const t = require("node:worker_threads"); t.parentPort.postMessage((${checkAndCopy})(require, t.workerData));`,
    { eval: true, workerData: job, execArgv: [] },
  );
  const [outcome]: Outcome[] = await once(thread, "message");
  if (outcome) throw Object.assign(new Error(outcome.message), { code: outcome.code });
}
