import { describe, expect, it } from "vitest";
import { controlRig } from "../../support/inverters/rig.ts";

const outcomes = (rig) => rig.inverters.lastTrial().steps.map(({ command, outcome }) => `${command.mode} ${outcome}`);

async function tried(options = {}, prepare = (_rig) => {}) {
  const rig = await controlRig({ garage: "sungrow" }, options).run();
  const found = rig.device.snapshot();
  await rig.order("self_consumption");
  prepare(rig);
  expect(rig.inverters.startTrial("garage")).toBeNull();
  return { rig, found };
}

describe("a trial run", () => {
  it("tries each mode, says what it could not prove, and leaves the inverter as found", async () => {
    const { rig, found } = await tried({ planner: { allow_export: true } });
    expect(rig.status().state).toBe("trial");
    expect(rig.inverters.startTrial("garage").cause).toContain("under way");
    await rig.cycleFor(9);
    expect(outcomes(rig)).toEqual([
      "hold followed",
      "grid_charge followed",
      "limit_charge inconclusive",
      "export followed",
      "self_consumption followed",
    ]);
    const report = rig.inverters.lastTrial();
    expect(report.steps.map(({ measuredW }) => measuredW)).toEqual([0, 1500, -600, -1500, -600]);
    expect(rig.device.snapshot()).toEqual(found);
    await rig.stop();
    await rig.run();
    expect(rig.inverters.lastTrial()).toEqual(report);
  });

  it("proves a charge limit in sunshine, and exports only where that is allowed", async () => {
    const { rig } = await tried({}, ({ house }) => Object.assign(house, { loadW: -3000 }));
    await rig.cycleFor(9);
    expect(outcomes(rig)).toEqual([
      "hold inconclusive",
      "grid_charge followed",
      "limit_charge followed",
      "self_consumption followed",
    ]);
  });

  it("tells a battery that ignores a command from a command that was not written", async () => {
    const { rig } = await tried({}, ({ house, device }) => {
      house.stuckAtW = -600;
      device.onWrite("max_discharge", () => {});
    });
    await rig.cycleFor(9);
    expect(outcomes(rig).slice(0, 2)).toEqual(["hold not_written", "grid_charge not_followed"]);
  });

  it.each([
    ["the car starts", (rig) => Object.assign(rig.house, { carCharging: true })],
    ["the import limit is passed", (rig) => Object.assign(rig.house, { loadW: 7500 })],
    ["the owner stops it", (rig) => rig.inverters.stopTrial()],
    ["the add-on stops", (rig) => rig.stop()],
  ])("ends within seconds when %s", async (_event, happen) => {
    const { rig, found } = await tried({ grid: { import_limit_w: 8000 } });
    await rig.cycleFor(2);
    expect(rig.device.behaviour().forcedW).toBe(1500);
    await happen(rig);
    await rig.clock.advance(5000);
    expect(rig.device.snapshot()).toEqual(found);
    expect(rig.inverters.lastTrial().finishedAtMs).not.toBeNull();
  });

  it("proves a hold although a second battery keeps the meter at zero", async () => {
    const rig = await controlRig({ garage: "goodwe", cellar: "goodwe" }).run();
    rig.inverters.startTrial("garage");
    await rig.cycleFor(3);
    expect(outcomes(rig)[0]).toBe("hold followed");
  });

  it("keeps to a reserve and a ceiling that settings have moved", async () => {
    const rules = () => ({ backupReservePercent: 50, gridChargeCeilingPercent: 50 });
    const { rig } = await tried({ planner: { allow_export: true }, rules });
    expect(outcomes(rig)).toEqual(["hold running", "limit_charge waiting", "self_consumption waiting"]);
  });

  it("does not start with control off", async () => {
    const rig = await controlRig({ garage: "sungrow" }, { control: { enabled: false } }).run();
    expect(rig.inverters.startTrial("garage").cure).toContain("control.enabled");
  });
});
