import { expect, test } from "vitest";
import { SECOND_MS } from "../../../src/core/time.ts";
import { describedHome, KWH, PERCENT, WATTS } from "../../support/described-home.ts";

const SIZE = { capacity_wh: 10_000, max_charge_w: 4000, max_discharge_w: 3000 };
const METERS = { type: "battery", stat_energy_to: "sensor.in", stat_energy_from: "sensor.out" };
const on = (device_id, platform = "acme") => ({ platform, device_id, config_entry_id: `${platform} entry` });

const GADGETS = [
  ["sensor.pixel_battery_level", 80, PERCENT, on("pixel", "mobile_app")],
  ["sensor.door_battery", 90, PERCENT, on("door", "mqtt")],
  ["sensor.zoe_state_of_charge", 70, PERCENT, on("zoe", "renault")],
  ["sensor.zoe_range", 200, { device_class: "distance" }, on("zoe", "renault")],
  ["sensor.bath_humidity", 60, { unit_of_measurement: "%" }],
];

const TWO = {
  entities: [
    ["sensor.cellar_soc", 20, PERCENT],
    ["sensor.garage_soc", 80, PERCENT],
  ],
  sources: [
    { type: "battery", stat_soc: "sensor.cellar_soc" },
    { type: "battery", stat_soc: "sensor.garage_soc", name: "Garage Süd" },
  ],
};

const levelsOf = ({ home }) => home.live().inverters.map(({ id, socPercent }) => [id, socPercent]);

test("the dashboard alone gives level, power and size, and health names what is still to be typed", async () => {
  const { home, health } = await describedHome({
    entities: [...GADGETS, ["sensor.a", 61, PERCENT], ["sensor.b", 700, WATTS]],
    sources: [{ ...METERS, stat_soc: "sensor.a", stat_rate: "sensor.b", capacity: 9.6 }],
  });
  expect(home.live().inverters).toMatchObject([{ socPercent: 61, powerW: -700, battery: null }]);
  expect(health("soc:battery")).toMatchObject({ origin: "detected", source: "sensor.a (the Energy dashboard)" });
  expect(health("battery:battery")).toMatchObject({
    state: "not_configured",
    source: "9600 Wh (the Energy dashboard)",
  });
  expect(health("battery:battery").fault.cure).toContain("inverters[0].max_charge_w, inverters[0].max_discharge_w");
});

test("an option wins over the dashboard, and one power limit stands for both", async () => {
  const { home, health } = await describedHome({
    entities: [
      ["sensor.a", 61, PERCENT],
      ["sensor.mine", 33, PERCENT],
    ],
    sources: [{ ...METERS, stat_soc: "sensor.a", capacity: 9.6 }],
    options: { inverters: [{ soc_entity: "sensor.mine", capacity_wh: 5000, max_charge_w: 2500, min_soc_percent: 20 }] },
  });
  const battery = {
    capacityWh: 5000,
    maxChargeW: 2500,
    maxDischargeW: 2500,
    minSocPercent: 20,
    chargeEfficiency: 0.95,
  };
  expect(home.live().inverters).toMatchObject([{ socPercent: 33, battery }]);
  expect(health("battery:battery").source).toContain("2500 W out (the same as inverters[0].max_charge_w)");
});

test.each([
  [
    "on the device of its meters",
    [
      ["sensor.in", 1, KWH, on("box")],
      ["sensor.x7", 44, PERCENT, on("box")],
    ],
  ],
  [
    "in the config entry of its meters",
    [
      ["sensor.in", 1, KWH, on("box")],
      ["sensor.x7", 44, PERCENT, on("pack")],
    ],
  ],
  [
    "by its name",
    [
      ["sensor.battery_soc", 44, { unit_of_measurement: "%" }],
      ["sensor.battery_min_soc", 10, PERCENT],
    ],
  ],
])("a level that an older dashboard does not name is found %s, among phones and cars", async (_how, entities) => {
  const found = await describedHome({
    entities: [...GADGETS, ...entities],
    sources: [METERS],
    options: { inverters: [SIZE] },
  });
  expect(levelsOf(found)).toEqual([["battery", 44]]);
  expect(found.lines.join()).toContain("Detected inverters[0].soc_entity");
});

