import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sha256 } from "../src/operations/access/secrets.ts";
import { packagePath } from "../src/runtime/package.ts";
import { createCallStore } from "../src/store/calls.ts";
import { openDatabase } from "../src/store/database.ts";
import { startDemoProcess } from "../test/support/demo-process.ts";

// What a call costs the built server, audit included, against its health route. Linux only: it reads /proc.
const ROUNDS = 5;
const CALLS_PER_ROUND = 1000;
const CLIENTS = 50;
const SHIPPED_FLAGS = ["--max-semi-space-size=2", "--max-old-space-size=96"];

const folder = mkdtempSync(join(tmpdir(), "batcontrol-bench-"));
const key = "a-token-for-the-benchmark";
const optionsFile = join(folder, "options.json");
writeFileSync(optionsFile, JSON.stringify({ api: { auth_token: key, rate_limit_per_minute: 100_000 } }));
const cli = process.argv[2] ?? packagePath("dist", "cli.js");
const { http, pid, stop } = await startDemoProcess([...SHIPPED_FLAGS, cli], ["--options", optionsFile], key);

const REQUESTS = {
  "health route": () => http.rest("GET", "health"),
  "get_version, MCP": () => http.tool("get_version", {}, { key }),
  "get_current, MCP": () => http.tool("get_current", {}, { key }),
  "get_current, REST": () => http.rest("GET", "current", { key }),
};

/** Time on a core, of the thread that runs the event loop. */
const serverCpuMs = () => Number(readFileSync(`/proc/${pid}/schedstat`, "utf8").split(" ")[0]) / 1e6;
const median = (values: number[]) => values.toSorted((one, other) => one - other)[values.length >> 1] ?? Number.NaN;

async function repeat(request: () => Promise<{ status: number }>, count: number): Promise<void> {
  for (let call = 0; call < count; call++) {
    const { status } = await request();
    if (status !== 200) throw new Error(`A request got ${status}.`);
  }
}

/** The worst case: each of a day's 200 calls is a batch of its own. Checkpoints are included. */
function auditMegabytesPerDay(days: number): number {
  const written = () => Number(/wchar: (\d+)/.exec(readFileSync("/proc/self/io", "utf8"))?.[1]);
  const database = openDatabase(join(folder, "audit.db"));
  const calls = createCallStore(database);
  const row = { callerId: "key:1", credential: "kitchen", origin: "mcp", tool: "batcontrol_get_decision" };
  const result = { argumentsHash: sha256("{}"), responseBytes: 900, durationMs: 0.3, errorClass: null };
  const before = written();
  for (let call = 0; call < 200 * days; call++) calls.add([{ ...row, ...result, atMs: Date.now(), status: "ok" }]);
  database.close();
  return (written() - before) / days / 1e6;
}

try {
  const measured = Object.entries(REQUESTS).map(([name, request]) => ({ name, request, cpuMs: [0], wallMs: [0] }));
  // The first round warms up, and is overwritten.
  for (let round = -1; round < ROUNDS; round++) {
    for (const { request, cpuMs, wallMs } of measured) {
      const [cpuBeforeMs, beforeMs] = [serverCpuMs(), performance.now()];
      await repeat(request, CALLS_PER_ROUND);
      cpuMs[Math.max(round, 0)] = (serverCpuMs() - cpuBeforeMs) / CALLS_PER_ROUND;
      wallMs[Math.max(round, 0)] = (performance.now() - beforeMs) / CALLS_PER_ROUND;
    }
  }
  const [health] = measured;
  console.table(
    measured.map(({ name, cpuMs, wallMs }) => ({
      request: name,
      "server CPU, ms": median(cpuMs).toFixed(3),
      "CPU ratio": (median(cpuMs) / median(health?.cpuMs ?? [])).toFixed(1),
      "round trip, ms": median(wallMs).toFixed(3),
      "round trip ratio": (median(wallMs) / median(health?.wallMs ?? [])).toFixed(1),
    })),
  );
  await Promise.all(Array.from({ length: CLIENTS }, () => repeat(REQUESTS["get_current, MCP"], 20)));
  const peakKib = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);
  console.log(
    `${CLIENTS} clients at once got no error. Peak memory, simulated home included: ${Math.round(peakKib / 1024)} MiB.`,
  );
  console.log(`Auditing 200 calls writes ${auditMegabytesPerDay(10).toFixed(1)} MB.`);
} finally {
  await stop();
  rmSync(folder, { recursive: true, force: true });
}
