import { copyFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { VERSION } from "../../src/runtime/package.ts";
import { dataFolder } from "../../src/store/data-folder.ts";
import { createSlotStore } from "../../src/store/slots.ts";
import { memoryLog } from "../support/log.ts";
import { startProgram } from "../support/program.ts";
import { scratchFolder } from "../support/scratch-folder.ts";
import { askAsOwner, priceActionTap, RELEASED_HOME, RELEASES } from "./released-home.ts";

// A document that does not fit its schema is silently taken for absent. So each is read as the program first opens it.
const firstRead = vi.hoisted(() => new Map());
vi.mock("../../src/store/documents.ts", async (original) => {
  const real = await original();
  const watched = (documents) => ({
    open(name, ...rest) {
      const document = documents.open(name, ...rest);
      if (!firstRead.has(name)) firstRead.set(name, document.read());
      return document;
    },
  });
  return { ...real, createDocuments: (database) => watched(real.createDocuments(database)) };
});

function tablesIn(path) {
  const database = new Sqlite(path, { readonly: true });
  const names = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  const tables = Object.fromEntries(names.map((name) => [name, database.prepare(`SELECT * FROM ${name}`).all()]));
  database.close();
  return tables;
}

test("this version has its database, with rows in every table", () => {
  const path = join(RELEASES, VERSION, "batcontrol.db");
  expect(existsSync(path), "Run `npm run generate:database`.").toBe(true);
  expect(Object.entries(tablesIn(path)).filter(([, rows]) => rows.length === 0)).toEqual([]);
});

test.each(readdirSync(RELEASES))("the database of release %s is opened whole", async (version) => {
  const released = join(RELEASES, version, "batcontrol.db");
  const { atMs, write, reads } = JSON.parse(readFileSync(join(RELEASES, version, "answers.json"), "utf8"));
  const { documents, slots } = tablesIn(released);
  const folder = dataFolder(scratchFolder());
  copyFileSync(released, folder.database);
  firstRead.clear();
  const program = await startProgram({ ...RELEASED_HOME, at: atMs, app: { dataDir: folder.root } });
  onTestFinished(program.stop);
  priceActionTap(program, memoryLog().log);

  // A list may have grown at its newest end since the start.
  for (const { name, input, field, answer } of reads) {
    const now = (await askAsOwner(program, name, input))[field];
    expect({ [name]: Array.isArray(answer) ? now.slice(-answer.length) : now }).toMatchObject({ [name]: answer });
  }
  const replayed = await program.ask("set_override", write.input, write.key);
  expect(replayed).toMatchObject({ idempotent_replay: true, data: write.data });
  expect(Object.fromEntries(firstRead)).toMatchObject(
    Object.fromEntries(documents.map(({ name, json }) => [name, JSON.parse(json)])),
  );
  const counted = slots.filter((row) => row.plain_soc_percent !== null);
  expect(
    createSlotStore(program.app.database).slotsBetween(counted[0].start_at, counted.at(-1).start_at + 1),
  ).toMatchObject(
    counted.map((row) => ({
      startMs: row.start_at,
      importPrice: row.import_price,
      loadWh: row.load_wh,
      plainSocPercent: row.plain_soc_percent,
    })),
  );
  expect([existsSync(folder.damaged), program.logLines.filter((line) => line.includes("ERROR"))]).toEqual([false, []]);
});
