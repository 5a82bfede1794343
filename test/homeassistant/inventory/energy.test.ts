import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { HOUR_MS } from "../../../src/core/time.ts";
import { energyPreferences } from "../../../src/homeassistant/inventory/energy.ts";
import { describedHome } from "../../support/described-home.ts";
import { SHARED_ABSENT, SHARED_DIR, SHARED_SKIP_REASON } from "../../support/shared-data.ts";

const read = (sources) => energyPreferences.parse({ energy_sources: sources });

test("the older and the newer layout of the grid give the same set-up", () => {
  const older = {
    type: "grid",
    flow_from: [
      { stat_energy_from: "sensor.day", entity_energy_price: "sensor.price" },
      { stat_energy_from: "utility:night" },
    ],
    flow_to: [{ stat_energy_to: "sensor.sold", number_energy_price: 0.06 }],
    power: [{ stat_rate: "sensor.grid" }],
  };
  const newer = [
    {
      type: "grid",
      stat_energy_from: "sensor.day",
      stat_energy_to: "sensor.sold",
      entity_energy_price: "sensor.price",
      number_energy_price_export: 0.06,
      stat_rate: "sensor.grid",
    },
    { type: "grid", stat_energy_from: "utility:night", stat_energy_to: null },
  ];
  expect(read([older])).toEqual(read(newer));
  expect(read(newer)).toMatchObject({
    importMeters: ["sensor.day", "utility:night"],
    exportMeters: ["sensor.sold"],
    gridPowerEntities: ["sensor.grid"],
    importPriceEntities: ["sensor.price"],
    fixedImportPrices: [],
    fixedExportPrices: [0.06],
  });
});

test("a battery that is metered by direction has each direction on the right side", () => {
  const battery = { stat_energy_from_grid: "a:a", stat_energy_from_solar: "b:b", stat_energy_to_home: "c:c" };
  expect(read([{ type: "battery", ...battery, capacity: 7.5 }]).batteries).toMatchObject([
    { chargedMeters: ["a:a", "b:b"], dischargedMeters: ["c:c"], usableCapacityWh: 7500 },
  ]);
});

test("sources of any other type or shape leave the known ones readable", () => {
  const solar = { type: "solar", stat_energy_from: "sensor.roof" };
  const readsRoof = (others) =>
    expect(read([{ type: "wind", stat_energy_from: "sensor.mast" }, ...others, solar]).roofs).toEqual([
      { meter: "sensor.roof", powerEntity: null, forecastEntryIds: [] },
    ]);
  fc.assert(
    fc.property(fc.array(fc.jsonValue()), (others) => void readsRoof(others)),
    { seed: 4, numRuns: 100 },
  );
});

test.for(["prefs-2026", "prefs-legacy"])("the sample statistics give their load with %s", async (name, { skip }) => {
  skip(SHARED_ABSENT, SHARED_SKIP_REASON);
  const sample = (file) => JSON.parse(readFileSync(`${SHARED_DIR}/entity-samples/${file}.json`, "utf8"));
  const [{ input: preferences }, { input, expected }] = [sample(name), sample("load-statistics")];
  const { home } = await describedHome({
    now: expected.at(-1).end,
    sources: preferences.energy_sources,
    devices: preferences.device_consumption,
    statistics: Object.fromEntries(Object.entries(input).map(([id, rows]) => [id, { unit: "kWh", rows }])),
    options: { planner: { slot_minutes: 60 } },
  });
  const { startMs, values } = home.readings().history.loadWh;
  expect(values.flatMap((wh, index) => (wh === null ? [] : [[startMs + index * HOUR_MS, Math.round(wh)]]))).toEqual(
    expected.map(({ start, value }) => [Date.parse(start), value]),
  );
});
