import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { emptySeries } from "../../src/core/series.ts";
import { HOUR_MS, MINUTE_MS } from "../../src/core/time.ts";
import { QUARTER_MS } from "../../src/homeassistant/sources/archive.ts";
import { VERSION } from "../../src/runtime/package.ts";
import { dataFolder } from "../../src/store/data-folder.ts";
import { askAsOwner, priceActionTap, RELEASED_HOME, RELEASES } from "../../test/compatibility/released-home.ts";
import { askUntil } from "../../test/support/built-server.ts";
import { addKey } from "../../test/support/endpoint.ts";
import { memoryLog } from "../../test/support/log.ts";
import { march } from "../../test/support/plain-world.ts";
import { startProgram } from "../../test/support/program.ts";
import { inverterEntities } from "../../test/support/simulated-home.ts";

// Lives a night that fills every table and kind of document, and keeps the database with what this release reads in it.
const target = join(RELEASES, VERSION);
if (existsSync(target)) {
  console.error(`${target} exists, and a released database is never made again. Raise the version first.`);
  process.exit(1);
}

const program = await startProgram({ ...RELEASED_HOME, at: march("01:00"), savings: true });
const owner = (name, input = {}) => askAsOwner(program, name, input);

async function recoverFromDamage() {
  await program.stopApp();
  writeFileSync(dataFolder(program.dataDir).database, "damaged");
  await program.startApp();
}

async function liveTheNight() {
  await owner("set_trial", { inverter_id: "garage" });
  await program.advance(HOUR_MS + 10 * MINUTE_MS);
  await priceActionTap(program, memoryLog().log).pull({ rows: emptySeries(QUARTER_MS) });
  program.home.renameEntity(inverterEntities("cellar").level, "sensor.cellar_level");
  await program.advance(5 * MINUTE_MS);
  await askUntil(() => !program.app.bookkeeper.counting());
}

/** Leaves a command of ours standing. The key opens nothing but this database. */
async function direct() {
  const key = addKey(program.app.database, "agent", "operator", ["garage"]);
  const input = { inverter_id: "garage", mode: "hold", duration_minutes: 120, idempotency_key: "once" };
  const { data } = await program.ask("set_override", input, key);
  await owner("set_charge_goal", { soc_percent: 80, by: "07:00" });
  await owner("set_setting", { name: "backup_reserve_percent", value: 15 });
  await program.advance(MINUTE_MS);
  return { key, input, data };
}

async function read(name, field, input = {}) {
  const answer = (await owner(name, input))[field];
  if (!answer || answer.length === 0) throw new Error(`${name} gave no ${field}.`);
  return { name, input, field, answer };
}

await recoverFromDamage();
await liveTheNight();
const write = await direct();
const reads = [
  await read("list_decisions", "decisions", { limit: 100 }),
  await read("get_decision", "explanation", { at: "02:05" }),
  await read("list_changes", "changes"),
  await read("list_keys", "keys"),
  await read("get_savings", "breakdown", { period: "all" }),
  await read("get_trial", "steps"),
  await read("get_inverter", "override", { inverter_id: "garage" }),
];
reads.push(await read("list_calls", "calls", { limit: 100 }));
mkdirSync(target, { recursive: true });
program.app.database.prepare("VACUUM INTO ?").run(join(target, "batcontrol.db"));
writeFileSync(
  join(target, "answers.json"),
  `${JSON.stringify({ atMs: program.clock.nowMs(), write, reads }, null, 2)}\n`,
);
await program.stop();
console.log(`Wrote ${target}.`);
