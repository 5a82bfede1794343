import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MINUTE_MS } from "../../src/core/time.ts";
import { dataFolder } from "../../src/store/data-folder.ts";
import { FORMAT } from "../../src/store/database.ts";
import { takeSnapshot } from "../../src/store/snapshots.ts";
import { CHARGING, modesOf, RELEASED, startMidCharge } from "../support/owned-program.ts";
import { CHEAP_NIGHT, startPlain } from "../support/plain-world.ts";

/** Cut off from Home Assistant first, so that it cannot let go. */
async function die(program) {
  program.app.link.stop();
  await Promise.all([program.stopApp(), program.clock.advance(10_000)]);
}

test.each([
  ["a snapshot from before it", true],
  ["no snapshot", false],
])("with a damaged database and %s, a command that still stands is taken back", async (_kept, withSnapshot) => {
  const program = await startPlain({ clock: "01:55", level: 10, world: CHEAP_NIGHT });
  const folder = dataFolder(program.dataDir);
  if (withSnapshot) await takeSnapshot(folder, program.clock.nowMs());
  await program.advance(7 * MINUTE_MS);
  await die(program);
  expect(modesOf(program)).toEqual(CHARGING);
  const damaged = readFileSync(folder.database).fill(0xa5, 4096, 5 * 4096);
  writeFileSync(folder.database, damaged);

  // The heartbeat comes back, so the guard will not act; and the new plan gives no command that would replace the old.
  program.home.changeWorld({ importPrice: () => 0.4 });
  await program.startApp();
  await program.advance(10_000);
  expect(modesOf(program)).toEqual(RELEASED);
  const [setAside] = readdirSync(folder.damaged);
  expect(readFileSync(join(folder.damaged, setAside, "batcontrol.db")).equals(damaged)).toBe(true);
  const { sources } = (await program.ask("get_health")).data;
  expect(JSON.stringify(sources.find(({ id }) => id === "database"))).toContain(setAside);
  const { decisions } = (await program.ask("list_decisions")).data;
  expect(decisions.some(({ decided_at_local }) => decided_at_local.endsWith("01:55"))).toBe(withSnapshot);
});

test("with a database from a newer version the program does not start, and sends nothing to any inverter", async () => {
  const program = await startMidCharge();
  program.app.database.pragma(`user_version = ${FORMAT + 1}`);
  await program.stopApp();
  const { database } = dataFolder(program.dataDir);
  const [bytes, actions] = [readFileSync(database), program.home.actions.length];

  await expect(program.startApp()).rejects.toThrow("from a newer Batcontrol Edge");
  await program.clock.advance(5 * MINUTE_MS);
  expect([modesOf(program), program.home.actions.length]).toEqual([RELEASED, actions]);
  expect(readFileSync(database).equals(bytes)).toBe(true);
});
