import { describe, expect, it } from "vitest";
import { controlRig } from "../../support/inverters/rig.ts";

const [CHARGE, EXPORT, HOLD, RELEASE] = [["grid_charge", 2000], ["export", 2000], ["hold"], ["self_consumption"]];

/** Two inverters, of which the cellar takes two seconds over each change of mode. */
async function pair() {
  const rig = await controlRig({ garage: "goodwe", cellar: "goodwe" }).run();
  const { garage, cellar } = rig.devices;
  cellar.onWrite("ems_mode", (mode) => void rig.clock.after(2000, () => cellar.set("ems_mode", mode)));
  const seen = [];
  rig.link.watch([garage.id("ems_mode"), cellar.id("ems_mode")], () => {
    const modes = `${garage.get("ems_mode")} ${cellar.get("ems_mode")}`;
    if (seen.at(-1) !== modes) seen.push(modes);
  });
  return { rig, seen };
}

describe("with several inverters", () => {
  it("one holds before the other charges", async () => {
    const { rig, seen } = await pair();
    await rig.orderEach({ garage: CHARGE, cellar: HOLD });
    expect(seen).toEqual(["auto auto", "auto battery_standby", "charge_battery battery_standby"]);
  });

  it("a charge ends before the other's hold does", async () => {
    const { rig, seen } = await pair();
    await rig.orderEach({ garage: HOLD, cellar: CHARGE });
    await rig.orderEach({ garage: RELEASE, cellar: RELEASE });
    expect(seen.slice(-3)).toEqual(["battery_standby charge_battery", "battery_standby auto", "auto auto"]);
  });

  it("one never charges while the other still exports", async () => {
    const { rig, seen } = await pair();
    await rig.orderEach({ garage: EXPORT, cellar: EXPORT });
    await rig.orderEach({ garage: CHARGE, cellar: CHARGE });
    expect(seen).not.toContain("charge_battery discharge_battery");
    expect(seen.at(-1)).toBe("charge_battery charge_battery");
  });

  it("the charging one is let go first on stop", async () => {
    const rig = await controlRig({ garage: "script", cellar: "script" }).run();
    await rig.orderEach({ garage: HOLD, cellar: CHARGE });
    await rig.stop();
    expect(rig.writes().map(({ data }) => data.variables.inverter_id)).toEqual([
      "garage",
      "cellar",
      "cellar",
      "garage",
    ]);
  });

  it.each([
    ["refuses its hold", (cellar) => cellar.onWrite("ems_mode", () => {}), HOLD],
    ["is unavailable", (cellar) => cellar.set("ems_mode", "unavailable"), CHARGE],
  ])("none charges while the other %s", async (_trouble, cause, command) => {
    const { rig, seen } = await pair();
    cause(rig.devices.cellar);
    await rig.orderEach({ garage: CHARGE, cellar: command });
    await rig.cycleFor(30);
    expect(seen.join()).not.toContain("charge_battery");
    expect(rig.status("garage")).toMatchObject({
      state: "blocked",
      fault: { cause: expect.stringContaining("cellar") },
    });
  });

  it("both recover after both have failed", async () => {
    const { rig } = await pair();
    const devices = Object.values(rig.devices);
    for (const device of devices) device.onWrite("ems_mode", () => {});
    await rig.orderEach({ garage: CHARGE, cellar: CHARGE });
    await rig.cycleFor(1);
    for (const device of devices) device.onWrite("ems_mode", (mode) => device.set("ems_mode", mode));
    await rig.cycleFor(9);
    expect(devices.map((device) => device.behaviour().forcedW)).toEqual([2000, 2000]);
  });

  it("two that would share their controls are not commanded", async () => {
    const rig = controlRig({ garage: "goodwe", cellar: "goodwe" });
    await rig.run({ inverter: { profile_entities: `ems_mode=${rig.device.id("ems_mode")}` } });
    await rig.orderEach({ garage: HOLD, cellar: HOLD });
    expect(rig.writes()).toEqual([]);
    expect(rig.status().fault.cause).toContain("would both be commanded");
  });
});
