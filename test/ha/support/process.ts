import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout } from "node:timers/promises";

const PATIENCE_MS = 180_000;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A program that a test runs. It inherits no environment but PATH, so no proxy and no Supervisor. */
export function runProcess(command: string, args: string[], env: Record<string, string> = {}) {
  const child = spawn(command, args, { env: { PATH: process.env.PATH, ...env } });
  const exited = once(child, "close").then(([code, signal]) => ({ code, signal }));
  const running = () => child.exitCode === null && child.signalCode === null;
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
    });
  }
  return {
    exited,
    output: () => output,
    stop(signal: NodeJS.Signals = "SIGTERM") {
      if (running()) child.kill(signal);
      return exited;
    },
    /** Tries until `attempt` resolves. Fails at once, with the output, if the program ends or writes `hopeless`. */
    async until<Result>(attempt: () => Promise<Result>, hopeless?: RegExp): Promise<Result> {
      for (const deadlineMs = performance.now() + PATIENCE_MS; ; await setTimeout(100)) {
        try {
          return await attempt();
        } catch (cause) {
          if (running() && !hopeless?.test(output) && performance.now() < deadlineMs) continue;
          throw new Error(`${command} did not become ready:\n${output.slice(-6000)}`, { cause });
        }
      }
    },
  };
}
