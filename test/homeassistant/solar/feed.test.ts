import { describe, expect, test, vi } from "vitest";
import { DAY_MS, HOUR_MS } from "../../../src/core/time.ts";
import { LinkError } from "../../../src/homeassistant/link.ts";
import { createSolarFeed } from "../../../src/homeassistant/solar/feed.ts";
import { feedHouse } from "../../support/feed-house.ts";
import { rowsFrom, SOLAR_PAYLOADS } from "../../support/source-payloads.ts";

const EVENING = "2026-12-25T21:00+01:00";
const [NOON, NEXT_NOON, THIRD_NOON] = [25, 26, 27].map((date) => `2026-12-${date}T12:00+01:00`);
const HOURLY = { planner: { slot_minutes: 60 } };
const named = (...forecast_entities: string[]) => ({ ...HOURLY, solar: { forecast_entities } });
const sun = (noonWh: number, ...dates: number[]) =>
  dates.flatMap((date) => rowsFrom(`2026-12-${date}T11:00+01:00`, [10, noonWh, 10]));

/** `roofs`: for each set of panels in the Energy dashboard, its forecasts as "domain" or "domain 2". */
function home(roofs: string[][] = [], forecasts = {}) {
  const house = feedHouse(createSolarFeed, EVENING);
  house.dashboard({ roofs: roofs.map((forecastEntryIds) => ({ forecastEntryIds })) });
  for (const entryId of roofs.flat()) house.install(entryId.split(" ")[0], entryId);
  house.link.commands["energy/solar_forecast"] = vi.fn(() =>
    Object.fromEntries(Object.entries(forecasts).map(([entryId, rows]) => [entryId, SOLAR_PAYLOADS.dashboard(rows)])),
  );
  return house;
}

test("a home with no panels has no forecast and no fault", async () => {
  const house = home();
  await house.start();
  expect([house.feed.settled(), house.feed.read().configured]).toEqual([true, false]);
  expect(house.health()).toMatchObject({ id: "solar_forecast", state: "not_configured", fault: null });
});

test("panels with no forecast get advice", async () => {
  const house = home([[]]);
  await house.start();
  expect(house.health()).toMatchObject({
    state: "not_configured",
    fault: { cure: expect.stringContaining("Add Forecast.Solar") },
  });
});

test("several roofs add, as far as all of them reach, and nights are zero", async () => {
  const house = home([["forecast_solar", "forecast_solar 2"], ["forecast_solar"]], {
    forecast_solar: sun(1000, 25, 26, 27),
    "forecast_solar 2": sun(400, 25, 26),
  });
  await house.start(HOURLY);
  expect(house.at("forecastWh", NOON, EVENING, NEXT_NOON, THIRD_NOON)).toEqual([1400, 0, 1400, null]);
  expect(house.health()).toMatchObject({
    state: "ok",
    origin: "detected",
    reachesMs: Date.parse("2026-12-27T00:00+01:00"),
  });
  expect(house.feed.read().lowWh).toBeNull();
});

test("two entries of a provider that we do not know add as well", async () => {
  const house = home([["other", "other 2"]], { other: sun(1000, 26), "other 2": sun(400, 26) });
  await house.start(HOURLY);
  expect([house.at("forecastWh", NEXT_NOON), house.health().state]).toEqual([[1400], "ok"]);
});

describe("rival forecasts of one roof", () => {
  function rivals() {
    const house = home([["forecast_solar", "open_meteo_solar_forecast"]], {
      forecast_solar: sun(1000, 26),
      open_meteo_solar_forecast: sun(800, 26),
    });
    house.register("sensor.energy_production_today", "forecast_solar");
    house.link.setState("sensor.energy_production_today", 1, {});
    return house;
  }

  test("are not added, and the owner is asked", async () => {
    const house = rivals();
    await house.start(HOURLY);
    expect(house.at("forecastWh", NEXT_NOON)).toEqual([800]);
    expect(house.health()).toMatchObject({
      state: "ambiguous",
      fault: {
        cause: expect.stringContaining("sensor.energy_production_today"),
        cure: expect.stringContaining("solar.forecast_entities"),
      },
    });
  });

  test("are settled by naming a sensor, even one with no series of its own", async () => {
    const house = rivals();
    await house.start(named("sensor.energy_production_today"));
    expect([house.at("forecastWh", NEXT_NOON), house.health().state]).toEqual([[1000], "ok"]);
  });
});