test.each([
  [["sensor.inverter_soc", "sensor.bms_soc"], "sensor.bms_soc, sensor.inverter_soc"],
  [["sensor.thing"], "sensor.thing"],
])("the sensors %o are asked about and not guessed at", async (ids, named) => {
  const entities = [...GADGETS, ...ids.map((id) => [id, 50, PERCENT])];
  const { home, health } = await describedHome({ entities, sources: [METERS], options: { inverters: [SIZE] } });
  expect(home.live().inverters[0].socPercent).toBeNull();
  expect(health("soc:battery")).toMatchObject({
    state: "ambiguous",
    fault: {
      cause: expect.stringContaining(`could be ${named}.`),
      cure: "Set the option inverters[0].soc_entity to the right one.",
    },
  });
});

test("phones, door sensors and cars make no battery", async () => {
  const { home, health } = await describedHome({ entities: GADGETS });
  expect([home.live().inverters, health("inverters").state]).toEqual([[], "not_configured"]);
});

test("a battery that appears later is found without a restart", async () => {
  const found = await describedHome({ sources: [METERS], options: { inverters: [SIZE] } });
  found.link.setState("sensor.battery_soc", 44, PERCENT);
  await found.clock.advance(5 * SECOND_MS);
  expect(levelsOf(found)).toEqual([["battery", 44]]);
});

test("entries meet their batteries by name, and never by position", async () => {
  const named = await describedHome({ ...TWO, options: { inverters: [{ id: "Garage" }, { id: "other" }] } });
  expect(levelsOf(named)).toEqual([
    ["garage", 80],
    ["other", 20],
  ]);
  const nameless = await describedHome({ ...TWO, options: { inverters: [SIZE, SIZE] } });
  expect(levelsOf(nameless)).toEqual([
    ["battery", null],
    ["battery_2", null],
  ]);
  expect(nameless.health("soc:battery_2").state).toBe("ambiguous");
});

test("ids are safe in a URL, and a battery keeps its id when it gets a name and a neighbour", async () => {
  expect(levelsOf(await describedHome(TWO))).toEqual([
    ["cellar", 20],
    ["garage_sud", 80],
  ]);
  const { documents } = await describedHome({ ...TWO, sources: [{ type: "battery", stat_soc: "sensor.garage_soc" }] });
  expect(levelsOf(await describedHome({ ...TWO, documents }))).toEqual([
    ["cellar", 20],
    ["battery", 80],
  ]);
});

test("a battery keeps its name from the dashboard when its entry only repeats the id that it had", async () => {
  const namesWith = async (sources, inverters) =>
    (await describedHome({ ...TWO, sources, options: { inverters } })).home.live().inverters.map(({ name }) => name);
  const garage = { soc_entity: "sensor.garage_soc" };
  expect(await namesWith(TWO.sources.slice(1), [{ ...garage, id: "battery" }])).toEqual(["Garage Süd"]);
  expect(await namesWith(TWO.sources, [{ ...garage, id: "garage_sud" }, { id: "old_cellar" }])).toEqual([
    "Garage Süd",
    "old_cellar",
  ]);
  expect(await namesWith(TWO.sources, [{ ...garage, id: "Shed" }])).toEqual(["Shed"]);
});

test("a size is kept while its sensor is unavailable", async () => {
  const { home, link, clock } = await describedHome({
    entities: [
      ["sensor.a", 61, PERCENT],
      ["sensor.size", 12.8, KWH],
    ],
    sources: [{ ...METERS, stat_soc: "sensor.a", entity_capacity: "sensor.size" }],
    options: { inverters: [{ max_charge_w: 3000 }] },
  });
  link.setState("sensor.size", "unavailable");
  link.setConnected(false);
  link.setConnected(true);
  await clock.advance(0);
  expect(home.live().inverters[0].battery.capacityWh).toBe(12_800);
});
