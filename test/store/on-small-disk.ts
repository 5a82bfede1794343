import { readFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf, messageOf } from "../../src/runtime/owner-error.ts";
import { systemClock } from "../../src/runtime/system-clock.ts";
import { dataFolder } from "../../src/store/data-folder.ts";
import { takeSnapshot } from "../../src/store/snapshots.ts";
import { openStore } from "../../src/store/store.ts";
import { memoryLog } from "../support/log.ts";
import { fill } from "../support/small-disk.ts";

// Run by full-disk.test.ts on a small file system of its own. Fills it, and prints what happened.
const disk = String(process.argv[2]);
const folder = dataFolder(join(disk, "data"));
const open = () => openStore({ dataDir: folder.root, clock: systemClock, log: memoryLog().log });

const store = await open();
const write = (name: string) => store.database.prepare("INSERT INTO documents VALUES (?, 'true')").run(name);
write("before");
await takeSnapshot(folder, Date.now());
const snapshot = readFileSync(folder.latest);
const free = fill(disk);
const full = {
  write: await Promise.resolve("refused")
    .then(write)
    .then(() => "written", codeOf),
  health: store.health()[0]?.fault?.cause,
  snapshot: await takeSnapshot(folder, Date.now()).catch(codeOf),
  snapshotKept: readFileSync(folder.latest).equals(snapshot),
};
free();
write("after");
const freed = store.health()[0]?.state;
await store.stop();

fill(disk);
const start = await open().then((opened) => opened.stop(), messageOf);
free();
const again = await open();
const notes = again.database.prepare("SELECT name FROM documents ORDER BY rowid").pluck().all();
process.stdout.write(JSON.stringify({ full, freed, start, notes, health: again.health()[0]?.state }));
await again.stop();
