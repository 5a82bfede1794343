import type { Options } from "../options/schema.ts";
import { createLog, type Log } from "../runtime/log.ts";

/** Within the time that the add-on's service gives us, and ample for releasing the inverters. */
const STOP_DEADLINE_MS = 20_000;

export function consoleLog({ log_level, api }: Options, homeAssistantToken: string): Log {
  // A closed pipe must not take the controller down with it.
  process.stdout.on("error", () => undefined);
  const secrets = [homeAssistantToken, api.auth_token, api.mcp_auth_token];
  return createLog({ level: log_level, secrets, write: (line) => process.stdout.write(line) });
}

export function addressOf(host: string, port: number): string {
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}`;
}

/**
 * Starts, and ends the process once a signal or a crash has been answered by a clean stop. The handlers are in place
 * before the start, so that no moment is left in which a signal would skip the release of the inverters.
 */
export async function runUntilStopped(log: Log, start: () => Promise<() => Promise<void>>): Promise<never> {
  const ending = new Promise<number>((end) => {
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => end(0));
    process.on("uncaughtException", (error) => {
      log.error({ err: error }, "An unexpected error is stopping the add-on. The inverters are released first.");
      end(1);
    });
  });
  const stop = await start();
  const exitCode = await ending;
  setTimeout(() => process.exit(1), STOP_DEADLINE_MS);
  await stop();
  log.info("Stopped.");
  process.exit(exitCode);
}
