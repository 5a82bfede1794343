import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { packagePath } from "../../src/runtime/package.ts";
import { httpClient } from "./http.ts";

const SERVICE = packagePath("rootfs", "etc", "s6-overlay", "s6-rc.d", "batcontrol-edge", "run");

/** Node's flags, as the add-on's service passes them. */
export const SHIPPED_FLAGS = readFileSync(SERVICE, "utf8")
  .match(/^exec node (.*) \/app/m)[1]
  .split(" ");

/** `serve` from dist/, as a process of its own on loopback. It inherits no environment: `env` names Home Assistant. */
export function spawnServer({ dataDir, options, env, nodeFlags = [] }) {
  writeFileSync(join(dataDir, "options.json"), JSON.stringify(options));
  const command = [packagePath("dist", "cli.js"), "serve", "--data", dataDir, "--host", "127.0.0.1", "--port", "0"];
  const child = spawn(process.execPath, [...SHIPPED_FLAGS, ...nodeFlags, ...command], {
    env,
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  const exited = once(child, "exit");
  let output = "";
  /** Resolves to a client, or to `null` if the process ends first. */
  const listening = new Promise((resolve) => {
    child.stdout.on("data", (chunk) => {
      output += chunk;
      const port = /listens on http:\/\/127\.0\.0\.1:(\d+)/.exec(output)?.[1];
      if (port) resolve(httpClient(Number(port)));
    });
    exited.then(() => resolve(null));
  });
  return {
    child,
    listening,
    output: () => output,
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return exited;
    },
  };
}

/** Asks until the answer is truthy, for five minutes at most. */
export async function askUntil(ask, everyMs = 100) {
  for (const deadlineMs = performance.now() + 300_000; performance.now() < deadlineMs; await setTimeout(everyMs)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`This never came true: ${ask}`);
}
