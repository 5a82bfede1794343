import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../src/runtime/package.ts";
import { SHIPPED_FLAGS } from "../test/support/built-server.ts";
import { startDemoProcess } from "../test/support/demo-process.ts";
import { mainThreadMs } from "./support/process-figures.ts";
import { check } from "./support/targets.ts";

// What a call costs the built server, audit included, against its health route. Linux only: it reads /proc.
const ROUNDS = 5;
const CALLS_PER_ROUND = 1000;
const CLIENTS = 50;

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

const serverCpuMs = () => mainThreadMs(pid).running;
const median = (values: number[]) => values.toSorted((one, other) => one - other)[values.length >> 1] ?? Number.NaN;

async function repeat(request: () => Promise<{ status: number }>, count: number): Promise<void> {
  for (let call = 0; call < count; call++) {
    const { status } = await request();
    if (status !== 200) throw new Error(`A request got ${status}.`);
  }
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
  for (const { name, cpuMs, wallMs } of measured.slice(1)) {
    const ratio = Math.max(median(cpuMs) / median(health.cpuMs), median(wallMs) / median(health.wallMs));
    check(`${name} costs ${ratio.toFixed(1)} times the health route`, "4 times", ratio <= 4);
  }
  const clients = Array.from({ length: CLIENTS }, () => repeat(REQUESTS["get_current, MCP"], 20));
  const failed = (await Promise.allSettled(clients)).filter(({ status }) => status === "rejected").length;
  check(`${failed} of ${CLIENTS} clients at once got an error`, "none", failed === 0);
} finally {
  await stop();
  rmSync(folder, { recursive: true, force: true });
}
