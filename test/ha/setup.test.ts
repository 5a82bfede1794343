import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { DAY_MS, HOUR_MS, slotStart } from "../../src/core/time.ts";
import { createConnection } from "../../src/homeassistant/connection.ts";
import { systemClock } from "../../src/runtime/system-clock.ts";
import { memoryLog } from "../support/log.ts";
import { startCore } from "./support/core.ts";
import { startProduct } from "./support/product.ts";

const TEMPLATES = `
template:
  - sensor:
      - { name: Home battery SoC, unique_id: level, state: "47", unit_of_measurement: "%", device_class: battery }
      - { name: Phone battery, unique_id: phone, state: "90", unit_of_measurement: "%", device_class: battery }
`;
const thisHourMs = slotStart(Date.now(), HOUR_MS);
let core: Awaited<ReturnType<typeof startCore>>;
let product: Awaited<ReturnType<typeof startProduct>>;

/** Three weeks at a steady rate. */
function meter(id, unit, perHour) {
  const hours = 21 * 24;
  const rows = Array.from({ length: hours }, (_, hour) => ({
    start: thisHourMs - (hours - hour) * HOUR_MS,
    sum: (hour + 1) * perHour,
  }));
  return core.importStatistics({ id, unit, unitClass: "energy", rows });
}

function publishPrices() {
  const data = Array.from({ length: 30 }, (_, hour) => ({
    start_time: new Date(thisHourMs + hour * HOUR_MS).toISOString(),
    end_time: new Date(thisHourMs + (hour + 1) * HOUR_MS).toISOString(),
    price_per_kwh: hour < 4 ? 0.15 : 0.4,
  }));
  return core.setState("sensor.electricity_price", "0.15", { unit_of_measurement: "EUR/kWh", data });
}

const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

beforeAll(async () => {
  core = await startCore({ configuration: TEMPLATES });
  await meter("sensor.bought", "Wh", 900);
  await meter("sensor.battery_in", "kWh", 0.4);
  await meter("sensor.battery_out", "MWh", 0.0001);
  await publishPrices();
  await core.saveEnergyPreferences({
    energy_sources: [
      { type: "grid", stat_energy_from: "sensor.bought", cost_adjustment_day: 0 },
      { type: "battery", stat_energy_to: "sensor.battery_in", stat_energy_from: "sensor.battery_out" },
    ],
  });
});

afterAll(async () => {
  await product?.stop();
  await core?.stop();
});

test("an Energy dashboard, a price entity and the battery's size and power are enough for a plan", async () => {
  const inverters = [{ capacity_wh: 10_000, max_charge_w: 5000, max_discharge_w: 5000 }];
  // MCP is switched on only so that the test can ask.
  product = await startProduct({ core, options: { inverters, mcp: { enabled: true } } });
  await until(async () => expect((await product.ask("get_plan")).available).toBe(true));
  expect(product.log()).toContain("Detected inverters[0].soc_entity: sensor.home_battery_soc");
  expect((await product.ask("get_current")).data.soc_percent).toBe(47);
});

test("meters in Wh, kWh and MWh add up to the house's 600 W", async () => {
  const { slots } = (await product.ask("get_consumption_forecast")).data;
  expect(slots.at(-1).time_end).toBeGreaterThan(thisHourMs + DAY_MS - HOUR_MS);
  for (const { power_w } of slots) expect(power_w).toBeCloseTo(600, -1);
});

test("a level sensor that is renamed is found again", async () => {
  await core.send({
    type: "config/entity_registry/update",
    entity_id: "sensor.home_battery_soc",
    new_entity_id: "sensor.keller",
  });
  await until(async () => expect(JSON.stringify((await product.ask("get_health")).data)).toContain("sensor.keller"));
  expect((await product.ask("get_current")).data.soc_percent).toBe(47);
});

function connectionWith(token) {
  const link = createConnection({ url: `${core.url}/api/`, token, clock: systemClock, log: memoryLog().log });
  onTestFinished(link.stop);
  link.start();
  return link;
}

test("Core's long replies are cut into pieces between their rows", async () => {
  const text = '"},{" €'.repeat(1000);
  for (let index = 0; index < 40; index += 1) await core.setState(`sensor.wordy_${index}`, "1", { text });
  const link = connectionWith(core.token);
  await link.idle();
  const pieces = [];
  for await (const piece of await link.list({ type: "get_states" })) pieces.push(piece);
  expect(pieces.length).toBeGreaterThan(1);
  expect(pieces.flat().filter(({ attributes }) => attributes.text === text)).toHaveLength(40);
});

test("Core's refusal of a token is named as such", async () => {
  const link = connectionWith("not.a.token");
  await link.idle();
  expect(link.fault().cause).toBe("Home Assistant rejected the access token.");
});
