import { describe, expect, test } from "vitest";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../../src/core/time.ts";
import { LinkError } from "../../../src/homeassistant/link.ts";
import { createPriceFeed } from "../../../src/homeassistant/prices/feed.ts";
import { feedHouse } from "../../support/feed-house.ts";
import { amberRunningInterval, PRICE_RESPONSES, rowsFrom } from "../../support/source-payloads.ts";

const MORNING = "2026-12-25T08:00+01:00";
const dayRows = (date: string) => rowsFrom(`${date}T00:00+01:00`, Array(24).fill(Number(date.slice(8)) / 100));
const sent = ({ link }) => link.calls.map((call) => call.data);
const dates = (house) => sent(house).map(({ date }) => date.slice(8));

function nordPool(now = MORNING, timeZone?) {
  const house = feedHouse(createPriceFeed, now, timeZone);
  const market = { publishedUntil: "2026-12-25", down: false };
  house.register("sensor.nord_pool_fi_current_price", "nordpool", { uniqueId: "FI-current_price" });
  house.offer("nordpool.get_prices_for_date", ["config_entry", "date", "areas", "currency"], ({ date }) => {
    if (market.down) throw new LinkError("service_validation_error", "There was a connection error");
    return PRICE_RESPONSES.nordpool(date <= market.publishedUntil ? dayRows(date) : []);
  });
  return { house, market };
}

describe("Nord Pool", () => {
  test("is asked once for each day, and for tomorrow only once that can exist", async () => {
    const { house, market } = nordPool();
    await house.start();
    expect(sent(house)[0]).toEqual({ config_entry: "nordpool", areas: ["FI"], date: "2026-12-25" });
    await house.until("2026-12-25T12:59+01:00");
    expect(dates(house)).toEqual(["25", "24"]);
    market.publishedUntil = "2026-12-26";
    await house.until("2026-12-26T12:00+01:00");
    expect(dates(house)).toEqual(["25", "24", "26"]);
    expect(house.at("importPrice", "2026-12-24T12:00Z", "2026-12-26T12:00Z")).toEqual([0.24, 0.26]);
  });

  test("is not asked again after our restart, or after Home Assistant's", async () => {
    const { house } = nordPool();
    await house.start();
    await house.start();
    house.link.setConnected(false);
    house.link.setConnected(true);
    await house.lookAgain();
    expect(dates(house)).toEqual(["25", "24"]);
    expect(house.at("importPrice", MORNING)).toEqual([0.25]);
  });

  test("is read, and asked no more often, when nothing can be saved", async () => {
    const { house } = nordPool("2026-12-25T13:00+01:00");
    house.refuseWrites();
    await house.start();
    await house.clock.advance(2 * MINUTE_MS);
    expect([house.at("importPrice", MORNING), dates(house)]).toEqual([[0.25], ["25", "26", "24"]]);
  });

  test("in Helsinki's first hour, the price is in the market's day before", async () => {
    const { house } = nordPool("2026-12-25T00:10+02:00", "Europe/Helsinki");
    await house.start();
    expect(house.at("importPrice", "2026-12-25T00:10+02:00", "2026-12-25T01:00+02:00")).toEqual([0.24, 0.25]);
  });

  test("late prices for tomorrow are asked for ever more rarely, and are no fault", async () => {
    const { house } = nordPool();
    await house.start();
    await house.until("2026-12-25T16:00+01:00");
    expect(dates(house).filter((date) => date === "26")).toHaveLength(6);
    expect(house.health().state).toBe("ok");
  });

  test("a failure is reported, backs off across restarts, and heals", async () => {
    const { house, market } = nordPool();
    market.down = true;
    for (let restart = 0; restart < 5; restart++) await house.start();
    expect(dates(house)).toEqual(["25", "24"]);
    expect(house.health()).toMatchObject({
      state: "fault",
      fault: { cause: expect.stringContaining("connection error") },
    });
    await house.clock.advance(4 * HOUR_MS);
    expect(dates(house).length).toBeLessThanOrEqual(10);
    market.down = false;
    await house.clock.advance(HOUR_MS);
    expect(house.health().state).toBe("ok");
  });

  test("a bare market price draws a warning until fees are set, if only to 0", async () => {
    const { house } = nordPool();
    await house.start();
    expect(house.health().fault.cure).toContain("tariff.fees_per_kwh");
    await house.start({ tariff: { fees_per_kwh: 0 } });
    expect(house.health().fault).toBeNull();
  });
});

