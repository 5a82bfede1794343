import { expect, onTestFinished, test, vi } from "vitest";
import { layOver, parseOptions } from "../../../src/options/load.ts";
import { asUser } from "../../support/endpoint.ts";
import { startProgram } from "../../support/program.ts";
import { startSupervisor } from "../../support/supervisor.ts";
import { INGRESS_PEER } from "../../support/supervisor-ingress.ts";

const SECRETS = {
  api: { auth_token: "canary-one", mcp_auth_token: "canary-two" },
  entities: { enabled: false, mqtt_url: "mqtt://user:canary-three@127.0.0.1:9" },
};

async function start(options = {}) {
  const supervisor = await startSupervisor();
  onTestFinished(() => supervisor.stop());
  const app = { supervisor: { url: supervisor.url, token: supervisor.token, ingressPeer: INGRESS_PEER } };
  const program = await startProgram({ options, app, home: { historyDays: 1 } });
  onTestFinished(() => program.stop());
  supervisor.state.options = layOver(program.home.options, options);
  const ask = (method, path, body = undefined) =>
    program.http.rest(method, path, { ...asUser("simulated_owner"), body });
  return {
    program,
    state: supervisor.state,
    ask,
    save: async (changes) => (await ask("PUT", "setup", { changes })).json,
    stored: () => parseOptions(JSON.parse(supervisor.optionsJson())),
  };
}

test("saving changes only what was typed, restarts, and neither shows nor erases a secret", async () => {
  const { ask, save, stored, state } = await start({ ...SECRETS, tariff: { vat_percent: 19, fees_per_kwh: 0.1 } });
  const before = stored();

  const saved = await save({
    "tariff.vat_percent": "",
    "grid.import_limit_w": "13,8 kW",
    "entities.override_controls": "true",
  });

  const changed = {
    tariff: { vat_percent: undefined },
    grid: { import_limit_w: 13_800 },
    entities: { override_controls: true },
  };
  expect(stored()).toEqual(layOver(before, changed));
  await vi.waitUntil(() => state.restarts === 1, 30_000);
  const log = await ask("GET", "audit");
  expect(log.json.data.changes[0]).toMatchObject({
    before: { tariff: { vat_percent: 19 } },
    after: { tariff: { vat_percent: null } },
  });
  expect(JSON.stringify(saved) + log.text + (await ask("GET", "setup")).text).not.toContain("canary");
});

test("changing one detected battery gives every battery an entry that finds it again", async () => {
  const { program, save, stored } = await start({ inverters: [] });
  const detected = program.app.home.detected().inverters.map(({ id, level }) => ({ id, soc_entity: level.value }));
  expect(detected).toHaveLength(2);

  await save({ [`inverters.${detected[1].id}.capacity_wh`]: "5 kWh", "inverters.+.soc_entity": "sensor.third" });

  expect(stored().inverters).toMatchObject([
    detected[0],
    { ...detected[1], capacity_wh: 5000 },
    { soc_entity: "sensor.third" },
  ]);
  expect(stored().inverters[0].capacity_wh).toBeUndefined();
});

test("what the form shows can be saved again without changing anything", async () => {
  const tariff = { network_charges: ["mon-fri 7:00-22:00 0.12", "sat 0:00-24:00 0.05"], billed_hourly: true };
  const solar = { power_entities: ["sensor.east", "sensor.west"] };
  const { ask, save, stored } = await start({
    tariff,
    solar,
    planner: { not_full_before: "14:30", slot_minutes: 60, peak_shaving: false },
  });
  const before = stored();
  const sections = (await ask("GET", "setup")).json.data.sections.filter(({ id }) => id !== "inverters.+");
  const texts = sections.flatMap(({ id, fields }) => fields.map(({ key, text }) => [`${id}.${key}`, text]));

  expect(await save(Object.fromEntries(texts))).toMatchObject({ available: true });
  expect(stored()).toEqual(before);
});

test("options that would not start, or that the form does not have, are refused and nothing is saved", async () => {
  const { save, state } = await start();
  const before = structuredClone(state.options);
  const cases = [
    [
      { "inverters.garage.min_soc_percent": "90", "inverters.garage.max_soc_percent": "50" },
      "must be below max_soc_percent",
    ],
    [{ "tariff.vat_percent": "plenty" }, "tariff.vat_percent"],
    [{ "api.auth_token": "" }, "names no option"],
    [{ "entities.mqtt_url": "" }, "names no option"],
    [{ "inverters.shed.capacity_wh": "5000" }, "names no option"],
    [{}, "from 1 to 200"],
  ];
  for (const [changes, reason] of cases) {
    expect(await save(changes)).toMatchObject({
      error_code: "validation.input",
      reason: expect.stringContaining(reason),
    });
  }
  expect(state).toMatchObject({ options: before, restarts: 0 });
});

test("inverters that were edited in the options panel since the start are not overwritten", async () => {
  const { save, stored, state } = await start();
  state.options = structuredClone(state.options);
  state.options.inverters[0].capacity_wh = 12_000;

  expect((await save({ "inverters.cellar.capacity_wh": "6000" })).reason).toContain("Restart the add-on");
  expect(stored().inverters.map(({ capacity_wh }) => capacity_wh)).toEqual([12_000, 5000]);
});

test("a Supervisor that fails is named, and no change is logged", async () => {
  const { ask, save, state } = await start();
  state.failing = true;
  expect((await save({ "tariff.vat_percent": "19" })).reason).toContain("Supervisor");
  expect((await ask("GET", "audit")).json.data.changes).toEqual([]);
});

test("the pickers get each entity by its kind", async () => {
  const { ask } = await start();
  const kinds = Object.fromEntries(
    (await ask("GET", "setup/entities")).json.data.entities.map(({ id, kind }) => [id, kind]),
  );
  expect(kinds).toMatchObject({
    "sensor.simulated_garage_battery_level": "level",
    "sensor.simulated_grid_power": "power",
    "sensor.simulated_car_energy": "energy",
    "sensor.simulated_electricity_price": "price",
    "binary_sensor.simulated_car_charging": "switch",
    "script.simulated_inverter": "script",
  });
});
