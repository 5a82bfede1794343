import { expect, test } from "vitest";
import { describedHome, KWH, PERCENT, WATTS } from "../../support/described-home.ts";

function loadpoint(name, { charging = "off", connected = "off", mode = "pv" } = {}) {
  const entry = (key) => ({ platform: "evcc_intg", unique_id: `evcc_${name}_${key}`, device_id: name });
  return [
    [`binary_sensor.evcc_${name}_charging`, charging, {}, entry("charging")],
    [`binary_sensor.evcc_${name}_connected`, connected, {}, entry("connected")],
    [`select.evcc_${name}_mode`, mode, {}, entry("mode")],
    [`sensor.evcc_${name}_charge_power`, 0, { unit_of_measurement: "kW" }, entry("charge_power")],
  ];
}

test("a home without a car says that none is configured", async () => {
  const { home, health } = await describedHome({ entities: [["binary_sensor.phone_charging", "on", {}]] });
  expect(home.live().car).toEqual({ configured: false, charging: null, waitingForSun: null });
  expect(health("car")).toMatchObject({ state: "not_configured", fault: { cause: "No car is configured." } });
});

test.each([
  [{}, false, false],
  [{ connected: "on" }, false, true],
  [{ connected: "on", mode: "smart" }, false, true],
  [{ connected: "on", mode: "now", charging: "on" }, true, false],
  [{ connected: "unavailable", charging: "unavailable" }, null, null],
])("evcc's second loadpoint as %o: charging %s, waiting for sun %s", async (second, charging, waitingForSun) => {
  const { home, setup } = await describedHome({ entities: [...loadpoint("garage"), ...loadpoint("yard", second)] });
  expect(home.live().car).toEqual({ configured: true, charging, waitingForSun });
  expect(setup.carMeters.value).toEqual(["sensor.evcc_garage_charge_power", "sensor.evcc_yard_charge_power"]);
});

test("any binary sensor in the option wins over evcc", async () => {
  const { home } = await describedHome({
    entities: [...loadpoint("garage"), ["input_boolean.plugged", "on", {}]],
    options: { car: { charging_entity: "input_boolean.plugged" } },
  });
  expect(home.live().car).toEqual({ configured: true, charging: true, waitingForSun: null });
});

test("one car meter in the dashboard is used, and two are asked about", async () => {
  const devices = [
    { stat_consumption: "sensor.carpet_cleaner" },
    { stat_consumption: "sensor.plug_7", name: "Wallbox" },
  ];
  expect((await describedHome({ sources: [], devices })).setup.carMeters.value).toEqual(["sensor.plug_7"]);
  const { health } = await describedHome({
    sources: [],
    devices: [...devices, { stat_consumption: "sensor.car_energy" }],
  });
  expect(health("car_meter")).toMatchObject({
    state: "ambiguous",
    fault: { cure: expect.stringContaining("car.meter_entity") },
  });
});

const SOURCES = [
  { type: "solar", stat_energy_from: "sensor.east_total", stat_rate: "sensor.east" },
  { type: "solar", stat_energy_from: "sensor.west_total", stat_rate: "sensor.west" },
  { type: "battery", stat_soc: "sensor.level", stat_rate: "sensor.flow" },
];
const SENSORS = [
  ["sensor.east", 2, { unit_of_measurement: "kW" }],
  ["sensor.west", 500, WATTS],
  ["sensor.level", 50, PERCENT],
  ["sensor.flow", -1000, WATTS],
  ["sensor.grid", -900, WATTS],
  ["sensor.house", 600, WATTS],
];

test("the load is what grid, roofs and battery leave, and unknown as soon as one of them is", async () => {
  const { home, link } = await describedHome({
    entities: SENSORS,
    sources: [...SOURCES, { type: "grid", stat_rate: "sensor.grid" }],
  });
  expect(home.live().power).toEqual({ gridW: -900, solarW: 2500, loadW: 600 });
  link.setState("sensor.west", "unavailable");
  expect(home.live().power).toEqual({ gridW: -900, solarW: null, loadW: null });
});

test("without a grid sensor, the grid is what the measured load leaves", async () => {
  const { home } = await describedHome({
    entities: SENSORS,
    sources: SOURCES,
    options: { consumption: { entity: "sensor.house" } },
  });
  expect(home.live().power).toEqual({ gridW: -900, solarW: 2500, loadW: 600 });
});

test("the grid's power is found on its meter's device, apart from the single phases", async () => {
  const meter = { platform: "homewizard", device_id: "p1" };
  const { setup } = await describedHome({
    sources: [{ type: "grid", stat_energy_from: "sensor.p1_import" }],
    entities: [
      ["sensor.p1_import", 5, KWH, meter],
      ["sensor.p1_power", 5, WATTS, meter],
      ["sensor.p1_power_l1", 5, WATTS, meter],
      ["sensor.kettle_power", 5, WATTS, { platform: "shelly", device_id: "kettle" }],
    ],
  });
  expect(setup.gridPower).toMatchObject({ value: ["sensor.p1_power"], origin: "detected", sign: null });
});

test("a load sensor that counts the other way round gives no load and no grid power", async () => {
  const { home, link } = await describedHome({
    entities: SENSORS,
    sources: SOURCES,
    options: { consumption: { entity: "sensor.house" } },
  });
  link.setState("sensor.house", -600);
  expect(home.live().power).toEqual({ gridW: null, solarW: 2500, loadW: null });
});
