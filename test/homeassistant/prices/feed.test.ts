import { describe, expect, test, vi } from "vitest";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../../src/core/time.ts";
import { createPriceFeed } from "../../../src/homeassistant/prices/feed.ts";
import { feedHouse } from "../../support/feed-house.ts";
import { PRICE_ATTRIBUTES, rowsFrom } from "../../support/source-payloads.ts";

const MIDNIGHT = "2026-12-25T00:00+01:00";
const EVENING = "2026-12-25T20:00+01:00";
const NAMED = { tariff: { price_entity: "sensor.price" } };
const day = (price: number, start: string | number = MIDNIGHT) =>
  PRICE_ATTRIBUTES["Frank Energie"](rowsFrom(start, Array(24).fill(price)));

async function running() {
  const house = feedHouse(createPriceFeed, MIDNIGHT);
  house.link.setState("sensor.price", 0.3, day(0.3));
  await house.start(NAMED);
  return house;
}

test("health says where the price comes from, how old it is and how far it reaches", async () => {
  const house = await running();
  expect(house.feed.settled()).toBe(true);
  expect(house.health()).toEqual({
    ...{ id: "import_price", state: "ok", origin: "option", source: "sensor.price", fault: null },
    ...{ updatedAtMs: Date.parse(MIDNIGHT), reachesMs: Date.parse(MIDNIGHT) + DAY_MS },
  });
});

test("new prices are announced, and the same prices again are not", async () => {
  const house = await running();
  const listener = vi.fn();
  house.feed.onChange(listener);
  house.link.setState("sensor.price", 0.31, day(0.3));
  await house.lookAgain();
  expect(listener).not.toHaveBeenCalled();
  house.link.setState("sensor.price", 0.31, day(0.4));
  await house.clock.advance(0);
  expect(listener).toHaveBeenCalledOnce();
  expect(house.at("importPrice", EVENING)).toEqual([0.4]);
});

describe.each([
  ["is unavailable", ({ link }) => link.setState("sensor.price", "unavailable", {})],
  ["is removed", ({ link }) => link.removeState("sensor.price")],
  ["loses its list", ({ link }) => link.setState("sensor.price", 0, { unit_of_measurement: "EUR/kWh" })],
  ["lists only nulls", ({ link }) => link.setState("sensor.price", 0, day(null))],
  ["loses its unit", ({ link }) => link.setState("sensor.price", 30, { prices: day(30).prices })],
])("a source that %s", (_, fail) => {
  test("keeps its last good series with its age, also across our restart", async () => {
    const house = await running();
    await house.until("2026-12-25T02:00+01:00");
    fail(house);
    await house.clock.advance(HOUR_MS);
    expect(house.lines).toHaveLength(1);
    for (const next of [() => house.lookAgain(), () => house.start(NAMED)]) {
      await next();
      expect(house.at("importPrice", "2026-12-25T03:00+01:00", EVENING, "2026-12-26T00:00+01:00")).toEqual([
        0.3,
        0.3,
        null,
      ]);
      expect(house.health()).toMatchObject({
        state: "stale",
        updatedAtMs: Date.parse(MIDNIGHT),
        fault: { cause: expect.stringContaining("sensor.price") },
      });
    }
  });
});

test("a list that nobody updates runs out, and is not repeated on the next day", async () => {
  const house = feedHouse(createPriceFeed, MIDNIGHT);
  house.link.setState("sensor.price", 0.3, { today: Array(24).fill(0.3), unit_of_measurement: "EUR/kWh" });
  await house.start(NAMED);
  await house.until("2026-12-26T01:00+01:00");
  expect(house.at("importPrice", "2026-12-26T01:00+01:00")).toEqual([null]);
  expect(house.health()).toMatchObject({
    state: "stale",
    fault: { cause: expect.stringContaining("ended at 2026-12-26 00:00") },
  });
});