test("Solcast's past comes from the dashboard, and its p10 and p90 from today's and tomorrow's entities", async () => {
  const house = home([["solcast_solar"]], { solcast_solar: sun(900, 20, 25, 26) });
  for (const [name, date] of [
    ["heute", 25],
    ["morgen", 26],
  ]) {
    house.register(`sensor.solcast_prognose_${name}`, "solcast_solar");
    house.link.setState(`sensor.solcast_prognose_${name}`, 1, SOLAR_PAYLOADS.Solcast(sun(1000, date)));
  }
  await house.start(named("sensor.solcast_prognose_heute", "sensor.solcast_prognose_morgen"));
  await house.clock.advance(2 * HOUR_MS);
  expect(house.at("forecastWh", "2026-12-20T12:00+01:00", NOON, NEXT_NOON)).toEqual([900, 1000, 1000]);
  expect([house.at("lowWh", NEXT_NOON), house.at("highWh", NEXT_NOON)]).toEqual([[500], [1250]]);
});

test("Solcast with its attributes switched off is read through its action", async () => {
  const house = home();
  house.install("solcast_solar");
  house.offer("solcast_solar.query_forecast_data", ["start_date_time", "end_date_time"], () =>
    SOLAR_PAYLOADS["Solcast's action"](sun(1000, 26)),
  );
  await house.start(HOURLY);
  expect(house.at("lowWh", NEXT_NOON)).toEqual([500]);
});

test("template sensors join by day and add by roof, and no day counts twice after midnight", async () => {
  const house = home();
  const publish = (today: number) => {
    for (const [roof, noonWh] of [
      ["east", 300],
      ["west", 500],
    ]) {
      house.link.setState(`sensor.${roof}_today`, 1, SOLAR_PAYLOADS["Open-Meteo"](sun(noonWh, today)));
      house.link.setState(`sensor.${roof}_tomorrow`, 1, SOLAR_PAYLOADS["Open-Meteo"](sun(noonWh, today + 1)));
    }
  };
  publish(25);
  await house.start(named("sensor.east_today", "sensor.west_today"));
  await house.clock.advance(4 * HOUR_MS);
  publish(26);
  await house.lookAgain();
  expect(house.at("forecastWh", NOON, NEXT_NOON, THIRD_NOON)).toEqual([800, 800, 800]);
});

test("entities with unrelated names and different days are one roof", async () => {
  const house = home();
  house.link.setState("sensor.pv_a", 1, SOLAR_PAYLOADS.Helios(sun(300, 25)));
  house.link.setState("sensor.pv_b", 1, SOLAR_PAYLOADS.Helios(sun(500, 26)));
  await house.start(named("sensor.pv_a", "sensor.pv_b"));
  expect(house.at("forecastWh", NOON, NEXT_NOON)).toEqual([300, 500]);
});

test("a missing entity gets one message with its cure", async () => {
  const house = home();
  await house.start(named("sensor.solcast_tody"));
  await house.clock.advance(HOUR_MS);
  expect(house.health()).toMatchObject({
    state: "fault",
    fault: { cause: "Home Assistant has no entity sensor.solcast_tody." },
  });
  expect(house.lines).toEqual([expect.stringContaining("solar.forecast_entities")]);
});

test.each([
  ["refuses", () => Promise.reject(new LinkError("unknown_error", "Unknown error"))],
  ["answers with nothing", () => ({})],
])("a source that %s at 23:00 keeps its forecast of 21:00, and shows its age", async (_, answer) => {
  const house = home([["forecast_solar"]], { forecast_solar: sun(1000, 26) });
  await house.start(HOURLY);
  await house.until("2026-12-25T22:59+01:00");
  house.link.commands["energy/solar_forecast"] = answer;
  await house.until("2026-12-25T23:01+01:00");
  for (const next of [() => house.lookAgain(), () => house.start(HOURLY)]) {
    await next();
    expect(house.at("forecastWh", "2026-12-26T03:00+01:00", NEXT_NOON)).toEqual([0, 1000]);
    expect(house.health()).toMatchObject({ state: "stale", updatedAtMs: Date.parse(EVENING) });
  }
});

test("a roof whose forecast has run out does not take the other roof's with it", async () => {
  const forecasts = { forecast_solar: sun(1000, 25, 26, 27), "forecast_solar 2": sun(400, 25) };
  const house = home([["forecast_solar"], ["forecast_solar 2"]], forecasts);
  await house.start(HOURLY);
  await house.until(NEXT_NOON);
  expect([house.at("forecastWh", THIRD_NOON), house.health().state]).toEqual([[1000], "stale"]);
});

test("the dashboard is asked twice an hour", async () => {
  const house = home([["forecast_solar"]], { forecast_solar: sun(1000, 26) });
  await house.start();
  await house.clock.advance(DAY_MS);
  expect(house.link.commands["energy/solar_forecast"]).toHaveBeenCalledTimes(48);
});
