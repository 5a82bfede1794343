import { systemClock } from "../../src/runtime/system-clock.ts";
import { openStore } from "../../src/store/store.ts";
import { memoryLog } from "../support/log.ts";

// Another process that holds a data folder, until it is killed.
const store = await openStore({ dataDir: String(process.argv[2]), clock: systemClock, log: memoryLog().log });
store.database.exec("INSERT INTO documents VALUES ('acknowledged', 'true')");
store.start();
process.stdout.write("holding\n");
