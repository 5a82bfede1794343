import { expect, test, vi } from "vitest";
import { knownUntilMs, valueAt } from "../../src/core/series.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS, slotStart } from "../../src/core/time.ts";
import { connectedHome, homeOn } from "../support/connected-home.ts";
import { describedHome, PERCENT } from "../support/described-home.ts";
import { ENTITIES, inverterEntities } from "../support/simulated-home.ts";

const QUARTER_MS = 15 * MINUTE_MS;
const GARAGE = inverterEntities("garage");
const garageOf = (home) => home.live().inverters.find(({ id }) => id === "garage");

test("the simulated home is read whole, with nothing to complain about", async () => {
  const { home, simulated, warnings } = await connectedHome({ historyDays: 35 });
  const readings = home.readings();
  expect(readings).toMatchObject({
    connected: true,
    settled: true,
    simulated: true,
    locale: { timeZone: "Europe/Berlin", currency: "EUR", language: "en" },
    car: { configured: true, charging: false, waitingForSun: null },
  });
  expect(readings.inverters.map(({ id }) => id)).toEqual(["garage", "cellar"]);
  expect(garageOf(home).socPercent).toBeCloseTo(simulated.inverter("garage").socPercent, 0);
  expect(readings.history.loadWh.values.filter((wh) => wh !== null).length).toBeGreaterThan(34 * 96);
  expect(readings.health.filter(({ state }) => state !== "ok")).toEqual([]);
  expect(warnings()).toEqual([]);
});

test("the history is the house without its car, and reaches the last finished slot all along", async () => {
  const world = { loadW: () => 800, carW: (timeMs) => (timeMs % DAY_MS < 3 * HOUR_MS ? 7000 : 0) };
  const { home, clock, pass } = await connectedHome({ world, historyDays: 3 });
  for (let turn = 0; turn < 6; turn += 1) {
    const { loadWh } = home.readings().history;
    expect(knownUntilMs(loadWh)).toBe(slotStart(clock.nowMs(), QUARTER_MS));
    expect(loadWh.values.filter((wh) => Math.abs(wh - 200) > 5)).toEqual([]);
    await pass(QUARTER_MS);
  }
});

test("live powers have our signs and balance", async () => {
  const { home, simulated, pass } = await connectedHome({ world: { loadW: () => 500, solarW: () => 3000 } });
  simulated.setLevel("garage", 50);
  await pass(5 * MINUTE_MS);
  expect(garageOf(home).powerW).toBeGreaterThan(0);
  expect(garageOf(home).powerW).toBe(simulated.inverter("garage").powerW);
  expect(home.live().power).toEqual({ gridW: 0, solarW: 3000, loadW: expect.closeTo(500, -1) });
});

test("a power that changes is a live change, and rebuilds no series", async () => {
  const { home, simulated, link } = await connectedHome();
  const [before, heard] = [home.readings(), []];
  home.onChange((what) => heard.push(what));
  simulated.setEntity(ENTITIES.gridPower, "4321");
  simulated.setEntity("sensor.of_no_interest", "1");
  await link.idle();
  expect([heard, home.live().power.gridW]).toEqual([["live"], 4321]);
  for (const part of ["history", "prices", "solar"]) expect(home.readings()[part]).toBe(before[part]);
});

test("a change of language, currency or time zone is followed", async () => {
  const { home, simulated, link } = await connectedHome();
  simulated.changeConfig({ language: "de-CH", currency: "CHF", time_zone: "Europe/Zurich" });
  await link.idle();
  expect(home.readings().locale).toEqual({ language: "de", currency: "CHF", timeZone: "Europe/Zurich" });
});

test("while Home Assistant is away, the level is kept for ten minutes, powers are unknown and history stays", async () => {
  const { home, simulated, pass, health } = await connectedHome();
  const [{ socPercent }, { history }] = [garageOf(home), home.readings()];
  await simulated.goDown();
  await pass(8 * MINUTE_MS);
  expect(garageOf(home)).toMatchObject({ socPercent, socLive: false, powerW: null });
  await pass(3 * MINUTE_MS);
  expect(garageOf(home)).toMatchObject({ socPercent: null, fault: health("connection").fault });
  expect(home.readings()).toMatchObject({ connected: false, settled: true, history });

  await simulated.comeBack();
  await pass(5 * SECOND_MS);
  expect(garageOf(home).socLive).toBe(true);
  expect(knownUntilMs(home.readings().history.loadWh)).toBe(knownUntilMs(history.loadWh) + QUARTER_MS);
});

test("a renamed entity is followed with one notification, also by the next start", async () => {
  const started = await connectedHome();
  const { home, simulated, pass, link, documents } = started;
  simulated.renameEntity(GARAGE.level, "sensor.new_level");
  simulated.renameEntity(ENTITIES.gridImport, "sensor.new_import");
  await pass(20 * MINUTE_MS);
  expect(garageOf(home).socLive).toBe(true);
  expect(home.readings().health.filter(({ state }) => state !== "ok")).toEqual([]);
  expect([...simulated.hub.notifications.keys()]).toHaveLength(2);

  home.stop();
  const again = homeOn(link, started, simulated.options, documents);
  await link.idle();
  expect(again.health("soc:garage")).toMatchObject({ state: "ok", source: "sensor.new_level" });
});

