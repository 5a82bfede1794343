import { describe, expect, test } from "vitest";
import { createPriceFeed } from "../../../src/homeassistant/prices/feed.ts";
import { feedHouse } from "../../support/feed-house.ts";
import { PRICE_ATTRIBUTES, PRICE_DAYS, rowsFrom } from "../../support/source-payloads.ts";

const NOON = "2026-12-25T12:00+01:00";
const TOMORROW = "2026-12-26T12:00+01:00";
const hours = (price: number, count = 24) => rowsFrom("2026-12-25T00:00+01:00", Array(count).fill(price));
const listOf = (price: number, count = 24) => PRICE_ATTRIBUTES["Frank Energie"](hours(price, count)).prices;
const NAMED = { price_entity: "sensor.strom" };

const home = () => feedHouse(createPriceFeed, NOON);

describe("of the many sensors of Frank Energie", () => {
  function frank() {
    const house = home();
    const add = (key: string, name: string, attributes) =>
      house.add(
        `sensor.${name}`,
        "frank_energie",
        0.3,
        { ...attributes, unit_of_measurement: "€/kWh" },
        { uniqueId: `frank.${key}` },
      );
    add("elec_markup", "current_electricity_price_all_in", { prices: listOf(0.3, 48) });
    add("elec_market", "current_electricity_market_price", { prices: listOf(0.1, 48) });
    add("elec_tax", "current_electricity_price_including_tax", { prices: listOf(0.121, 48) });
    add("elec_tax_vat", "current_electricity_vat_price", { prices: listOf(0.021, 48) });
    add("elec_avg", "average_electricity_price_today_all_in", { prices: listOf(0.3) });
    add("elec_upcoming", "average_price_upcoming_all_in", { upcoming_prices: listOf(0.3, 48).slice(12) });
    add("upcoming_market", "average_price_upcoming_market", { upcoming_market_prices: listOf(0.1, 48).slice(12) });
    add("upcoming_market_tax", "average_price_upcoming_market_tax", { prices: listOf(0.121, 48).slice(12) });
    return house;
  }

  test("the whole all-in series is taken without a question", async () => {
    const house = frank();
    await house.start();
    expect([house.health().state, house.at("importPrice", NOON, TOMORROW)]).toEqual(["ok", [0.3, 0.3]]);
  });

  test("the market price is taken where the owner adds the fees", async () => {
    const house = frank();
    await house.start({ tariff: { fees_per_kwh: 0.15 } });
    expect(house.at("importPrice", NOON, TOMORROW)).toEqual([0.25, 0.25]);
  });
});

test("evcc's planner and its empty solar tariff are no import prices", async () => {
  const house = home();
  house.add("sensor.evcc_forecast_planner", "evcc_intg", 310, PRICE_DAYS.evcc(hours(310)));
  house.add("sensor.evcc_tariff_api_solar", "evcc_intg", 0, { rates: null, unit_of_measurement: "W" });
  await house.start();
  expect(house.feed.detected()[0].candidates).toEqual([]);
});

test.each([{}, { unit_of_measurement: "ct" }])(
  "a list with the unit %o is a series once the option says how",
  async (unit) => {
    const house = home();
    house.link.setState("sensor.strom", 30, { prices: listOf(30), ...unit });
    await house.start({ tariff: { ...NAMED, price_unit: "ct/kWh" } });
    expect([house.at("importPrice", NOON), house.health().fault]).toEqual([[0.3], null]);
  },
);

test("the import's unit is not applied to Octopus's export rates, which have their own", async () => {
  const house = home();
  house.link.setState("sensor.strom", 30, { prices: listOf(30) });
  house.add("event.export_current_day_rates", "octopus_energy", NOON, PRICE_ATTRIBUTES.Octopus(hours(0.15)));
  await house.start({ tariff: { ...NAMED, price_unit: "p/kWh" } });
  expect(house.at("exportPrice", NOON)).toEqual([0.15]);
});

test.each([
  ["in pence, as the API of Octopus has them", "EUR", 0.245, PRICE_ATTRIBUTES.Octopus(hours(24.5)), "looks like cents"],
  ["per MWh", "SEK", 0.9, { prices: listOf(900), unit_of_measurement: "SEK/kWh" }, "per MWh"],
  ["in euros on a sensor in cents", "EUR", 30, { prices: listOf(0.3), unit_of_measurement: "ct/kWh" }, "far below"],
  ["only now, and in cents", "EUR", 30, { unit_of_measurement: "EUR/kWh" }, "looks like cents"],
])("prices %s draw a warning", async (_, currency, state, attributes, cause) => {
  const house = home();
  house.link.setConfig({ currency });
  house.link.setState("sensor.strom", state, attributes);
  await house.start({ tariff: NAMED });
  expect(house.health().fault).toEqual({
    cause: expect.stringContaining(cause),
    cure: expect.stringContaining("tariff.price_unit"),
  });
});

test.each([
  ["nordpool", "nordpool_kwh_fi_eur_3_10_0255", true],
  ["nordpool", "nordpool_kwh_fi_eur_3_10_0", false],
  ["epex_spot", "DE-LU Total Price", true],
  ["epex_spot", "DE-LU MarketPrice", false],
])("VAT on top of %s's %s draws a warning: %s", async (platform, uniqueId, warns) => {
  const house = home();
  house.add("sensor.strom", platform, 0.1, PRICE_ATTRIBUTES["EPEX Spot"](hours(0.1)), { uniqueId });
  await house.start({ tariff: { fees_per_kwh: 0.1, vat_percent: 25 } });
  expect(house.health().fault?.cause.includes("adds it again") ?? false).toBe(warns);
});

test.each([
  ["sensor.today_price", "sensor.tomorrow_price"],
  ["sensor.elpris_i_dag", "sensor.elpris_i_morgen"],
])("%s and %s are one series", async (today, tomorrow) => {
  const house = home();
  house.link.setState(today, 0.3, { prices: listOf(0.3), unit_of_measurement: "EUR/kWh" });
  house.link.setState(tomorrow, 0.2, { prices: listOf(0.2, 48).slice(24), unit_of_measurement: "EUR/kWh" });
  await house.start();
  expect(house.at("importPrice", NOON, TOMORROW)).toEqual([0.3, 0.2]);
});
