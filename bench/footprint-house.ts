import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { MINUTE_MS, SECOND_MS } from "../src/core/time.ts";
import { createWorld } from "../src/demo/world/world.ts";
import { layOver } from "../src/options/load.ts";
import { systemClock } from "../src/runtime/system-clock.ts";
import { startMosquitto } from "../test/ha/support/mosquitto.ts";
import { askUntil, spawnServer } from "../test/support/built-server.ts";
import { startTestHome } from "../test/support/simulated-home.ts";
import { startSupervisor } from "../test/support/supervisor.ts";
import { INGRESS_PEER } from "../test/support/supervisor-ingress.ts";
import { demandAtWork } from "./support/at-work.ts";
import { cpuMs, mainThreadMs, peakResidentMib } from "./support/process-figures.ts";
import { API_OPTIONS, askInTurn } from "./support/questions.ts";
import { check } from "./support/targets.ts";

// The built server as an add-on, in real time, with control on and a broker. The simulated homes live in this process.
const CALLS = 5000;
/** A whole cycle, so that a plan falls in it. */
const IDLE_MS = Number(process.argv[2] ?? 180) * SECOND_MS;
const HOUSES = [
  { name: "small house", others: 0, reportEveryMs: MINUTE_MS },
  { name: "10,000 entities", others: 10_000, reportEveryMs: SECOND_MS },
];
const AS_OWNER = { from: INGRESS_PEER, headers: { "x-remote-user-id": "simulated_owner", "x-batcontrol-panel": "1" } };
const PROBE = ["--import", new URL("support/stall-probe.mjs", import.meta.url).href];

const cleanUps = [];

async function startHouse({ others, reportEveryMs }) {
  const { loadW } = createWorld(1, "Europe/Berlin");
  const flickering = (timeMs) => loadW(timeMs) + ((Math.floor(timeMs / SECOND_MS) * 37) % 101);
  const home = await startTestHome({ clock: systemClock, reportEveryMs, world: { loadW: flickering } });
  cleanUps.push(home.stop);
  const stir = home.addNoise(others);
  const stirring = setInterval(() => stir(others / 10), SECOND_MS);
  const broker = await startMosquitto();
  cleanUps.push(broker.stop);
  const supervisor = await startSupervisor({ core: home, broker: broker.service });
  const dataDir = mkdtempSync(join(tmpdir(), "batcontrol-bench-"));
  cleanUps.push(
    () => clearInterval(stirring),
    supervisor.stop,
    () => rmSync(dataDir, { recursive: true }),
  );
  const options = layOver(home.options, API_OPTIONS);
  return { dataDir, options, env: supervisor.env, broker };
}

async function start(house) {
  const setup = await startHouse(house);
  const beganMs = performance.now();
  const server = spawnServer({ ...setup, nodeFlags: PROBE });
  cleanUps.push(server.stop);
  const { child } = server;
  const sinceStartMs = () => Math.round(performance.now() - beganMs - mainThreadMs(child.pid).queued);
  const http = await server.listening;
  await http.rest("GET", "health");
  const readyMs = sinceStartMs();
  const read = async (path) => (await http.rest("GET", path, AS_OWNER)).json;
  await askUntil(async () => (await read("plan")).available);
  const plannedMs = sinceStartMs();
  check(`${house.name}: ready in ${readyMs} ms`, "1 s", readyMs <= 1000);
  check(`${house.name}: first plan after ${plannedMs} ms`, "10 s", plannedMs <= 10_000);

  async function longestStallMs(watching = true) {
    child.send({ watching });
    return Math.round((await once(child, "message"))[0]);
  }
  return { name: house.name, pid: child.pid, broker: setup.broker, http, read, longestStallMs };
}

async function work({ name, pid, broker, http, read, longestStallMs }) {
  async function stall(during, watching = true) {
    const stallMs = await longestStallMs(watching);
    check(`${name}: longest block during ${during}: ${stallMs} ms`, "under 100 ms", stallMs < 100);
    console.log(`       peak resident memory so far: ${peakResidentMib(pid).toFixed(0)} MiB`);
  }
  await stall("the inventory and first plan");
  await askUntil(async () => (await read("replay")).data.result, SECOND_MS);
  await askUntil(async () => (await read("savings?period=all")).data?.still_counting === false, SECOND_MS);
  await stall("the month's replay and the counting of savings");
  await read("setup");
  await askUntil(async () => (await read("setup/entities")).available);
  await stall("the opening of the set-up page");
  for (let call = 0; call < CALLS; call++) await askInTurn(http, call);
  await stall(`${CALLS} tool calls`, false);
  await demandAtWork(http, broker);
}

async function idle({ name, pid }) {
  const beforeMs = cpuMs(pid);
  await setTimeout(IDLE_MS);
  const percent = ((cpuMs(pid) - beforeMs) / IDLE_MS) * 100;
  check(`${name}: idle at ${percent.toFixed(2)} % of a core`, "under 1 %", percent < 1);
  const peakMib = peakResidentMib(pid);
  check(`${name}: peak resident memory through all this: ${peakMib.toFixed(0)} MiB`, "150 MiB", peakMib <= 150);
}

try {
  const servers = [];
  for (const house of HOUSES) {
    const server = await start(house);
    await work(server);
    servers.push(server);
  }
  await Promise.all(servers.map(idle));
} finally {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
}
