import { onTestFinished, vi } from "vitest";
import { createAlerts } from "../../src/homeassistant/alerts.ts";
import { createConnection } from "../../src/homeassistant/connection.ts";
import { createHome } from "../../src/homeassistant/home.ts";
import { parseOptions } from "../../src/options/load.ts";
import { openDatabase } from "../../src/store/database.ts";
import { createDocuments } from "../../src/store/documents.ts";
import { memoryLog } from "./log.ts";
import { manualClock } from "./manual-clock.ts";
import { startTestHome } from "./simulated-home.ts";

export const WINTER_MORNING = "2026-12-25T09:07:00Z";

/** For what arrives over the socket without the clock moving. */
export const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 2 });

/** A connection to the simulated home over loopback, not yet started. */
export async function linkedHome(setup = {}, typedUrl = (url) => url) {
  const clock = manualClock(WINTER_MORNING);
  const simulated = await startTestHome({ clock, historyDays: 1, reportEveryMs: 300_000, ...setup });
  const { log, lines } = memoryLog();
  const link = createConnection({ url: typedUrl(simulated.url), token: simulated.token, clock, log });
  onTestFinished(async () => {
    link.stop();
    await simulated.comeBack();
    await simulated.stop();
  });
  return {
    clock,
    simulated,
    link,
    log,
    lines,
    warnings: () => lines.filter((line) => / (WARN|ERROR) /.test(line)),
    pass: (durationMs) => clock.advance(durationMs, link.idle),
    async connect() {
      link.start();
      await link.idle();
    },
  };
}

export function homeOn(link, { clock, log }, rawOptions, documents = createDocuments(openDatabase(":memory:"))) {
  const alerts = createAlerts({ link, log, documents });
  const home = createHome({ link, clock, log, documents, options: parseOptions(rawOptions), alerts });
  home.start();
  onTestFinished(home.stop);
  return { home, documents, health: (id) => home.readings().health.find((row) => row.id === id) };
}

/** The whole way from the socket to the readings. `prepare` changes the simulated home before it is first seen. */
export async function connectedHome({ options = undefined, prepare = (_simulated) => {}, ...setup } = {}) {
  const linked = await linkedHome(setup);
  await prepare(linked.simulated);
  const parts = homeOn(linked.link, linked, options ?? linked.simulated.options);
  await linked.connect();
  return { ...linked, ...parts };
}
