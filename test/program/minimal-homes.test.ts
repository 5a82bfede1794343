import { describe, expect, onTestFinished, test } from "vitest";
import { HOUR_MS, MINUTE_MS } from "../../src/core/time.ts";
import { COMMANDS } from "../../src/demo/server/commands.ts";
import { SUBSCRIPTIONS } from "../../src/demo/server/subscriptions.ts";
import { startProgram } from "../support/program.ts";
import { localIso } from "../support/source-payloads.ts";

const MIDNIGHT = "2026-03-10T00:00";
const SIZE = { capacity_wh: 10_000, max_charge_w: 5000, max_discharge_w: 5000 };
const TYPED = {
  inverters: [{ id: "garage", soc_entity: "sensor.level", ...SIZE }],
  tariff: { price_entity: "sensor.spot" },
  car: null,
  control: null,
};

/** A template in the style of Nord Pool: 10 ct from 02:00 to 05:00, and 40 ct otherwise. */
function spotAttributes(midnightMs: number, timeZone: string) {
  const raw_today = Array.from({ length: 24 }, (_, hour) => ({
    start: localIso(midnightMs + hour * HOUR_MS, timeZone),
    end: localIso(midnightMs + (hour + 1) * HOUR_MS, timeZone),
    value: hour >= 2 && hour < 5 ? 0.1 : 0.4,
  }));
  return { unit_of_measurement: "EUR/kWh", raw_today, raw_tomorrow: [] };
}

/** A level and a price, and nothing else: no registry, no statistics, no Energy dashboard. */
async function bareHome({ timeZone = "Europe/Berlin", offset = "+01:00", options = {} } = {}) {
  const midnightMs = Date.parse(MIDNIGHT + offset);
  const program = await startProgram({
    at: new Date(midnightMs + 10 * MINUTE_MS).toISOString(),
    options: { ...TYPED, ...options },
    home: { timeZone, historyDays: 0, reportEveryMs: HOUR_MS },
    prepare(home) {
      for (const entityId of [...home.hub.states.all.keys()]) home.removeEntity(entityId);
      for (const list of [home.hub.registry, home.hub.statistics, home.hub.actions]) list.clear();
      home.hub.configEntries.length = 0;
      home.hub.energy.preferences = null;
      home.setEntity("sensor.level", "10", { unit_of_measurement: "%" });
      home.setEntity("sensor.spot", "0.4", spotAttributes(midnightMs, timeZone));
    },
  });
  onTestFinished(program.stop);
  return { program, midnightMs };
}

async function expectChargeInCheapHours({ program, midnightMs }) {
  const { periods } = (await program.ask("get_plan")).data;
  const charge = periods.find(({ mode }) => mode === "grid_charge");
  const hour = (charge.time_start - midnightMs) / HOUR_MS;
  expect(hour).toBeGreaterThanOrEqual(2);
  expect(hour).toBeLessThan(5);
}

async function healthOf(program) {
  const { sources } = (await program.ask("get_health")).data;
  return Object.fromEntries(sources.map((row) => [row.id, row]));
}

test.each([
  ["Europe/Berlin", "+01:00", 15],
  ["Europe/Berlin", "+01:00", 60],
  ["Australia/Adelaide", "+10:30", 30],
  ["Asia/Kolkata", "+05:30", 60],
  ["Asia/Kathmandu", "+05:45", 15],
])("a level and a price sensor are enough in %s (%s), with slots of %d minutes", async (timeZone, offset, minutes) => {
  const home = await bareHome({ timeZone, offset, options: { planner: { slot_minutes: minutes } } });
  await expectChargeInCheapHours(home);
  const health = await healthOf(home.program);
  expect(Object.values(health).filter(({ state }) => state !== "ok" && state !== "not_configured")).toEqual([]);
});

describe("a server that lacks a command", () => {
  function without(commands, type: string) {
    const command = commands.get(type);
    commands.delete(type);
    onTestFinished(() => void commands.set(type, command));
  }

  const optional = [...COMMANDS.keys()].filter((type) => type !== "get_config");

  test("gives a plan with nothing but its configuration and the states' subscription", async () => {
    for (const type of optional) without(COMMANDS, type);
    without(SUBSCRIPTIONS, "subscribe_events");
    await expectChargeInCheapHours(await bareHome());
  });

  test("gives a plan without subscribe_entities, and its changes still arrive", async () => {
    without(SUBSCRIPTIONS, "subscribe_entities");
    const home = await bareHome();
    await expectChargeInCheapHours(home);
    home.program.home.setEntity("sensor.level", "77");
    await home.program.advance(1000);
    expect(home.program.app.link.state("sensor.level").state).toBe("77");
    home.program.home.removeEntity("sensor.level");
    await home.program.advance(1000);
    expect(home.program.app.link.state("sensor.level")).toBeNull();
  });
});

test.each([
  ["with panels", () => true],
  ["with no panels", ({ type }) => type !== "solar"],
])("an Energy dashboard %s needs only the battery's size and power", async (_, kept) => {
  const program = await startProgram({
    options: { inverters: [SIZE], car: null, control: null },
    home: { historyDays: 3 },
    prepare({ hub: { energy } }) {
      const others = energy.preferences.energy_sources.filter(({ type }) => type === "battery").slice(1);
      const sources = energy.preferences.energy_sources.filter((source) => kept(source) && !others.includes(source));
      energy.preferences = { ...energy.preferences, energy_sources: sources };
    },
  });
  onTestFinished(program.stop);
  expect((await program.ask("get_plan")).data.periods).not.toEqual([]);
  const health = await healthOf(program);
  expect([health["soc:battery"].state, health.import_price.state]).toEqual(["ok", "ok"]);
});
