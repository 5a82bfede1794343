import { writeSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { systemClock } from "../../src/runtime/system-clock.ts";
import { dataFolder } from "../../src/store/data-folder.ts";
import { takeSnapshot } from "../../src/store/snapshots.ts";
import { openStore } from "../../src/store/store.ts";

// Run by kills.test.ts. Opens, writes, takes a snapshot and stops, over and over, and prints each write once it is done.
const dataDir = String(process.argv[2]);
const ignore = () => {};
const log = { debug: ignore, info: ignore, warn: ignore, error: ignore };
writeSync(1, "ready\n");
for (let count = 0; ; ) {
  const store = await openStore({ dataDir, clock: systemClock, log });
  const snapshot = count % 2 === 0 ? null : takeSnapshot(dataFolder(dataDir), Date.now());
  for (const end = count + 5; count < end; count++) {
    const name = `${process.argv[3]}.${count}`;
    store.database.prepare("INSERT INTO documents VALUES (?, 'true')").run(name);
    writeSync(1, `${name}\n`);
    await setImmediate();
  }
  await snapshot;
  await store.stop();
}