describe("EnergyZero", () => {
  async function firstRequest(fields: string[], tariff = {}) {
    const house = feedHouse(createPriceFeed, MORNING);
    house.register("sensor.energyzero_price", "energyzero", { uniqueId: "id_today_energy_current_hour_price" });
    house.offer("energyzero.get_energy_prices", ["config_entry", "incl_vat", "start", "end", ...fields], ({ start }) =>
      PRICE_RESPONSES.energyzero(dayRows(start)),
    );
    await house.start({ tariff });
    return sent(house)[0];
  }
  const ONE_DAY = { config_entry: "energyzero", start: "2026-12-25", end: "2026-12-25" };

  test("an older release is sent no field that it does not know", async () => {
    expect(await firstRequest([])).toEqual({ ...ONE_DAY, incl_vat: true });
  });

  test("is asked for the all-in price, or for the bare one where the owner adds the rest", async () => {
    const fields = ["price_type", "interval"];
    expect(await firstRequest(fields)).toEqual({
      ...ONE_DAY,
      incl_vat: true,
      price_type: "all_in",
      interval: "quarter",
    });
    expect(await firstRequest(fields, { fees_per_kwh: 0.1, vat_percent: 21, billed_hourly: true })).toEqual({
      ...ONE_DAY,
      ...{ incl_vat: false, price_type: "market", interval: "hour" },
    });
  });
});

describe("Tibber with two homes", () => {
  function tibber() {
    const house = feedHouse(createPriceFeed, "2026-12-25T14:00+01:00");
    for (const name of ["Flat", "Cabin"]) {
      const entityId = `sensor.${name.toLowerCase()}_price`;
      house.register(entityId, "tibber", { translationKey: "electricity_price", deviceId: name });
      house.link.setState(entityId, 0.3, { app_nickname: name, unit_of_measurement: "EUR/kWh" });
    }
    house.offer("tibber.get_prices", ["start", "end"], ({ start, end }) => {
      const list = (price) =>
        PRICE_RESPONSES.tibber(rowsFrom(start, Array((Date.parse(end) - Date.parse(start)) / HOUR_MS).fill(price)))
          .prices.Home;
      return { prices: { Flat: list(0.3), Cabin: list(0.2) } };
    });
    return house;
  }

  test("asks the owner which is meant, and calls nothing meanwhile", async () => {
    const house = tibber();
    await house.start();
    expect([house.health().state, sent(house)]).toEqual(["ambiguous", []]);
  });

  test("reads today and tomorrow of the one that the Energy dashboard names", async () => {
    const house = tibber();
    house.dashboard({ importPriceEntities: ["sensor.cabin_price"] });
    await house.start({ tariff: { export_factor: 1 } });
    expect(house.at("importPrice", MORNING, "2026-12-26T23:45+01:00")).toEqual([0.2, 0.2]);
    expect(house.health("export_price").fault.cause).toContain("includes fees and taxes");
  });
});

test("Core's Zonneplan gives both days in one call", async () => {
  const house = feedHouse(createPriceFeed, "2026-12-25T14:00+01:00");
  house.register("sensor.zonneplan_price", "zonneplan", { uniqueId: "id_current_electricity_price" });
  house.offer("zonneplan.get_electricity_prices", ["config_entry", "interval"], () =>
    PRICE_RESPONSES.zonneplan([...dayRows("2026-12-25"), ...dayRows("2026-12-26")]),
  );
  await house.start();
  await house.clock.advance(DAY_MS / 2);
  expect(sent(house)).toEqual([{ config_entry: "zonneplan", interval: "hour" }]);
});

test("OMIE is asked for the country of the named sensor", async () => {
  const house = feedHouse(createPriceFeed, MORNING, "Europe/Lisbon");
  for (const country of ["es", "pt"])
    house.register(`sensor.omie_${country}`, "omie", { uniqueId: `${country}_spot_price` });
  house.offer("omie.get_prices_for_date", ["date", "countries"], ({ date }) => PRICE_RESPONSES.omie(dayRows(date)));
  await house.start({ tariff: { price_entity: "sensor.omie_pt" } });
  expect([sent(house)[0].countries, house.at("importPrice", MORNING)]).toEqual([["pt"], [0.25]]);
});

test("Amber without its forecast sensor joins the action's forecast to the running interval", async () => {
  const house = feedHouse(createPriceFeed, "2026-12-25T02:10Z", "Australia/Sydney");
  const [running, ...coming] = rowsFrom("2026-12-25T02:00Z", [0.2, 0.3, 0.4], 30 * MINUTE_MS);
  house.register("sensor.home_general_price", "amberelectric", { uniqueId: "site-current-general" });
  house.link.setState("sensor.home_general_price", 0.2, amberRunningInterval(running));
  house.offer("amberelectric.get_forecasts", ["config_entry_id", "channel_type"], () =>
    PRICE_RESPONSES.amberelectric(coming),
  );
  await house.start();
  expect(sent(house)).toEqual([{ config_entry_id: "amberelectric", channel_type: "general" }]);
  expect(house.at("importPrice", "2026-12-25T02:10Z", "2026-12-25T03:00Z")).toEqual([0.2, 0.4]);
});
