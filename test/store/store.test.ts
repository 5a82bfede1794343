import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { describe, expect, onTestFinished, test } from "vitest";
import { FORMAT, formatOf } from "../../src/store/database.ts";
import { MIGRATIONS } from "../../src/store/migrations/index.ts";
import { withDatabase } from "../../src/store/store.ts";
import { note, notesIn, storeBench } from "./store-bench.ts";

describe("the data folder", () => {
  test("a first start makes a private database in WAL mode, and what is written survives a restart", async () => {
    const { open, folder } = storeBench();
    const first = await open();
    note(first.database, "kept");
    expect(first.database.pragma("journal_mode", { simple: true })).toBe("wal");
    expect(statSync(folder.database).mode & 0o777).toBe(0o600);
    await first.stop();
    const second = await open();
    expect(notesIn(second.database)).toEqual(["kept"]);
    expect(second.health()).toMatchObject([{ id: "database", state: "ok", fault: null }]);
  });

  test("a second server is refused until the first is killed, and the first's last write is there", async () => {
    const { open, folder } = storeBench();
    const holder = spawn(process.execPath, ["--import", "tsx", "test/store/holder.ts", folder.root]);
    onTestFinished(() => void holder.kill("SIGKILL"));
    await once(holder.stdout, "data");
    await expect(open()).rejects.toThrow(/Another Batcontrol Edge is running .* two controllers/);
    holder.kill("SIGKILL");
    await once(holder, "exit");
    expect(notesIn((await open()).database)).toEqual(["acknowledged"]);
  });

  test("a refused second server leaves the first's lock in force", async () => {
    const { open, folder } = storeBench();
    await open();
    await expect(open()).rejects.toThrow("Another Batcontrol Edge");
    const third = () =>
      execFileSync(process.execPath, ["--import", "tsx", "test/store/holder.ts", folder.root], {
        stdio: "pipe",
        timeout: 30_000,
      });
    expect(third).toThrow("Another Batcontrol Edge");
  });

  test("a command works before the first start, and beside a running server", async () => {
    const { open, setup } = storeBench();
    await withDatabase(setup, (database) => note(database, "before"));
    const store = await open();
    await withDatabase(setup, (database) => note(database, "beside"));
    expect(notesIn(store.database)).toEqual(["before", "beside"]);
  });

  test("a file where the folder should be is named", async () => {
    const { open, folder } = storeBench();
    writeFileSync(folder.root, "");
    await expect(open()).rejects.toThrow(`The data folder ${folder.root} cannot be used`);
  });
});

describe("formats", () => {
  test("an older database is kept as a snapshot before it is migrated", async () => {
    const { open, folder } = storeBench({ made: true });
    const old = new Sqlite(folder.database).exec(`${MIGRATIONS[0]}; PRAGMA user_version = 1`);
    note(old, "old");
    old.close();
    const { database } = await open();
    expect([formatOf(database), notesIn(database)]).toEqual([FORMAT, ["old"]]);
    const snapshot = new Sqlite(folder.beforeMigration);
    expect([formatOf(snapshot), notesIn(snapshot)]).toEqual([1, ["old"]]);
    snapshot.close();
  });

  test.each(["stopped", "killed"])("a database from a newer version that was %s is refused, untouched", async (end) => {
    const newer = storeBench();
    const store = await newer.open();
    store.database.pragma(`user_version = ${FORMAT + 1}`);
    if (end === "stopped") await store.stop();
    const { open, setup, folder } = storeBench();
    cpSync(newer.folder.root, folder.root, { recursive: true });
    // The -shm file is an index that SQLite rebuilds, and holds no data.
    const contents = () =>
      readdirSync(folder.root, { recursive: true, encoding: "utf8" })
        .filter((name) => statSync(join(folder.root, name)).isFile() && !name.endsWith("-shm"))
        .map((name) => [name, readFileSync(join(folder.root, name), "base64")]);
    const before = contents();
    await expect(open()).rejects.toThrow(/from a newer Batcontrol Edge .* Update/);
    await expect(withDatabase(setup, () => {})).rejects.toThrow("from a newer Batcontrol Edge");
    expect(contents()).toEqual(before);
  });
});
