import { describe, expect, test } from "vitest";
import { layOver, parseOptions, tidyOptions } from "../../src/options/load.ts";

const inverter = (fields: object) => parseOptions({ inverters: [fields] }).inverters[0];
const planner = (fields: object) => parseOptions({ planner: fields }).planner;

describe("options as people type them", () => {
  test.each([undefined, null, {}, { planner: null, inverters: null, mcp: "", log_level: " " }, { inverters: {} }])(
    "%j gives the defaults",
    (raw) => {
      expect(parseOptions(raw)).toMatchObject({
        inverters: [],
        planner: { slot_minutes: 15 },
        control: { enabled: false },
        mcp: { enabled: false, allow_writes: false },
        api: { auth_token: "", rate_limit_per_minute: 600 },
        log_level: "info",
      });
    },
  );

  test.each([
    [" 10240 ", 10_240],
    ["10240.0", 10_240],
    ["10240 Wh", 10_240],
    ["10,24kWh", 10_240],
    ["10.240 KWH", 10_240],
    ["10 240", 10_240],
    ["10\u202f240 Wh", 10_240],
    ["10'240", 10_240],
    ["10_240", 10_240],
    ["10.240,5", 10_240.5],
    ["10,240.5", 10_240.5],
    ["1,000,000", 1_000_000],
    ["1e4", 10_000],
  ])("a capacity of %j is %d Wh", (typed, wh) => {
    expect(inverter({ capacity_wh: typed })?.capacity_wh).toBe(wh);
  });

  test.each([
    ["0,025", 0.025],
    [".5", 0.5],
    ["1.234", 1.234],
    ["1e-05", 0.00001],
    ["€0.02", 0.02],
    ["0,02 €/kWh", 0.02],
    ["2,3 ct/kWh", 0.023],
    ["7p", 0.07],
    ["20 EUR/MWh", 0.02],
  ])("a cost of %j is %d for each kWh", (typed, cost) => {
    expect(planner({ wear_cost_per_kwh: typed }).wear_cost_per_kwh).toBe(cost);
  });

  test("power, percentages and minutes take their units", () => {
    expect(inverter({ max_charge_w: "4,6 kW", min_soc_percent: "12,5 %" })).toMatchObject({
      max_charge_w: 4600,
      min_soc_percent: 12.5,
    });
    expect(["30", "30 min", "1 h"].map((typed) => planner({ slot_minutes: typed }).slot_minutes)).toEqual([30, 30, 60]);
  });

  test.each([
    [420, ["7:00", "07:00", " 07:00:00", "7", 7, "7.00", "7 am", "7 Uhr", "7h", "0700", 700, 420, 25_200]],
    [870, ["14:30", "14.30", "14h30", "2:30 PM", "2:30p.m.", 870, 52_200]],
    [840, [840, 1400, "14:00 Uhr"]],
    [0, ["0:00", "12 am", 0]],
    [1440, ["24:00"]],
  ])("every spelling of minute %d is read as that time", (minutes, spellings) => {
    const read = spellings.map((typed) => planner({ not_full_before: typed }).not_full_before);
    expect(read).toEqual(spellings.map(() => minutes));
  });

  test("a switch takes yes, on and their opposites", () => {
    const read = (typed: unknown) => parseOptions({ control: { enabled: typed } }).control.enabled;
    expect(["yes", "On", " TRUE ", 1, "ja"].map(read)).toEqual([true, true, true, true, true]);
    expect(["no", "Off", "False", 0, "nein"].map(read)).toEqual([false, false, false, false, false]);
  });

  test.each([
    ["sensor.east", ["sensor.east"]],
    [" Sensor.East, sensor.west ", ["sensor.east", "sensor.west"]],
    [["sensor.east", null, "", "SENSOR.EAST"], ["sensor.east"]],
  ])("%j is a list of entities", (typed, entities) => {
    expect(parseOptions({ solar: { forecast_entities: typed } }).solar.forecast_entities).toEqual(entities);
  });

  test("one inverter may stand where the list goes, and a number may be its id", () => {
    expect(parseOptions({ inverters: { id: 1, profile: "Solar Edge" } }).inverters).toMatchObject([
      { id: "1", profile: "solaredge" },
    ]);
  });

  test("keys are read in any letter case, with hyphens, and dotted as the manual names them", () => {
    const options = parseOptions({ Planner: { "Slot-Minutes": 30 }, "mcp.enabled": true, "mcp.allowWrites": true });
    expect(options).toMatchObject({ planner: { slot_minutes: 30 }, mcp: { enabled: true, allow_writes: true } });
  });

  test("a token keeps its letter case", () => {
    expect(parseOptions({ api: { auth_token: " AbC-0123456789-dEf " } }).api.auth_token).toBe("AbC-0123456789-dEf");
  });

  test("a file laid over other options replaces values and lists, and merges groups", () => {
    const base = { mcp: { enabled: true }, inverters: [{ id: "a" }, { id: "b" }], planner: { slot_minutes: 30 } };
    const file = tidyOptions({ MCP: { allow_writes: "yes" }, inverters: [{ id: "c" }], planner: null });
    expect(layOver(base, file)).toEqual({
      mcp: { enabled: true, allow_writes: true },
      inverters: [{ id: "c" }],
      planner: { slot_minutes: 30 },
    });
  });
});

