import { onTestFinished } from "vitest";
import { valueAt } from "../../src/core/series.ts";
import { parseOptions } from "../../src/options/load.ts";
import { openDatabase } from "../../src/store/database.ts";
import { createDocuments } from "../../src/store/documents.ts";
import { fakeLink } from "./fake-link.ts";
import { memoryLog } from "./log.ts";
import { manualClock } from "./manual-clock.ts";

const NO_DASHBOARD = {
  importPriceEntities: [],
  exportPriceEntities: [],
  fixedImportPrices: [],
  fixedExportPrices: [],
  roofs: [],
};

/** A Home Assistant in memory for a price or solar feed. Fill it, then `start`; starting again is our restart. */
export function feedHouse(createFeed, now: string, timeZone = "Europe/Berlin") {
  const clock = manualClock(now);
  const link = fakeLink(clock, { timeZone });
  const database = openDatabase(":memory:");
  const { log, lines } = memoryLog();
  const inventory = {
    energy: null,
    registry: [],
    configEntries: [],
    states: link.states,
    actions: new Map(),
    renamed: new Map(),
  };
  const house = {
    clock,
    link,
    lines,
    inventory,
    feed: null,
    diskWrites: () => database.prepare("SELECT total_changes()").pluck().get(),
    refuseWrites: () => database.pragma("query_only = ON"),
    dashboard(setup) {
      inventory.energy = { ...NO_DASHBOARD, ...setup };
    },
    /** An integration's entity. */
    register(entityId: string, platform: string, entry = {}) {
      const blank = { uniqueId: entityId.split(".")[1], translationKey: null, deviceId: null, disabled: false };
      const row = { entityId, platform, configEntryId: platform, ...blank, ...entry };
      inventory.registry.push(row);
      house.install(platform, row.configEntryId);
    },
    /** The same, with its state. */
    add(entityId: string, platform: string, state, attributes, entry = {}) {
      house.register(entityId, platform, entry);
      link.setState(entityId, state, attributes);
    },
    install(domain: string, entryId = domain) {
      if (inventory.configEntries.some((entry) => entry.entryId === entryId)) return;
      inventory.configEntries.push({ entryId, domain, title: entryId, loaded: true });
    },
    offer(action: string, fields: string[], answer) {
      inventory.actions.set(action, fields);
      link.actions[action] = answer;
    },
    async start(options = {}) {
      house.feed?.stop();
      house.feed = createFeed({
        link,
        clock,
        log,
        documents: createDocuments(database),
        options: parseOptions(options),
      });
      await house.lookAgain();
    },
    async lookAgain() {
      house.feed.configure(inventory);
      await clock.advance(0);
    },
    until: (time: string) => clock.advance(Date.parse(time) - clock.nowMs()),
    /** One of the feed's series, at some times. */
    at: (name: string, ...times: string[]) =>
      times.map((time) => {
        const value = valueAt(house.feed.read()[name], Date.parse(time));
        return value === null ? null : Number(value.toFixed(7));
      }),
    health: (id?: string) => house.feed.health().find((row) => row.id === (id ?? row.id)),
  };
  onTestFinished(() => house.feed?.stop());
  return house;
}
