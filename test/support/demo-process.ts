import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { httpClient } from "./http.ts";

/** The demo as a process of its own, on loopback, once it has a plan. `entry` is Node's arguments up to the CLI's file. */
export async function startDemoProcess(entry: string[], flags: string[] = [], key = undefined) {
  const child = spawn(process.execPath, [...entry, "demo", "--host", "127.0.0.1", "--port", "0", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const stop = () => (child.kill() ? exited : Promise.resolve());
  let output = "";
  const port = await new Promise<number>((resolve, reject) => {
    child.stdout.on("data", (chunk) => {
      output += chunk;
      const found = /Dashboard +http:\/\/127\.0\.0\.1:(\d+)\//.exec(output);
      if (found) resolve(Number(found[1]));
    });
    exited.then(() => reject(new Error(`The demo ended before it listened:\n${output}`)), reject);
  });
  const http = httpClient(port);
  for (let asked = 0; !(await http.rest("GET", "plan", { key })).json.available; asked++) {
    if (asked === 300) await stop().then(() => Promise.reject(new Error(`The demo made no plan:\n${output}`)));
    await setTimeout(100);
  }
  return { port, http, pid: child.pid, exited, stop };
}