describe("a bad option gets one message with its key, cause and cure", () => {
  test.each([
    [{ planer: {} }, 'There is no option "planer". Did you mean "planner"?'],
    [{ inverters: [{}, { capacity_kwh: 10 }] }, '"capacity_kwh" in item 2 of inverters. Did you mean "capacity_wh"?'],
    [{ inverters: [{ min_soc: 10 }] }, 'Did you mean "min_soc_percent"?'],
    [{ slot_minutes: 30 }, "Check its indentation: it belongs at planner.slot_minutes."],
    [{ mcp: { colour: "red" } }, "Remove it, or use one of: enabled, allow_writes."],
    [{ mcp: { enabled: true }, "mcp.enabled": false }, "The option mcp.enabled is set twice."],
    [{ mcp: true }, "The option mcp must be a group of options (enabled, allow_writes)."],
    [{ control: { enabled: "maybe" } }, 'control.enabled must be true or false; it is "maybe".'],
    [{ planner: { slot_minutes: 20 } }, "planner.slot_minutes must be one of 15, 30, 60; it is 20."],
    [{ voice: { role: "operater" } }, 'Did you mean "operator"?'],
    [{ tariff: { price_entity: "Nord Pool" } }, "tariff.price_entity must be an entity id, such as"],
    [{ planner: { backup_reserve_percent: 120 } }, "must be a number from 0 to 100; it is 120."],
    [{ inverters: [{ capacity_wh: "5 kW" }] }, "capacity_wh in item 1 of inverters must be a number from"],
    [{ inverters: Array(65).fill({}) }, "inverters must have at most 64 items"],
    [["mcp"], "The options are not a set of keys and values."],
    [{ mcp: { enabled: 7 }, log_level: "loud" }, "Also check log_level."],
  ])("%j", (raw, message) => {
    expect(() => parseOptions(raw)).toThrow(message);
  });

  test.each(["10,000", "10.000", "10.000 Wh"])("%s could be ten or ten thousand", (typed) => {
    expect(() => inverter({ capacity_wh: typed })).toThrow(/capacity_wh .* can mean 10000 or 10\. .* such as 10000\./);
  });

  test("a figure that is plainly in kilo is not taken for watts, even where so few watts are in range", () => {
    expect(() => inverter({ capacity_wh: 10.2 })).toThrow("10.2 looks like kWh. For 10.2 kWh, write 10200.");
    expect(() => parseOptions({ grid: { feed_in_limit_w: "4,2" } })).toThrow("For 4.2 kW, write 4200.");
    expect(parseOptions({ grid: { feed_in_limit_w: 0 } }).grid.feed_in_limit_w).toBe(0);
  });

  test("a price of 1,234 could be either too, and 1.234 is the way out", () => {
    const price = (typed: string) =>
      parseOptions({ tariff: { fixed_price_per_kwh: typed } }).tariff.fixed_price_per_kwh;
    expect(() => price("1,234")).toThrow("Write 1234 for the first, or 1.234 with a point for the second.");
    expect([price("1.234"), price("−0,05")]).toEqual([1.234, -0.05]);
  });

  test("a fraction is not taken for a percentage", () => {
    expect(() => inverter({ min_soc_percent: 0.2 })).toThrow("For 20 %, write 20.");
  });

  test.each([900, 1200, 7.3, "25:00", "13 pm", "7:60", "noon"])("%j is no clear time of day", (typed) => {
    expect(() => planner({ not_full_before: typed })).toThrow(/not_full_before must be a time of day in quotes/);
  });

  test.each([
    { api: "hunter2" },
    { api: { auth_token: "hunter2".repeat(100) } },
    { api: { auth_token: ["hunter2"] } },
    { api: { "auth_token:hunter2": null } },
    { api: { "auth_token hunter2": null } },
    { api: { hunter2: null } },
    { api: { rate_limit_per_minute: "600 hunter2" } },
    { log_level: "info auth_token hunter2" },
    { auth_token: "hunter2" },
    "hunter2",
  ])("%j is refused without quoting the secret", (raw) => {
    expect(() => parseOptions(raw)).toThrow(/^(?!.*hunter2).*option/);
  });

  test.each(["__proto__", "constructor", "toString"])("%s is an unknown key like any other", (key) => {
    expect(() => parseOptions(JSON.parse(`{"mcp": {"${key}": {"enabled": true}}}`))).toThrow(`no option "${key}"`);
  });
});
