import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { dataFolder } from "../../src/store/data-folder.ts";
import type { Database } from "../../src/store/database.ts";
import { openStore } from "../../src/store/store.ts";
import { memoryLog } from "../support/log.ts";
import { manualClock } from "../support/manual-clock.ts";
import { scratchFolder } from "../support/scratch-folder.ts";

export function storeBench({ made = false } = {}) {
  const { log, lines } = memoryLog();
  const setup = { dataDir: join(scratchFolder(), "data"), clock: manualClock("2026-06-01T12:00:00Z"), log };
  if (made) mkdirSync(setup.dataDir);
  async function open() {
    const store = await openStore(setup);
    onTestFinished(store.stop);
    return store;
  }
  return { setup, open, lines, clock: setup.clock, folder: dataFolder(setup.dataDir) };
}

export function note(database: Database, name: string) {
  database.prepare("INSERT INTO documents VALUES (?, 'true')").run(name);
}

export function notesIn(database: Database) {
  return database.prepare("SELECT name FROM documents WHERE json = 'true' ORDER BY name").pluck().all();
}

/** As a worn SD card or a cut in the power does it. Returns the file's new bytes. */
export function damage(path: string, kind: "header" | "page" | "half" | "all") {
  const bytes = readFileSync(path);
  const damaged = {
    header: () => bytes.fill(0xff, 0, 100),
    page: () => bytes.fill(0xff, 4096, 8192),
    half: () => bytes.subarray(0, bytes.length / 2),
    all: () => bytes.subarray(0, 0),
  }[kind]();
  writeFileSync(path, damaged);
  return damaged;
}
