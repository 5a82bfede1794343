import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { guardNames } from "../../src/homeassistant/inverters/guard-note.ts";
import { layOver } from "../../src/options/load.ts";
import { systemClock } from "../../src/runtime/system-clock.ts";
import { dataFolder } from "../../src/store/data-folder.ts";
import { withDatabase } from "../../src/store/store.ts";
import { askUntil, spawnServer } from "../support/built-server.ts";
import { addKey } from "../support/endpoint.ts";
import { memoryLog } from "../support/log.ts";
import { plainWorld } from "../support/plain-world.ts";
import { scratchFolder } from "../support/scratch-folder.ts";
import { startTestHome } from "../support/simulated-home.ts";

const KILLS = 100;
const INVERTERS = ["garage", "cellar"];
const OPTIONS = {
  mcp: { allow_writes: true },
  api: { rate_limit_per_minute: 100_000 },
  control: { daily_write_budget: 1000 },
};

/** One kill in four falls in the start itself; the others among writes and the commands that they cause. */
const moments = fc.sample(fc.noBias(fc.record({ phase: fc.nat(3), afterMs: fc.nat(1600) })), {
  seed: 8,
  numRuns: KILLS,
});

/** Each write has a power of its own, by which it is found again. */
function overrideNumbered(number) {
  const mode = number % 3 === 0 ? "limit_charge" : "grid_charge";
  return { mode, power_w: 500 + ((number * 617) % 3001), duration_minutes: 60, idempotency_key: `write-${number}` };
}

async function setUp() {
  const home = await startTestHome({ clock: systemClock, historyDays: 3, world: plainWorld() });
  onTestFinished(home.stop);
  for (const id of INVERTERS) home.setLevel(id, 30);
  const dataDir = scratchFolder();
  const store = { dataDir, clock: systemClock, log: memoryLog().log };
  const key = await withDatabase(store, (database) => addKey(database, "agent", "operator"));
  const env = { HA_URL: home.url, HA_TOKEN: home.token };
  function start(options) {
    const server = spawnServer({ dataDir, env, options: layOver(home.options, options) });
    onTestFinished(() => server.stop("SIGKILL"));
    return server;
  }
  return { home, dataDir, key, start };
}

test("100 kills lose no acknowledged write, and leave no command that nobody would take back", async () => {
  const { home, dataDir, key, start } = await setUp();
  const commanded = () => INVERTERS.filter((id) => home.inverter(id).command.mode !== "self_consumption");
  const noteOf = (id) => home.hub.states.all.get(`input_text.${guardNames(id).noteId}`)?.state;
  const read = async (http, path) => (await http.rest("GET", path, { key })).json;
  const planned = (http) => askUntil(async () => (await read(http, "plan")).available, 20);
  let acknowledged = 0;
  let killsUnderCommand = 0;

  /** The write that the kill cut off is sent again, as a client would. It may or may not have been stored. */
  async function write(http) {
    const body = overrideNumbered(acknowledged);
    const { status, text } = await http.rest("PUT", "inverter/garage/override", { key, body });
    expect(status, text).toBe(200);
    acknowledged++;
  }

  async function writeUntilKilled(http) {
    try {
      for (;;) await write(http).then(() => setTimeout(acknowledged % 5 === 0 ? 150 : 0));
    } catch (error) {
      if (!["ECONNRESET", "ECONNREFUSED", "EPIPE"].includes(error.code)) throw error;
    }
  }

  async function expectEachWriteOnce(http) {
    await write(http);
    const { total_count: count, changes } = (await read(http, "audit?limit=100")).data;
    expect(count).toBe(acknowledged);
    const powers = changes.map((_, index) => overrideNumbered(acknowledged - 1 - index).power_w);
    expect(changes.map(({ after }) => after.power_w)).toEqual(powers);
    // What each write found is what the one before it left, across every kill.
    for (const [index, { after }] of changes.slice(1).entries()) expect(changes[index].before).toMatchObject(after);
  }

  async function expectLetGoWithControlOff() {
    const server = start({ ...OPTIONS, control: { enabled: false } });
    await planned(await server.listening);
    await expect.poll(commanded, { timeout: 30_000 }).toEqual([]);
    expect(await server.stop()).toEqual([0, null]);
  }

  for (const [round, { phase, afterMs }] of moments.entries()) {
    const server = start(OPTIONS);
    let writing = Promise.resolve();
    if (phase > 0) {
      const http = await server.listening;
      await planned(http);
      await expectEachWriteOnce(http);
      writing = writeUntilKilled(http);
    }
    await Promise.all([writing, setTimeout(afterMs).then(() => server.stop("SIGKILL"))]);
    expect(server.child.signalCode, server.output()).toBe("SIGKILL");
    expect(server.output()).not.toMatch(/ERROR|someone else/i);
    // The guard lets go of an inverter only if its note holds the way back.
    for (const id of commanded()) expect(noteOf(id), `kill ${round}: ${id}`).toMatch(/^\[/);
    if (commanded().length > 0) killsUnderCommand++;
    if (round % 10 === 9) await expectLetGoWithControlOff();
  }

  const http = await start(OPTIONS).listening;
  await planned(http);
  await expectEachWriteOnce(http);
  expect(existsSync(dataFolder(dataDir).damaged)).toBe(false);
  expect(killsUnderCommand).toBeGreaterThan(KILLS / 3);
  console.log(`${acknowledged} writes were acknowledged, and ${killsUnderCommand} kills left a command standing.`);
});
