import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { FALLBACK_LOCALE } from "../../src/core/language/locale.ts";
import { createServer } from "../../src/http/server.ts";
import { newKey, sha256 } from "../../src/operations/access/secrets.ts";
import { createDispatcher } from "../../src/operations/dispatcher.ts";
import { parseOptions } from "../../src/options/load.ts";
import { openDatabase } from "../../src/store/database.ts";
import { createKeyStore } from "../../src/store/keys.ts";
import { fakeLink } from "./fake-link.ts";
import { httpClient } from "./http.ts";
import { memoryLog } from "./log.ts";
import { manualClock } from "./manual-clock.ts";
import { scratchFolder } from "./scratch-folder.ts";
import { INGRESS_PEER } from "./supervisor-ingress.ts";
import { TOY_INVERTERS, toyCatalogue } from "./toy-catalogue.ts";

export const WRITES_ON = { mcp: { enabled: true, allow_writes: true } };
export const PANEL = { "x-batcontrol-panel": "1" };

/** The dashboard's administrator, as the dispatcher sees a caller. */
export const OWNER = {
  kind: "user",
  id: "user:owner",
  name: "Owner",
  role: "admin",
  origin: "panel",
  inverterIds: null,
};

export const USERS = [
  { id: "owner", name: "Owner", is_owner: true, is_active: true, group_ids: [] },
  { id: "admin", name: "Admin", is_owner: false, is_active: true, group_ids: ["system-admin"] },
  { id: "former", name: "Former", is_owner: false, is_active: false, group_ids: ["system-admin"] },
  { id: "plain", name: "Plain", is_owner: false, is_active: true, group_ids: ["system-users"] },
];

/** How a user's request arrives through ingress. */
export function asUser(id, how = {}) {
  return { ...how, from: INGRESS_PEER, headers: { ...(id && { "x-remote-user-id": id }), ...how.headers } };
}

export function addKey(database, name, role, inverterIds = null) {
  const key = newKey();
  createKeyStore(database).add({ name, role, inverterIds, createdAtMs: 0 }, sha256(key));
  return key;
}

/** The dispatcher and the server on loopback, over a toy catalogue. Stopped when the test ends. */
export async function startEndpoint(setup = {}) {
  const { clock = manualClock("2026-03-02T12:00:00Z"), database = openDatabase(":memory:"), hooks = {} } = setup;
  const { log, lines } = memoryLog();
  const options = parseOptions({ mcp: { enabled: true }, ...setup.options });
  const toy = toyCatalogue(database, hooks);
  const link = fakeLink(clock);
  link.commands["config/auth/list"] = () => USERS;
  const announced = [];
  const supervisor = {
    info: async () => ({ hostname: "addon.invalid" }),
    announce: async (_service, { url }) => void announced.push(url),
  };
  const dataDir = setup.dataDir ?? (setup.addon && scratchFolder());
  const dispatcher = createDispatcher({
    operations: setup.operations ?? [...toy.operations, ...(setup.moreOperations ?? [])],
    database,
    clock,
    log,
    options,
    simulated: setup.simulated ?? false,
    locale: () => ({ ...FALLBACK_LOCALE, ...setup.locale }),
    inverterIds: setup.inverterIds ?? (() => TOY_INVERTERS),
    addon: setup.addon ? { dataDir, supervisor } : null,
  });
  const server = createServer({
    dispatcher,
    clock,
    log,
    options,
    host: "127.0.0.1",
    port: setup.port ?? 0,
    webDir: setup.webDir ?? join(tmpdir(), "no-dashboard-here"),
    ingress: setup.addon ? { peer: INGRESS_PEER, link } : null,
  });
  async function stop() {
    await server.stop();
    dispatcher.stop();
  }
  onTestFinished(stop);
  dispatcher.start();
  const port = await server.start();
  return {
    ...httpClient(port),
    ...{ port, clock, database, dataDir, dispatcher, link, lines, announced, stop },
    commits: toy.commits,
    addKey: (name, role, inverterIds) => addKey(database, name, role, inverterIds),
    voicePath: () => new URL(announced.at(-1)).pathname,
    /** A table's rows, once those that wait are written. */
    async rows(table) {
      await clock.advance(10_000);
      return database.prepare(`SELECT * FROM ${table} ORDER BY rowid`).all();
    },
  };
}
