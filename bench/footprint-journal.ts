import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DAY_MS } from "../src/core/time.ts";
import { layOver } from "../src/options/load.ts";
import { systemClock } from "../src/runtime/system-clock.ts";
import { dataFolder } from "../src/store/data-folder.ts";
import { openDatabase } from "../src/store/database.ts";
import { createDecisionStore, MAX_DECISIONS } from "../src/store/decisions.ts";
import { createSlotStore } from "../src/store/slots.ts";
import { askUntil, spawnServer } from "../test/support/built-server.ts";
import { startTestHome } from "../test/support/simulated-home.ts";
import { mainThreadMs } from "./support/process-figures.ts";
import { API_OPTIONS, TOKEN } from "./support/questions.ts";
import { check } from "./support/targets.ts";

// Two built servers side by side: one with a week of journal and savings, one with ten years and its journal at the cap.
const DECISIONS_A_DAY = 48;
const ROUNDS = 20;
const CALLS_PER_ROUND = 50;
/** Two equal servers differ by up to about this much. */
const MOST_RATIO = 1.3;

const home = await startTestHome({ clock: systemClock, historyDays: 3 });
const root = mkdtempSync(join(tmpdir(), "batcontrol-bench-"));
const servers = [];

async function serve(dataDir) {
  const beganMs = performance.now();
  const options = layOver(home.options, { ...API_OPTIONS, control: { enabled: false } });
  const server = spawnServer({ dataDir, options, env: { HA_URL: home.url, HA_TOKEN: home.token } });
  servers.push(server);
  const http = await server.listening;
  const readyMs = Math.round(performance.now() - beganMs - mainThreadMs(server.child.pid).queued);
  const ask = async (name, input) => (await http.tool(name, input, { key: TOKEN })).json.result.structuredContent;
  await askUntil(async () => (await ask("get_savings", { period: "all" })).data?.still_counting === false);
  return { ...server, ask, readyMs };
}

/** Repeats a decision and a day's savings that the server itself has made. */
async function aged(days) {
  const folder = dataFolder(mkdtempSync(join(root, "data-")));
  await (await serve(folder.root)).stop();
  const database = openDatabase(folder.database);
  const [decisions, slots] = [createDecisionStore(database), createSlotStore(database)];
  const [[{ decision }], [totals]] = [decisions.newestFirst(1, 0), slots.daysBetween(0, Infinity)];
  const rows = Math.min(MAX_DECISIONS, days * DECISIONS_A_DAY);
  const stepMs = DAY_MS / DECISIONS_A_DAY;
  database.transaction(() => {
    database.exec("DELETE FROM decisions");
    for (let row = 0, atMs = Date.now() - rows * stepMs; row < rows; row++, atMs += stepMs) {
      decisions.add({ decidedAtMs: atMs, confirmedAtMs: atMs + stepMs - 1, modeChanged: true, decision });
    }
    slots.save(
      [],
      Array.from({ length: days }, (_, back) => ({ ...totals, day: totals.day - 1 - back })),
    );
  })();
  database.close();
  return { ...(await serve(folder.root)), rows, megabytes: statSync(folder.database).size / 1e6 };
}

const READS = {
  "list_decisions, newest": () => ["list_decisions", { limit: 20 }],
  "list_decisions, oldest": ({ rows }) => ["list_decisions", { limit: 20, offset: rows - 20 }],
  "get_decision, yesterday": () => ["get_decision", { at: "yesterday 12:00" }],
  "get_savings, last 7 days": () => ["get_savings", { period: "last_7_days" }],
};

async function cpuMsPerCall(server, read) {
  const beforeMs = mainThreadMs(server.child.pid).running;
  for (let call = 0; call < CALLS_PER_ROUND; call++) {
    const { available, reason } = await server.ask(...read(server));
    if (!available) throw new Error(reason);
  }
  return (mainThreadMs(server.child.pid).running - beforeMs) / CALLS_PER_ROUND;
}

try {
  const [week, decade] = [await aged(7), await aged(3653)];
  for (const [name, read] of Object.entries(READS)) {
    let [weekMs, decadeMs] = [Infinity, Infinity];
    for (let round = 0; round < ROUNDS; round++) {
      weekMs = Math.min(weekMs, await cpuMsPerCall(week, read));
      decadeMs = Math.min(decadeMs, await cpuMsPerCall(decade, read));
    }
    const ratio = decadeMs / weekMs;
    const figure = `${name}: ${decadeMs.toFixed(2)} ms on ten years, ${ratio.toFixed(2)} times that on a week`;
    check(figure, `as fast, within ${MOST_RATIO}`, ratio <= MOST_RATIO);
  }
  check(
    `ready on ten years (${decade.megabytes.toFixed(0)} MB) in ${decade.readyMs} ms`,
    "1 s",
    decade.readyMs <= 1000,
  );
} finally {
  for (const server of servers) await server.stop();
  await home.stop();
  rmSync(root, { recursive: true });
}
