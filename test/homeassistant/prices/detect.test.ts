import { describe, expect, test } from "vitest";
import { MINUTE_MS } from "../../../src/core/time.ts";
import { createPriceFeed } from "../../../src/homeassistant/prices/feed.ts";
import { feedHouse } from "../../support/feed-house.ts";
import {
  amberRunningInterval,
  localIso,
  PRICE_ATTRIBUTES,
  PRICE_DAYS,
  rowsFrom,
} from "../../support/source-payloads.ts";

const NOON = "2026-12-25T12:00+01:00";
const TOMORROW = "2026-12-26T12:00+01:00";
const PLAIN = { unit_of_measurement: "EUR/kWh" };
const day = (price: number, start = "2026-12-25T00:00+01:00") => rowsFrom(start, Array(24).fill(price));

function home() {
  const house = feedHouse(createPriceFeed, NOON);
  const addSeries = (entityId: string, platform: string, price: number) =>
    house.add(entityId, platform, price, PRICE_ATTRIBUTES["EPEX Spot"](day(price)));
  return Object.assign(house, { addSeries });
}

test("with nothing to find, health names the options, and no price is made up", async () => {
  const house = home();
  await house.start();
  expect(house.feed.settled()).toBe(true);
  expect(house.feed.health().map((row) => row.state)).toEqual(["not_configured", "not_configured"]);
  expect(house.health().fault.cure).toContain("tariff.fixed_price_per_kwh");
  expect(house.at("exportPrice", NOON)).toEqual([null]);
});

test("the only price series is found among weather, CO2, gas and our own entities", async () => {
  const house = home();
  const timed = (key: string) => [{ datetime: localIso(Date.parse(NOON)), [key]: 5 }];
  house.add("sensor.outlook", "met", 5, { forecast: timed("temperature") });
  house.add("sensor.co2", "grid", 5, { data: timed("value"), unit_of_measurement: "gCO2/kWh" });
  house.add("sensor.bins", "waste", 5, { data: [] });
  house.addSeries("sensor.gas_price", "template", 0.1);
  house.addSeries("sensor.batcontrol_edge_price", "mqtt", 0.2);
  house.addSeries("sensor.strom", "template", 0.3);
  await house.start();
  expect(house.feed.detected()[0]).toEqual({
    ...{ id: "import_price", option: "tariff.price_entity" },
    ...{ origin: "detected", source: "sensor.strom", candidates: ["sensor.strom"] },
  });
});

describe("with two plausible sources", () => {
  function rivals() {
    const house = home();
    house.addSeries("sensor.one_price", "epex_spot", 0.1);
    house.addSeries("sensor.other_price", "entsoe", 0.2);
    return house;
  }

  test("the owner is asked, also while one of them is down", async () => {
    const house = rivals();
    await house.start();
    house.link.setState("sensor.one_price", "unavailable", PLAIN);
    await house.start();
    expect(house.at("importPrice", NOON)).toEqual([null]);
    expect(house.health()).toMatchObject({
      state: "ambiguous",
      fault: {
        cause: expect.stringContaining("sensor.one_price and sensor.other_price"),
        cure: expect.stringContaining("tariff.price_entity"),
      },
    });
  });

  test("the Energy dashboard decides, and an option overrules it", async () => {
    const house = rivals();
    house.dashboard({ importPriceEntities: ["sensor.other_price", "sensor.other_price"], fixedExportPrices: [0.07] });
    await house.start();
    expect([house.at("importPrice", NOON), house.at("exportPrice", NOON)]).toEqual([[0.2], [0.07]]);
    await house.start({ tariff: { price_entity: "sensor.one_price", export_price_per_kwh: 0.05 } });
    expect([house.at("importPrice", NOON), house.at("exportPrice", NOON)]).toEqual([[0.1], [0.05]]);
  });
});

test("a source in use stays in use when a second one is installed, and the owner is asked", async () => {
  const house = home();
  house.addSeries("sensor.strom_price", "epex_spot", 0.1);
  await house.start();
  house.addSeries("sensor.new_price", "entsoe", 0.2);
  await house.start();
  expect(house.at("importPrice", NOON)).toEqual([0.1]);
  expect(house.health()).toMatchObject({
    state: "ambiguous",
    fault: { cause: expect.stringContaining("sensor.strom_price stays in use") },
  });
});

test("one series on two entities of an integration is no question", async () => {
  const house = home();
  for (const name of ["forecast_grid", "tariff_api_grid"])
    house.add(`sensor.evcc_${name}`, "evcc_intg", 0.3, PRICE_DAYS.evcc(day(0.3)));
  await house.start();
  expect(house.health()).toMatchObject({ state: "ok", source: "sensor.evcc_forecast_grid" });
});

test("prices in another currency than Home Assistant's draw a warning", async () => {
  const house = home();
  house.link.setConfig({ currency: "SEK" });
  house.addSeries("sensor.price", "template", 0.3);
  await house.start();
  expect(house.health().fault.cause).toContain("is in EUR and Home Assistant in SEK");
});

test("a price that was typed in cents draws a warning, unless the currency is that small", async () => {
  const house = home();
  await house.start({ tariff: { time_of_use: ["0:00-24:00 32,5"] } });
  expect(house.health().fault.cure).toBe("If it is, write 0.325.");
  house.link.setConfig({ currency: "JPY" });
  await house.lookAgain();
  expect(house.health().fault).toBeNull();
});

