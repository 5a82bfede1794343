import { existsSync } from "node:fs";
import { join } from "node:path";
import { startApp } from "../app/app.ts";
import { parseOptions, readOptionsFile } from "../options/load.ts";
import { VERSION } from "../runtime/package.ts";
import { systemClock } from "../runtime/system-clock.ts";
import { connectionOf, DEFAULT_PORT, dataDirOf, isAddon, LOOPBACK, type ServeFlags } from "./environment.ts";
import { addressOf, consoleLog, runUntilStopped } from "./running.ts";

export async function serve(flags: ServeFlags): Promise<void> {
  const { env } = process;
  const dataDir = dataDirOf(flags, env);
  const usualFile = join(dataDir, "options.json");
  const optionsFile = flags.options ?? (existsSync(usualFile) ? usualFile : null);
  const options = parseOptions(optionsFile === null ? {} : readOptionsFile(optionsFile));
  const connection = connectionOf(env);
  const log = consoleLog(options, connection.homeAssistant.token);
  const { host = isAddon(env) ? "0.0.0.0" : LOOPBACK, port = DEFAULT_PORT } = flags;

  await runUntilStopped(log, async () => {
    const app = await startApp({
      ...connection,
      options,
      log,
      dataDir,
      host,
      port,
      clock: systemClock,
      simulated: false,
      mqttUrl: env.MQTT_URL,
    });
    const control = options.control.enabled ? "on" : "off, so it only advises";
    log.info(`Batcontrol Edge ${VERSION} listens on ${addressOf(host, app.port)}. Control is ${control}.`);
    return app.stop;
  });
}