test("a missing entity gets one message with cause and cure, and is read once it appears", async () => {
  const options = { inverters: [{ id: "shed", soc_entity: "sensor.shed", capacity_wh: 5000, max_charge_w: 2000 }] };
  const { home, simulated, pass, link, warnings, health } = await connectedHome({ options });
  await pass(HOUR_MS);
  expect(warnings().filter((line) => line.includes("sensor.shed"))).toEqual([
    expect.stringMatching(/option inverters\[0\]\.soc_entity names sensor\.shed.*correct the option/),
  ]);
  expect(home.live().inverters[0]).toMatchObject({ socPercent: null, fault: health("soc:shed").fault });
  simulated.setEntity("sensor.shed", "42", { unit_of_measurement: "%" });
  await link.idle();
  expect(home.live().inverters[0]).toMatchObject({ socPercent: 42, fault: null });
});

test("an Energy dashboard that is set up later is noticed within a minute or so", async () => {
  let preferences = null;
  const prepare = ({ hub }) => ([preferences, hub.energy.preferences] = [hub.energy.preferences, null]);
  const { home, simulated, pass, health } = await connectedHome({ prepare });
  await pass(30 * MINUTE_MS);
  expect(health("consumption")).toMatchObject({ state: "not_configured", origin: "default" });
  expect(health("consumption").fault.cause).toContain("default profile of 10000 Wh a day");
  simulated.hub.energy.preferences = preferences;
  await pass(70 * SECOND_MS);
  expect(health("consumption")).toMatchObject({ state: "ok", origin: "detected" });
  expect(home.readings().history.loadWh.values.length).toBeGreaterThan(90);
});

test("a burst of registry changes costs one inventory, a steady stream few, and a calm home none", async () => {
  const { home, simulated, pass } = await connectedHome();
  const looked = vi.fn();
  home.onInventory(looked);
  const fire = (entity_id, changes?) => simulated.hub.fire("entity_registry_updated", { entity_id, changes });
  fire("light.hall");
  fire("sensor.plug", { icon: null });
  await pass(2 * HOUR_MS);
  expect(looked).toHaveBeenCalledTimes(0);
  for (let count = 0; count < 50; count += 1) fire(`sensor.new_${count}`);
  await pass(MINUTE_MS);
  expect(looked).toHaveBeenCalledTimes(1);
  for (let count = 0; count < 120; count += 1) {
    fire("sensor.restless");
    await pass(10 * SECOND_MS);
  }
  expect(looked.mock.calls.length).toBeLessThanOrEqual(9);
});

test.each([-3 * DAY_MS, 3 * DAY_MS])(
  "a clock that jumps by %i ms loses no level and stops no history",
  async (byMs) => {
    const { home, link, clock, log, simulated, pass } = await connectedHome({ historyDays: 5 });
    home.stop();
    let offsetMs = byMs;
    const ownClock = { ...clock, nowMs: () => clock.nowMs() + offsetMs };
    const second = homeOn(link, { clock: ownClock, log }, simulated.options).home;
    await pass(MINUTE_MS);
    offsetMs = 0;
    await pass(QUARTER_MS);
    expect(garageOf(second).socLive).toBe(true);
    const { loadWh } = second.readings().history;
    for (const agoMs of [HOUR_MS, DAY_MS, 4 * DAY_MS]) expect(valueAt(loadWh, clock.nowMs() - agoMs)).not.toBeNull();
  },
);

test("stopping leaves no timer of its own", async () => {
  const { home, link, clock, log, simulated } = await connectedHome();
  home.stop();
  await link.idle();
  const others = clock.pendingTimers();
  const second = homeOn(link, { clock, log }, simulated.options).home;
  await link.idle();
  expect(clock.pendingTimers()).toBeGreaterThan(others);
  second.stop();
  await link.idle();
  expect(clock.pendingTimers()).toBe(others);
});

test("a price list that was down at the first look is found when it is back", async () => {
  const entry = { platform: "entsoe", config_entry_id: "entsoe" };
  const unit = { unit_of_measurement: "EUR/kWh" };
  const { link, clock, health } = await describedHome({
    entities: [
      ["sensor.level", 50, PERCENT],
      ["sensor.current_price", 0.3, unit, entry],
      ["sensor.average_price", "unavailable", unit, entry],
    ],
    options: {
      inverters: [{ soc_entity: "sensor.level", capacity_wh: 9000, max_charge_w: 3000 }],
      tariff: { price_entity: "sensor.current_price" },
    },
  });
  link.setState("sensor.average_price", 0.3, { ...unit, prices: [{ time: "2026-12-25T20:00Z", price: 0.3 }] });
  await clock.advance(60_000);
  expect(health("import_price").source).toBe("sensor.average_price");
});
