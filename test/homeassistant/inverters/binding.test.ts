import { describe, expect, it } from "vitest";
import { bind } from "../../../src/homeassistant/inverters/binding.ts";
import { guardNames } from "../../../src/homeassistant/inverters/guard-note.ts";
import { loadProfile } from "../../../src/homeassistant/inverters/profile-files.ts";
import { controlRig } from "../../support/inverters/rig.ts";

function house(brand) {
  const { garage, cellar } = controlRig({ garage: brand, cellar: brand }).devices;
  const bound = (
    options = {},
    registry = [...garage.registry, ...cellar.registry],
    level = cellar.registry[0].entityId,
  ) =>
    bind(loadProfile(brand), { id: "cellar", options, profile: { value: brand }, level: { value: level } }, registry);
  return { garage, cellar, bound };
}

describe("finding a profile's entities", () => {
  it("tells two inverters in one config entry apart by their serial numbers", () => {
    const { garage, cellar, bound } = house("solaredge");
    const registry = [...garage.registry, ...cellar.registry].map((entry) => ({
      ...entry,
      deviceId: null,
      configEntryId: "hub",
    }));
    expect(bound({}, registry).entities.get("command").entityId).toBe(cellar.id("storage_command_mode"));
  });

  it("never borrows the entities of another config entry", () => {
    const { garage, cellar, bound } = house("huawei");
    const { entities, missing } = bound({}, [...garage.registry, cellar.registry[0]]);
    expect(entities.size).toBe(0);
    expect(missing.get("hold").cure).toContain("elevate permissions");
  });

  it("asks where the level sensor does not tell which inverter is meant, and takes the answer", () => {
    const { cellar, bound } = house("goodwe");
    expect(bound({}, undefined, "sensor.my_template").missing.get("hold").cure).toContain("ems_mode=<entity id>");
    const named = bound({ profile_entities: ` EMS_mode = ${cellar.id("ems_mode")};` }, undefined, "sensor.my_template");
    expect([...named.missing.keys()]).toEqual(["grid_charge", "export"]);
  });

  it("names an entity that is disabled", () => {
    const { cellar, bound } = house("sigenergy");
    cellar.registry.at(-1).disabled = true;
    expect([...bound().missing]).toMatchObject([
      ["export", { cause: `${cellar.registry.at(-1).entityId} is disabled.` }],
    ]);
  });

  it("takes battery_voltage in place of a sensor", () => {
    const { cellar, bound } = house("deye");
    const registry = cellar.registry.filter(({ entityId }) => !entityId.endsWith("voltage"));
    expect([...bound({}, registry).missing.keys()]).toEqual(["grid_charge", "limit_charge"]);
    expect(bound({ battery_voltage: 51 }, registry).missing.size).toBe(0);
  });

  it.each(["hold, grid_charge", "Grid charge; HOLD", '["hold","grid-charge"]', "self_consumption hold grid_charge,"])(
    "narrows the modes to %s",
    (modes) => {
      expect(house("script").bound({ modes }).allowedModes).toEqual(["self_consumption", "hold", "grid_charge"]);
    },
  );

  it.each([
    [{ modes: "hold, charge" }, 'include "charge"'],
    [{ profile_entities: "mode=select.x" }, "ems_mode, power"],
    [{ profile_entities: "power=sensor.x" }, "Name a number entity"],
  ])("refuses %j", (options, why) => {
    expect(() => house("goodwe").bound(options)).toThrow(why);
  });
});

describe("the guard's names", () => {
  it("differ for each inverter and hold nothing of a template", () => {
    const ids = ["garage", "Garage", "gar age", "gar_age", "{{ 1 }}", "車庫", "x".repeat(300)];
    const names = ids.map((id) => guardNames(id).noteId);
    expect(new Set(names).size).toBe(ids.length);
    for (const name of names) expect(name).toMatch(/^[a-z0-9]+(_[a-z0-9]+)+$/);
  });
});
