import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { atLocalTime, localTime, startOfLocalDay } from "../../src/core/local-time.ts";
import { sum } from "../../src/core/numbers.ts";
import { seriesOf, valueAt } from "../../src/core/series.ts";
import { HOUR_MS } from "../../src/core/time.ts";
import { createConnection } from "../../src/homeassistant/connection.ts";
import { loadInventory } from "../../src/homeassistant/inventory/load.ts";
import { createPriceFeed } from "../../src/homeassistant/prices/feed.ts";
import { createSolarFeed } from "../../src/homeassistant/solar/feed.ts";
import { parseOptions } from "../../src/options/load.ts";
import { systemClock as clock } from "../../src/runtime/system-clock.ts";
import { openDatabase } from "../../src/store/database.ts";
import { createDocuments } from "../../src/store/documents.ts";
import { memoryLog } from "../support/log.ts";
import { type Core, startCore } from "./support/core.ts";

const ZONE = "Europe/Berlin";
const QUARTER_MS = HOUR_MS / 4;
const PATIENCE = { timeout: 30_000 };
const { log } = memoryLog();

let core: Core;
let link: ReturnType<typeof createConnection>;
let solarEntryId: string;

/** What the stand-in charges, per kWh. */
const marketPrice = (timeMs: number) => (((timeMs / QUARTER_MS) % 97) - 10) / 1000;
const allInPrice = (timeMs: number) => (marketPrice(timeMs) + 0.125) * 1.25;

async function addIntegration(handler: string, ...answers: object[]): Promise<string> {
  const flows = "/api/config/config_entries/flow";
  let { body: step } = await core.rest("POST", flows, { handler });
  for (const answer of answers) ({ body: step } = await core.rest("POST", `${flows}/${step.flow_id}`, answer));
  expect(step, core.log().slice(-3000)).toMatchObject({ type: "create_entry", result: { state: "loaded" } });
  return step.result.entry_id;
}

async function entityOf(platform: string, uniqueIdEnd: string): Promise<string> {
  const { registry } = await loadInventory(link);
  return registry.find((entry) => entry.platform === platform && entry.uniqueId.endsWith(uniqueIdEnd)).entityId;
}

async function settledFeed(create, options = {}) {
  const documents = createDocuments(openDatabase(":memory:"));
  const feed = create({ link, clock, log, documents, options: parseOptions(options) });
  onTestFinished(feed.stop);
  feed.configure(await loadInventory(link));
  await vi.waitUntil(feed.settled, PATIENCE);
  return feed;
}

function expectYesterdayAndToday(series, priceAt: (timeMs: number) => number) {
  const [fromMs, untilMs] = [-1, 1].map((plusDays) => startOfLocalDay(clock.nowMs(), ZONE, plusDays));
  const read = seriesOf(fromMs, untilMs, QUARTER_MS, (timeMs) => valueAt(series, timeMs));
  expect(read.values).toEqual(read.values.map((_, slot) => expect.closeTo(priceAt(fromMs + slot * QUARTER_MS), 8)));
}

beforeAll(async () => {
  core = await startCore({
    timeZone: ZONE,
    configuration: "vendor_stand_in:",
    files: {
      "custom_components/vendor_stand_in/manifest.json": { domain: "vendor_stand_in", name: "Vendors", version: "1.0" },
      "custom_components/vendor_stand_in/__init__.py": readFileSync(
        new URL("support/vendor-stand-in.py", import.meta.url),
        "utf8",
      ),
    },
  });
  await addIntegration("nordpool", { areas: ["SE3", "FI"], currency: "EUR" });
  await addIntegration("energyzero", {});
  await addIntegration("easyenergy", {});
  solarEntryId = await addIntegration(
    "forecast_solar",
    { location: "home" },
    { declination: 30, azimuth: 180, modules_power: 5000 },
  );
  link = createConnection({ url: core.url, token: core.token, clock, log });
  link.start();
  await vi.waitUntil(link.connected, PATIENCE);
});

afterAll(async () => {
  link?.stop();
  await core?.stop();
});

describe("Core's own price integrations accept our requests, and we read their replies", () => {
  test("Nord Pool gives the named area's quarter hours, per kWh", async () => {
    const feed = await settledFeed(createPriceFeed, {
      tariff: { price_entity: await entityOf("nordpool", "FI-current_price") },
    });
    expectYesterdayAndToday(feed.read().importPrice, marketPrice);
    expect(feed.health()[0]).toMatchObject({ state: "ok", fault: { cause: expect.stringContaining("bare market") } });
  });

  test("EnergyZero gives its all-in price", async () => {
    const price_entity = await entityOf("energyzero", "today_energy_current_hour_price");
    const feed = await settledFeed(createPriceFeed, { tariff: { price_entity } });
    expectYesterdayAndToday(feed.read().importPrice, allInPrice);
    expect(feed.health()[0]).toMatchObject({ state: "ok", fault: null });
  });

  test("fees and VAT that the owner sets are not charged twice on EnergyZero", async () => {
    const price_entity = await entityOf("energyzero", "today_energy_current_hour_price");
    const feed = await settledFeed(createPriceFeed, { tariff: { price_entity, fees_per_kwh: 0.125, vat_percent: 25 } });
    expectYesterdayAndToday(feed.read().importPrice, allInPrice);
  });

  test("easyEnergy gives its invoice price, and its return price is found for the export", async () => {
    const price_entity = await entityOf("easyenergy", "today_energy_usage_current_hour_price");
    const feed = await settledFeed(createPriceFeed, { tariff: { price_entity } });
    expectYesterdayAndToday(feed.read().importPrice, allInPrice);
    expectYesterdayAndToday(feed.read().exportPrice, (timeMs) => marketPrice(timeMs) * 1.25);
  });

  test("with three suppliers and no option, the owner is asked, and no gas price is on offer", async () => {
    const feed = await settledFeed(createPriceFeed);
    expect(feed.health()[0].state).toBe("ambiguous");
    expect(feed.detected()[0].candidates.toSorted()).toEqual(
      [
        await entityOf("easyenergy", "today_energy_usage_current_hour_price"),
        await entityOf("energyzero", "today_energy_current_hour_price"),
        await entityOf("nordpool", "FI-current_price"),
        await entityOf("nordpool", "SE3-current_price"),
      ].toSorted(),
    );
  });
});

describe("Core's Forecast.Solar", () => {
  function expectTomorrowsHours({ forecastWh }) {
    const tomorrow = localTime(clock.nowMs(), ZONE).day + 1;
    const hours = [3, 8, 9, 10, 11, 12, 20].map((hour) => {
      const startMs = atLocalTime(tomorrow, hour * 60, ZONE);
      const { values } = seriesOf(startMs, startMs + HOUR_MS, QUARTER_MS, (timeMs) => valueAt(forecastWh, timeMs));
      return values.includes(null) ? null : Math.round(sum(values));
    });
    expect(hours).toEqual([0, 100, 500, 900, 400, 14, 0]);
  }

  test("is read through its action while the Energy dashboard is not linked to it", async () => {
    expectTomorrowsHours((await settledFeed(createSolarFeed)).read());
  });

  test("puts each hour's energy in that hour when read through the Energy dashboard", async () => {
    const panels = { type: "solar", stat_energy_from: "sensor.pv", config_entry_solar_forecast: [solarEntryId] };
    await core.saveEnergyPreferences({ energy_sources: [panels] });
    const actions = vi.spyOn(link, "callAction");
    expectTomorrowsHours((await settledFeed(createSolarFeed)).read());
    expect(actions).not.toHaveBeenCalled();
  });
});
