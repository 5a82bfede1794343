import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DAY_MS, HOUR_MS } from "../../src/core/time.ts";
import { FORMAT, formatOf } from "../../src/store/database.ts";
import { MIGRATIONS } from "../../src/store/migrations/index.ts";
import { takeSnapshot } from "../../src/store/snapshots.ts";
import { withDatabase } from "../../src/store/store.ts";
import { damage, note, notesIn, storeBench } from "./store-bench.ts";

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

describe("snapshots", () => {
  test("one is taken in the first hour and then weekly, also after the clock was wrong", async () => {
    const { open, clock } = storeBench();
    const store = await open();
    store.start();
    const expectTakenNow = () => vi.waitFor(() => expect(store.health()[0]?.updatedAtMs).toBe(clock.nowMs()), 30_000);
    const settle = () => new Promise((resolve) => setTimeout(resolve, 20));
    await clock.advance(HOUR_MS);
    await expectTakenNow();
    const firstMs = clock.nowMs();
    await settle();
    await clock.advance(7 * DAY_MS - HOUR_MS);
    expect(store.health()[0]?.updatedAtMs).toBe(firstMs);
    await clock.advance(HOUR_MS);
    await expectTakenNow();
    await settle();
    clock.jump(-400 * DAY_MS);
    await clock.advance(HOUR_MS);
    await store.stop();
    expect([store.health()[0]?.updatedAtMs, clock.pendingTimers()]).toEqual([clock.nowMs(), 0]);
  });

  test("the server goes on writing during a snapshot, which holds one moment", async () => {
    const { open, folder, clock } = storeBench();
    const { database } = await open();
    let pairs = 0;
    const writer = setInterval(
      database.transaction(() => ["a", "b"].map((half) => note(database, half + Math.floor(pairs++ / 2)))),
      1,
    );
    await takeSnapshot(folder, clock.nowMs()).finally(() => clearInterval(writer));
    const snapshot = new Sqlite(folder.latest);
    expect(pairs).toBeGreaterThan(0);
    expect(notesIn(snapshot).length % 2).toBe(0);
    snapshot.close();
  });

  test("what a kill left of a snapshot is cleared away", async () => {
    const { open, folder } = storeBench();
    await (await open()).stop();
    writeFileSync(join(folder.snapshots, "unfinished-1"), "half");
    await open();
    expect(readdirSync(folder.snapshots)).toEqual([]);
  });
});

describe("recovery", () => {
  async function withHistory() {
    const bench = storeBench();
    const store = await bench.open();
    for (const name of ["first", "second"]) {
      note(store.database, name);
      await takeSnapshot(bench.folder, bench.clock.nowMs());
    }
    note(store.database, "third");
    await store.stop();
    return bench;
  }

  test.each(["header", "page", "half", "all"] as const)(
    "a database with damage to its %s is set aside whole, and we start from the last snapshot and say so",
    async (kind) => {
      const { open, folder, lines } = await withHistory();
      const damaged = damage(folder.database, kind);
      const store = await open();
      expect(notesIn(store.database)).toEqual(["first", "second"]);
      const [kept = ""] = readdirSync(folder.damaged);
      expect(readFileSync(join(folder.damaged, kept, "batcontrol.db")).equals(damaged)).toBe(true);
      expect(store.health()[0]?.fault?.cause).toMatch(/damaged, and is kept in .* snapshot of 2026-06-01 12:00 UTC/);
      expect(lines.join()).toContain("ERROR The database was damaged");
    },
  );

  test("the notice outlasts a restart, and ends after a week", async () => {
    const { open, folder, clock } = await withHistory();
    damage(folder.database, "page");
    await (await open()).stop();
    const store = await open();
    expect(store.health()[0]?.state).toBe("fault");
    clock.jump(7 * DAY_MS);
    expect(store.health()[0]?.state).toBe("ok");
  });

  test("a damaged snapshot is passed over, and with none that is sound we start empty", async () => {
    const { open, folder } = await withHistory();
    for (const path of [folder.database, folder.latest]) damage(path, "page");
    const store = await open();
    expect(notesIn(store.database)).toEqual(["first"]);
    await store.stop();
    for (const path of [folder.database, folder.previous]) damage(path, "header");
    const empty = await open();
    expect(notesIn(empty.database)).toEqual([]);
    expect(empty.health()[0]?.fault?.cause).toContain("no sound snapshot");
    expect(readdirSync(folder.damaged)).toHaveLength(2);
  });

  test("damage while running is reported, and never replaces the good snapshot", async () => {
    const { open, folder, clock } = await withHistory();
    const store = await open();
    const good = readFileSync(folder.latest);
    damage(folder.database, "page");
    store.start();
    clock.jump(7 * DAY_MS);
    await clock.advance(HOUR_MS);
    await vi.waitFor(() => expect(store.health()[0]?.fault?.cure).toContain("Restart"), 30_000);
    expect(readFileSync(folder.latest).equals(good)).toBe(true);
  });

  test.each([
    ["stopped", ["first", "second", "third"]],
    ["running", ["first", "second"]],
  ])("a backup of a %s add-on has no database, and its snapshot is adopted", async (state, notes) => {
    const { open, folder } = await withHistory();
    rmSync(folder.database);
    if (state === "running") rmSync(folder.stopped);
    const store = await open();
    expect(notesIn(store.database)).toEqual(notes);
    expect([store.health()[0]?.state, existsSync(folder.damaged), existsSync(folder.stopped)]).toEqual([
      "ok",
      false,
      false,
    ]);
  });
});
