import { fork } from "node:child_process";
import { once } from "node:events";
import { closeSync, fsyncSync, mkdtempSync, openSync, rmSync, statSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { buildProgram } from "../scripts/build-program.mjs";
import { RESUME_EVENT } from "../src/controller/control/faults.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../src/core/time.ts";
import { layOver } from "../src/options/load.ts";
import { packagePath } from "../src/runtime/package.ts";
import { dataFolder } from "../src/store/data-folder.ts";
import { startMosquitto } from "../test/ha/support/mosquitto.ts";
import { SHIPPED_FLAGS } from "../test/support/built-server.ts";
import { httpClient } from "../test/support/http.ts";
import { manualClock } from "../test/support/manual-clock.ts";
import { startTestHome } from "../test/support/simulated-home.ts";
import { demandAtWork } from "./support/at-work.ts";
import { cpuMs, peakResidentMib, writtenBytes } from "./support/process-figures.ts";
import { API_OPTIONS, askInTurn } from "./support/questions.ts";
import { check } from "./support/targets.ts";

// A year of the whole program, with control on, a broker and 10,000 entities, in a process of its own with the add-on's
// flags. In every four weeks it lives through some hours minute by minute, and in winter and summer through a whole day.
// Its clock jumps the rest, which it then reads from the home's statistics and counts as it would after an outage.
// With the argument `whole` it jumps nothing, and takes about two hours.
const [whole] = process.argv.slice(2);
if (whole && whole !== "whole") throw new Error('The only argument is "whole".');

/** Not whole days, so that every time of day has its turn. */
const PERIOD_HOURS = 28 * 24 + 6;
const LIVED_HOURS = whole ? PERIOD_HOURS : 6;
const PERIODS = 13;
const WITH_A_WHOLE_DAY = [1, 7];
/** By then the record of quarter hours, the longest thing held in memory, is full. */
const FULL_AFTER_DAYS = (3 * PERIOD_HOURS) / 24;
const DAYS = (PERIODS * PERIOD_HOURS) / 24;
const CALLS_A_DAY = 200;
const START_MS = Date.parse("2026-01-01T00:00Z");

const root = mkdtempSync(join(tmpdir(), "batcontrol-bench-"));
const folder = dataFolder(join(root, "data"));
const homeClock = manualClock(START_MS);
const home = await startTestHome({ clock: homeClock, historyDays: 14, reportEveryMs: 5 * MINUTE_MS });
const stir = home.addNoise(10_000);
const broker = await startMosquitto();

async function forkProgram() {
  for (const name of ["node_modules", "addon", "package.json"]) symlinkSync(packagePath(name), join(root, name));
  await buildProgram(packagePath(), ["bench/support/year-program.ts"], join(root, "dist"));
  const child = fork(join(root, "dist", "year-program.js"), { execArgv: [...SHIPPED_FLAGS, "--expose-gc"] });
  const ended = new AbortController();
  child.on("exit", () => ended.abort());
  async function tell(message) {
    child.send(message);
    return (await once(child, "message", { signal: ended.signal }))[0];
  }
  const options = layOver(home.options, API_OPTIONS);
  const homeAssistant = { url: home.url, token: home.token };
  const { username, password, host, port: brokerPort } = broker.service;
  const mqttUrl = `mqtt://${username}:${password}@${host}:${brokerPort}`;
  const port = await tell({ startMs: START_MS, options, homeAssistant, mqttUrl, dataDir: folder.root });
  return { child, tell, http: httpClient(port) };
}

const { child, tell, http } = await forkProgram();
let calls = 0;

/** Linux writes a dirty page out within half a minute, so in real time a page that is written again costs again. */
function writeBack() {
  for (const ending of ["", "-wal", "-shm"]) {
    const file = openSync(folder.database + ending, "r");
    fsyncSync(file);
    closeSync(file);
  }
}

const day = () => (homeClock.nowMs() - START_MS) / DAY_MS;

async function live(hours, eachMinute = () => {}) {
  for (let minute = 0; minute < hours * 60; minute++) {
    await tell(["advance", MINUTE_MS]);
    await homeClock.advance(MINUTE_MS);
    while (calls < day() * CALLS_A_DAY) await askInTurn(http, calls++);
    eachMinute();
  }
}

/** The calls of that time are all made in the next minute. */
async function jump(hours) {
  if (hours === 0) return;
  await homeClock.advance(hours * HOUR_MS, async () => {});
  await tell(["jump", hours * HOUR_MS]);
  // A command that stood has expired meanwhile, which to the program looks like someone else's doing.
  await tell(["advance", 0]);
  home.hub.fire(RESUME_EVENT, {});
}

/** The first hour is for catching up, and the day is reckoned from the other 23. A snapshot is not counted. */
async function megabytesWrittenInADay() {
  await live(1);
  await tell(["weigh"]);
  const before = { bytes: writtenBytes(child.pid), snapshotMs: statSync(folder.latest).mtimeMs };
  await live(23, writeBack);
  const snapshot = statSync(folder.latest);
  const bytes = writtenBytes(child.pid) - before.bytes - (snapshot.mtimeMs === before.snapshotMs ? 0 : snapshot.size);
  return (bytes * (24 / 23)) / 1e6;
}

/** The journal has rows only for the time that was lived, so the rest of the year gets as many again. */
function databaseMegabytes(livedDays) {
  const database = new Sqlite(folder.database);
  const rows = database.prepare("SELECT count(*) FROM decisions").pluck().get();
  const repeat = database.prepare(
    `INSERT INTO decisions SELECT NULL, decided_at, confirmed_at, mode, mode_changed, json FROM decisions WHERE id <= ${rows}`,
  );
  for (let days = livedDays; days < DAYS; days += livedDays) repeat.run();
  database.close();
  console.log(`${livedDays.toFixed(1)} days were lived, with ${(rows / livedDays).toFixed(0)} decisions a day.`);
  return statSync(folder.database).size / 1e6;
}

try {
  const weights = [];
  const written = [];
  let [livedHours, hours] = [0, PERIOD_HOURS];
  for (let period = 0; period <= PERIODS; period++) {
    await jump(PERIOD_HOURS - hours);
    // As when a device is paired: all entities are looked at again.
    stir();
    home.hub.fire("entity_registry_updated", { action: "create", entity_id: "sensor.plug_0_power" });
    const measuredHours = WITH_A_WHOLE_DAY.includes(period) ? 24 : 0;
    hours = Math.max(measuredHours, period === PERIODS ? Math.min(6, LIVED_HOURS) : LIVED_HOURS);
    if (measuredHours > 0) written.push(await megabytesWrittenInADay());
    await live(hours - measuredHours);
    livedHours += hours;
    await demandAtWork(http, broker);
    const heldMib = (await tell(["weigh"])) / 2 ** 20;
    if (day() >= FULL_AFTER_DAYS) weights.push(heldMib);
    const cpu = `${(cpuMs(child.pid) / 1000).toFixed(0)} s of CPU so far`;
    console.log(
      `day ${day().toFixed(0)}: holds ${heldMib.toFixed(1)} MiB, peak resident ${peakResidentMib(child.pid).toFixed(0)} MiB, ${cpu}`,
    );
  }
  const peakMib = peakResidentMib(child.pid);
  await tell(["stop"]);

  const growthMib = weights.at(-1) - weights[0];
  check(`held memory changed by ${growthMib.toFixed(1)} MiB after day 85`, "no growth: under 1 MiB", growthMib < 1);
  check(`peak resident memory in the year: ${peakMib.toFixed(0)} MiB`, "150 MiB", peakMib <= 150);
  const figures = written.map((megabytes) => megabytes.toFixed(1)).join(", ");
  check(`written in a day: ${figures} MB`, "20 MB", Math.min(...written) > 0 && Math.max(...written) <= 20);
  const megabytes = databaseMegabytes(livedHours / 24);
  check(`database after the year: ${megabytes.toFixed(1)} MB`, "under 50 MB", megabytes < 50);
} finally {
  child.kill();
  await home.stop();
  await broker.stop();
  rmSync(root, { recursive: true });
}
