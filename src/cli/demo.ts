import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { startApp } from "../app/app.ts";
import { startSimulatedHome } from "../demo/simulated-home.ts";
import { layOver, parseOptions, readOptionsFile, tidyOptions } from "../options/load.ts";
import type { Options } from "../options/schema.ts";
import { systemClock } from "../runtime/system-clock.ts";
import { DEFAULT_PORT, LOOPBACK, type ServeFlags } from "./environment.ts";
import { addressOf, consoleLog, runUntilStopped } from "./running.ts";

function throwawayFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "batcontrol-edge-demo-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function welcome(address: string, { mcp, api }: Options): string {
  const headers = api.auth_token || api.mcp_auth_token ? { headers: { Authorization: "Bearer YOUR_TOKEN" } } : {};
  const client = JSON.stringify({ mcpServers: { batcontrol: { type: "http", url: `${address}/mcp`, ...headers } } });
  return [
    "",
    "This is a SIMULATED home: its weather, prices, household and two inverters are generated.",
    "",
    `  Dashboard   ${address}/`,
    `  Ask why     curl ${address}/api/v1/decision`,
    `  MCP client  ${mcp.enabled ? client : "off (mcp.enabled)"}`,
    "  Stop        Ctrl+C",
    "",
    "",
  ].join("\n");
}

export async function demo(flags: ServeFlags): Promise<void> {
  const own = flags.options === undefined ? {} : tidyOptions(readOptionsFile(flags.options));
  const home = await startSimulatedHome({ clock: systemClock });
  const options = parseOptions(layOver(home.options, own));
  const log = consoleLog(options, home.token);
  const { host = LOOPBACK, port = DEFAULT_PORT } = flags;
  const dataDir = flags.data === undefined ? throwawayFolder() : resolve(flags.data);

  await runUntilStopped(log, async () => {
    const where = { dataDir, host, port, homeAssistant: { url: home.url, token: home.token }, supervisor: null };
    const app = await startApp({ ...where, options, log, clock: systemClock, simulated: true });
    process.stdout.write(welcome(addressOf(host, app.port), options));
    return () => app.stop().then(home.stop);
  });
}
