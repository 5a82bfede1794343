import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { describe, expect, test, vi } from "vitest";
import { DAY_MS, HOUR_MS } from "../../src/core/time.ts";
import { takeSnapshot } from "../../src/store/snapshots.ts";
import { note, notesIn, storeBench } from "./store-bench.ts";

vi.mock("../../src/store/snapshots.ts", { spy: true });

describe("snapshots", () => {
  test("one is taken in the first hour and then weekly, also after the clock was wrong", async () => {
    const { open, clock } = storeBench();
    const store = await open();
    store.start();
    /** Lets each snapshot finish before the next hour begins. Returns the time of the latest. */
    async function latestAfter(durationMs) {
      const finished = () => Promise.all(vi.mocked(takeSnapshot).mock.results.map(({ value }) => value));
      await clock.advance(durationMs, () => finished().then(() => setImmediate()));
      return store.health()[0]?.updatedAtMs;
    }
    const firstMs = clock.nowMs() + HOUR_MS;
    expect(await latestAfter(HOUR_MS)).toBe(firstMs);
    expect(await latestAfter(7 * DAY_MS - HOUR_MS)).toBe(firstMs);
    expect(await latestAfter(HOUR_MS)).toBe(firstMs + 7 * DAY_MS);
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
