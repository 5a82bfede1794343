import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startApp } from "../../src/app/app.ts";
import { MINUTE_MS } from "../../src/core/time.ts";
import { layOver, parseOptions } from "../../src/options/load.ts";
import { httpClient } from "./http.ts";
import { memoryLog } from "./log.ts";
import { manualClock } from "./manual-clock.ts";
import { startTestHome } from "./simulated-home.ts";

/**
 * The whole program in this process, on a manual clock, against the simulated home over a loopback socket. `options`
 * are laid over the demo's. `home` goes to `startTestHome`, `prepare` runs on it before the program starts, and `app`
 * is laid over the program's set-up. Savings are counted only with `savings`, since that plans all of the history again.
 */
export async function startProgram({
  at = "2026-03-10T11:00:00Z",
  options = {},
  home: homeSetup = {},
  prepare = (_home): unknown => undefined,
  app: appSetup = {},
  savings = false,
} = {}) {
  const clock = manualClock(at);
  const home = await startTestHome({ clock, historyDays: 14, reportEveryMs: MINUTE_MS, ...homeSetup });
  await prepare(home);
  const dataDir = mkdtempSync(join(tmpdir(), "batcontrol-test-"));
  const { log, lines } = memoryLog([home.token]);

  const program = {
    clock,
    home,
    dataDir,
    /** May be changed for the next start. */
    appSetup: { ...appSetup },
    logLines: lines,
    app: undefined,
    http: undefined,
    /** Lets time pass, with the socket coming to rest after each timer. */
    advance: (durationMs) => clock.advance(durationMs, () => program.app.link.idle()),
    /** A tool's envelope, through MCP. */
    ask: async (name, args = {}, key = undefined) =>
      (await program.http.tool(name, args, { key })).json.result.structuredContent,
    /** Stops the program alone: the home lives on. */
    stopApp: () => program.app.stop(),
    async startApp(ownOptions = options) {
      program.app = await startApp({
        options: parseOptions(layOver(home.options, ownOptions)),
        clock,
        log,
        dataDir,
        host: "127.0.0.1",
        port: 0,
        homeAssistant: { url: home.url, token: home.token },
        supervisor: null,
        simulated: false,
        ...program.appSetup,
      });
      if (!savings) program.app.bookkeeper.stop();
      program.http = httpClient(program.app.port);
      await program.advance(2000);
    },
    async stop() {
      await program.stopApp();
      await home.stop();
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
  await program.startApp();
  return program;
}
