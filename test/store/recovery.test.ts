import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { DAY_MS, HOUR_MS } from "../../src/core/time.ts";
import { takeSnapshot } from "../../src/store/snapshots.ts";
import { damage, note, notesIn, storeBench } from "./store-bench.ts";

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