test("what another entity gave is not taken over when the option changes", async () => {
  const house = await running();
  await house.start({ tariff: { price_entity: "sensor.prize" } });
  expect(house.at("importPrice", EVENING)).toEqual([null]);
  expect(house.health()).toMatchObject({
    state: "fault",
    fault: {
      cause: "Home Assistant has no entity sensor.prize.",
      cure: expect.stringContaining("tariff.price_entity"),
    },
  });
  expect(house.lines).toHaveLength(1);
});

test("an option that names an entity by its old id follows the renaming", async () => {
  const house = feedHouse(createPriceFeed, MIDNIGHT);
  house.link.setState("sensor.new_price", 0.3, day(0.3));
  house.inventory.renamed.set("sensor.price", "sensor.new_price");
  await house.start(NAMED);
  expect(house.at("importPrice", EVENING)).toEqual([0.3]);
});

test("with no unit to go by health asks for it, and the option answers", async () => {
  const house = feedHouse(createPriceFeed, MIDNIGHT);
  house.link.setState("sensor.price", 30, { prices: day(30).prices });
  await house.start();
  expect(house.health()).toMatchObject({
    state: "fault",
    fault: { cure: expect.stringContaining("tariff.price_unit") },
  });
  await house.start({ tariff: { price_unit: "ct/kWh" } });
  expect(house.at("importPrice", EVENING)).toEqual([0.3]);
});

test("past days are kept for 35 days, and no longer", async () => {
  const house = await running();
  for (let days = 1; days <= 37; days++) {
    house.clock.jump(DAY_MS);
    house.link.setState("sensor.price", 0.3, day(days / 100, house.clock.nowMs()));
    await house.clock.advance(0);
  }
  expect(house.at("importPrice", "2026-12-26T12:00Z", "2026-12-27T12:00Z")).toEqual([null, 0.02]);
});

test("a clock that is years out loses nothing", async () => {
  const house = await running();
  for (const jumpMs of [900 * DAY_MS, -900 * DAY_MS]) {
    house.clock.jump(jumpMs);
    await house.clock.advance(10 * MINUTE_MS);
    expect(house.at("importPrice", EVENING)).toEqual([0.3]);
  }
});

test("a price that changes every five minutes is written to disk a few times a day", async () => {
  const house = await running();
  const before = house.diskWrites();
  for (let change = 0; change < 288; change++) {
    house.link.setState("sensor.price", 0.3, day(change / 1000));
    await house.clock.advance(5 * MINUTE_MS);
  }
  expect(house.diskWrites() - before).toBeLessThanOrEqual(4);
});

test("a sensor with only the price now builds up its own history, and says so", async () => {
  const house = feedHouse(createPriceFeed, MIDNIGHT);
  house.link.setState("sensor.price", 20, { unit_of_measurement: "ct/kWh" });
  await house.start(NAMED);
  await house.until("2026-12-25T01:00+01:00");
  house.link.setState("sensor.price", 35);
  await house.until("2026-12-25T01:15+01:00");
  expect(house.health()).toMatchObject({
    state: "ok",
    fault: { cause: expect.stringContaining("only the price now") },
  });
  await house.clock.advance(MINUTE_MS);
  expect(
    house.at("importPrice", ...["00:45", "01:00", "01:15", "01:45"].map((clock) => `2026-12-25T${clock}+01:00`)),
  ).toEqual([0.2, 0.35, 0.35, null]);
});

test("a helper that is set by hand is a fixed price", async () => {
  const house = feedHouse(createPriceFeed, MIDNIGHT);
  house.link.setState("input_number.price", 0.28, { unit_of_measurement: "EUR/kWh" });
  await house.start({ tariff: { price_entity: "input_number.price" } });
  expect(house.at("importPrice", "2026-12-26T23:45+01:00")).toEqual([0.28]);
  expect(house.health().fault).toBeNull();
});

test("stop leaves no timer and no subscription behind", async () => {
  const house = await running();
  const listener = vi.fn();
  house.feed.onChange(listener);
  house.feed.stop();
  house.link.setState("sensor.price", 0.4, day(0.4));
  await house.clock.advance(0);
  expect([house.clock.pendingTimers(), listener.mock.calls.length]).toEqual([0, 0]);
});
