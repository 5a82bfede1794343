import { HOUR_MS, MINUTE_MS } from "../../src/core/time.ts";
import { addKey } from "../support/endpoint.ts";
import { CHEAP_NIGHT, march, plainWorld } from "../support/plain-world.ts";
import { startProgram } from "../support/program.ts";
import { fill } from "../support/small-disk.ts";

// Run by full-disk.test.ts on a small file system of its own. Fills it in mid-charge, and prints what happened.
const disk = process.argv[2];
process.env.TMPDIR = disk;
const program = await startProgram({
  at: march("02:00"),
  options: { mcp: { allow_writes: true } },
  home: { world: plainWorld(CHEAP_NIGHT), historyDays: 2 },
  prepare: (home) => ["garage", "cellar"].map((id) => home.setLevel(id, 10)),
  savings: true,
});
const key = addKey(program.app.database, "owner", "admin");
const ask = (name, input) => program.ask(name, input, key);
const reserve = async (value) => (await ask("set_setting", { name: "backup_reserve_percent", value })).available;
const state = async () => ({
  mode: program.home.inverter("garage").command.mode,
  reserve: program.app.controller.rules().backupReservePercent,
  health: (await ask("get_health")).data.sources.find(({ id }) => id === "database").state,
});

const before = { accepted: await reserve(11), ...(await state()) };
// The log would otherwise have room of its own to write in.
program.app.database.pragma("wal_checkpoint(TRUNCATE)");
const free = fill(disk);
await program.advance(40 * MINUTE_MS);
const full = { accepted: await reserve(12), ...(await state()) };
await program.advance(2 * HOUR_MS);
const dearAgain = await state();

free();
await program.advance(20 * MINUTE_MS);
await program.stopApp();
await program.startApp();
const after = { ...(await state()), changes: (await ask("list_changes")).data.total_count };
const recalled = (await ask("get_decision", { at: "04:20" })).available;
await program.stop();
process.stdout.write(JSON.stringify({ before, full, dearAgain, after, recalled }));
