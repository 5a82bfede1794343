import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { createLog } from "../src/runtime/log.ts";
import { systemClock } from "../src/runtime/system-clock.ts";
import { dataFolder } from "../src/store/data-folder.ts";
import { takeSnapshot } from "../src/store/snapshots.ts";
import { openStore } from "../src/store/store.ts";
import { check } from "./support/targets.ts";

// What checking and copying a database of about 50 MB costs a start, and a running server.
const ROWS = 37_000;

const folder = dataFolder(mkdtempSync(join(tmpdir(), "batcontrol-bench-")));
const log = createLog({ level: "error", secrets: [], write: (line) => process.stderr.write(line) });
const open = () => openStore({ dataDir: folder.root, clock: systemClock, log });

async function timed<Result>(work: () => Promise<Result>): Promise<[Result, number]> {
  const startMs = performance.now();
  return [await work(), Math.round(performance.now() - startMs)];
}

try {
  const first = await open();
  const insert = first.database.prepare("INSERT INTO documents VALUES (?, ?)");
  first.database.transaction(() => {
    for (let row = 0; row < ROWS; row++) insert.run(`row ${row}`, JSON.stringify("x".repeat(1200)));
  })();
  await first.stop();

  const [store, startMs] = await timed(open);
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const [, snapshotMs] = await timed(() => takeSnapshot(folder, Date.now()));
  delay.disable();
  await store.stop();
  console.table({
    "database, MB": Math.round(statSync(folder.database).size / 1e6),
    "open and check, ms": startMs,
    "snapshot, ms": snapshotMs,
  });
  const stallMs = Math.round(delay.max / 1e6);
  check(`longest block during the snapshot: ${stallMs} ms`, "under 100 ms", stallMs < 100);
} finally {
  rmSync(folder.root, { recursive: true });
}