test("a dashboard with a day and a night price cannot say when each applies", async () => {
  const house = home();
  house.dashboard({ fixedImportPrices: [0.3, 0.2] });
  await house.start();
  expect(house.health()).toMatchObject({
    state: "ambiguous",
    fault: { cure: expect.stringContaining("tariff.time_of_use") },
  });
});

test("a dashboard's fixed price is used, with a question where a price series exists as well", async () => {
  const house = home();
  house.dashboard({ fixedImportPrices: [0.3, 0.3] });
  house.addSeries("sensor.market_price", "epex_spot", 0.1);
  await house.start();
  expect(house.at("importPrice", NOON)).toEqual([0.3]);
  expect(house.health()).toMatchObject({
    state: "ambiguous",
    fault: { cause: expect.stringContaining("sensor.market_price") },
  });
});

test("of EPEX Spot's two prices the total is taken, or the market price where the owner adds the fees", async () => {
  const house = home();
  house.addSeries("sensor.epex_spot_data_market_price", "epex_spot", 0.1);
  house.addSeries("sensor.epex_spot_data_total_price", "epex_spot", 0.27);
  await house.start();
  expect([house.at("importPrice", NOON), house.health().fault]).toEqual([[0.27], null]);
  await house.start({ tariff: { fees_per_kwh: 0.15 } });
  expect(house.at("importPrice", NOON)).toEqual([0.25]);
});

test("ENTSO-e's current price leads to the average sensor, which has the series", async () => {
  const house = home();
  house.add("sensor.current_electricity_market_price", "entsoe", 0.1, PLAIN);
  house.add("sensor.average_electricity_price", "entsoe", 0.5, PRICE_ATTRIBUTES["ENTSO-e per MWh"](day(0.1)));
  await house.start({ tariff: { price_entity: "sensor.current_electricity_market_price" } });
  expect([house.health().source, house.at("importPrice", "2026-12-25T23:00+01:00")]).toEqual([
    "sensor.average_electricity_price",
    [0.1],
  ]);
});

test("Octopus's rate sensors lead to each meter's current and next day, whatever they were renamed to", async () => {
  const house = home();
  const addRates = (entityId: string, uniqueId: string, state, attributes) =>
    house.add(entityId, "octopus_energy", state, attributes, { uniqueId: `octopus_energy_electricity_1_${uniqueId}` });
  addRates("sensor.rate", "11_current_rate", 0.2, PLAIN);
  addRates("event.first", "11_current_day_rates", NOON, PRICE_ATTRIBUTES.Octopus(day(0.2)));
  addRates("event.another", "11_next_day_rates", "unknown", {
    event_types: ["octopus_energy_electricity_next_day_rates"],
  });
  addRates("event.sold", "22_export_current_day_rates", NOON, PRICE_ATTRIBUTES.Octopus(day(0.15)));
  house.dashboard({ importPriceEntities: ["sensor.rate"] });
  await house.start();
  expect([house.health().state, house.at("exportPrice", NOON)]).toEqual(["ok", [0.15]]);
  house.link.setState("event.another", NOON, PRICE_ATTRIBUTES.Octopus(day(0.25, "2026-12-26T00:00+01:00")));
  await house.clock.advance(0);
  expect(house.at("importPrice", NOON, TOMORROW)).toEqual([0.2, 0.25]);
});

test("each of Amber's channels joins its forecast to its running interval", async () => {
  const house = home();
  for (const [channel, prices] of Object.entries({
    general: [0.2, 0.3],
    feed_in: [-0.03, 0.06],
    controlled_load: [0.1, 0.1],
  })) {
    const [running, coming] = rowsFrom(NOON, prices, 30 * MINUTE_MS);
    house.add(`sensor.${channel}_price`, "amberelectric", 0, amberRunningInterval(running), {
      uniqueId: `site-current-${channel}`,
    });
    house.add(`sensor.${channel}_forecast`, "amberelectric", 0, PRICE_ATTRIBUTES.Amber([coming]), {
      uniqueId: `site-forecasts-${channel}`,
    });
  }
  await house.start();
  expect(house.at("importPrice", NOON, "2026-12-25T12:30+01:00")).toEqual([0.2, 0.3]);
  expect(house.at("exportPrice", NOON, "2026-12-25T12:30+01:00")).toEqual([-0.03, 0.06]);
});

test("PVPC's price is found beside its injection price, its market price and its gas adjustment", async () => {
  const house = home();
  for (const [name, price] of Object.entries({ pvpc: 0.15, injection_price: 0.04, omie_price: 0.06, mag_tax: 0 })) {
    house.add(`sensor.esios_${name}`, "pvpc_hourly_pricing", price, PRICE_DAYS.PVPC(day(price), "Europe/Berlin"));
  }
  await house.start();
  expect([house.at("importPrice", NOON), house.at("exportPrice", NOON)]).toEqual([[0.15], [0.04]]);
});

test("evcc's disabled forecast entity is named as the cure, and is used once enabled", async () => {
  const house = home();
  house.add("sensor.evcc_tariff_grid", "evcc_intg", 0.3, PLAIN);
  house.register("sensor.evcc_forecast_grid", "evcc_intg", { disabled: true });
  house.dashboard({ importPriceEntities: ["sensor.evcc_tariff_grid"] });
  await house.start();
  expect(house.health().fault.cause).toContain("sensor.evcc_forecast_grid, which has the coming ones, is disabled");
  house.link.setState("sensor.evcc_forecast_grid", 0.3, PRICE_DAYS.evcc(day(0.3)));
  await house.lookAgain();
  expect(house.at("importPrice", "2026-12-25T23:00+01:00")).toEqual([0.3]);
});
