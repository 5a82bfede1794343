import { describe, expect, it } from "vitest";
import { MINUTE_MS } from "../../../src/core/time.ts";
import { controlRig } from "../../support/inverters/rig.ts";

async function commanded(brand, ...command) {
  const rig = await controlRig({ garage: brand }).run();
  const found = rig.device.snapshot();
  await rig.order(...(command.length > 0 ? command : ["grid_charge", 3000]));
  await rig.cycleFor(3);
  expect(rig.status().state).toBe("applied");
  return { rig, found };
}

describe("letting go", () => {
  it("happens by itself when orders stop coming", async () => {
    const { rig, found } = await commanded("sungrow");
    await rig.clock.advance(11 * MINUTE_MS);
    expect(rig.device.snapshot()).toEqual(found);
    expect(rig.raised).toMatchObject([{ cause: expect.stringContaining("No decision") }]);
  });

  it("leaves no timer behind on stop", async () => {
    const { rig } = await commanded("sungrow");
    await rig.stop();
    expect(rig.clock.pendingTimers()).toBe(0);
  });

  it("does not hold up a stop when Home Assistant hangs, and is made good at the next start", async () => {
    const { rig, found } = await commanded("sungrow");
    const select = rig.link.actions["select.select_option"];
    rig.link.actions["select.select_option"] = () => new Promise(() => {});
    expect(await rig.stop()).toBeLessThanOrEqual(16);
    expect(rig.note()).toMatch(/^\[/);
    rig.link.actions["select.select_option"] = select;
    await rig.run();
    expect(rig.device.snapshot()).toEqual(found);
  });

  it("undoes a command that is still on its way at a stop", async () => {
    const rig = await controlRig({ garage: "goodwe" }).run();
    rig.device.onWrite("ems_mode", (mode) => void rig.clock.after(20_000, () => rig.device.set("ems_mode", mode)));
    await rig.order("grid_charge", 3000);
    await rig.stop();
    await rig.clock.advance(MINUTE_MS);
    expect(rig.device.get("ems_mode")).toBe("auto");
  });

  it("does not lift a power limit while the forced mode is stuck, and never gives up", async () => {
    const { rig, found } = await commanded("sigenergy");
    const mode = "plant_remote_ems_control_mode";
    rig.device.onWrite(mode, () => {});
    await rig.order("self_consumption");
    await rig.cycleFor(12 * 60);
    expect(rig.device.behaviour().forcedW).toBe(3000);
    expect(rig.writes().length).toBeLessThan(40);
    expect(rig.raised).toMatchObject([{ cause: expect.stringContaining(rig.device.id(mode)) }]);
    rig.device.onWrite(mode, (option) => rig.device.set(mode, option));
    await rig.cycleFor(31);
    expect(rig.device.snapshot()).toEqual(found);
    expect(rig.alerts.size).toBe(0);
  });

  it("is done as soon as an entity that was away is back", async () => {
    const { rig, found } = await commanded("goodwe");
    rig.device.set("ems_mode", "unavailable");
    await rig.order("self_consumption");
    await rig.cycleFor(100);
    rig.device.set("ems_mode", "charge_battery");
    await rig.clock.advance(0);
    expect(rig.device.snapshot()).toEqual(found);
  });

  it("follows an entity that was renamed meanwhile", async () => {
    const { rig } = await commanded("victron", "hold");
    const entry = rig.device.registry.find(({ entityId }) => entityId.endsWith("inverter_power_limit"));
    rig.link.setState("number.renamed", 0, rig.link.state(entry.entityId).attributes);
    rig.link.removeState(entry.entityId);
    rig.link.actions["number.set_value"] = ({ entity_id, value }) =>
      rig.link.state(entity_id) && rig.link.setState(entity_id, value);
    entry.entityId = "number.renamed";
    rig.configure();
    await rig.order("self_consumption");
    expect(rig.link.state("number.renamed").state).toBe("-1");
    expect(JSON.stringify([...rig.guards.automations.values()])).toContain("number.renamed");
  });
});

describe("the next start", () => {
  it("undoes a leftover even where the options now name another profile", async () => {
    const { rig, found } = await commanded("sungrow");
    rig.kill();
    await rig.run({ inverter: { profile: "huawei" } });
    expect(rig.device.snapshot()).toEqual(found);
  });

  it("clears the guard's note too, after a kill just past a change of mode", async () => {
    const { rig, found } = await commanded("sungrow", "hold");
    await rig.order("grid_charge", 3000);
    rig.kill();
    await rig.run({ control: { enabled: false } });
    expect([rig.device.snapshot(), rig.note()]).toEqual([found, "none"]);
  });

  it("undoes it from the guard's note where the database is lost", async () => {
    const { rig, found } = await commanded("deye");
    rig.kill();
    rig.loseDatabase();
    await rig.run();
    expect(rig.device.snapshot()).toEqual(found);
  });

  it("undoes a newer command than a restored backup knows of", async () => {
    const { rig, found } = await commanded("sungrow", "hold");
    const restore = rig.backUp();
    await rig.order("grid_charge", 3000);
    rig.kill();
    restore();
    await rig.run();
    expect(rig.device.snapshot()).toEqual(found);
    expect(rig.note()).toBe("none");
  });

  it("leaves alone what the owner has set since the guard let go", async () => {
    const { rig } = await commanded("sungrow", "hold");
    rig.kill();
    rig.link.setState("input_text.batcontrol_edge_command_garage", "released");
    rig.device.set("max_discharge", 2000);
    await rig.run({ control: { enabled: false } });
    expect(rig.device.get("max_discharge")).toBe("2000");
  });
});

describe("a full disk", () => {
  it("prevents a new command until there is room again", async () => {
    const rig = await controlRig({ garage: "sungrow" }).run();
    rig.fillDisk();
    await rig.order("grid_charge", 3000);
    await rig.cycleFor(9);
    expect(rig.writes()).toEqual([]);
    expect(rig.raised).toMatchObject([{ cure: "Free some disk space." }]);
    rig.fillDisk(false);
    await rig.cycleFor(1);
    expect(rig.status().state).toBe("applied");
  });

  it.each(["self_consumption", "hold"])("does not prevent letting go when %s is ordered", async (mode) => {
    const { rig, found } = await commanded("sungrow");
    rig.fillDisk();
    await rig.order(mode);
    expect(rig.device.snapshot()).toEqual(found);
  });
});

describe("someone else's change", () => {
  it("pauses control, keeps their mode and restores our limit", async () => {
    const { rig, found } = await commanded("sungrow", "hold");
    rig.device.set("ems_mode", "External EMS");
    await rig.cycleFor(30);
    expect(rig.device.snapshot()).toEqual({ ...found, ems_mode: "External EMS" });
    expect(rig.status()).toMatchObject({ state: "taken_over", standing: null });
    expect(rig.raised).toMatchObject([
      { cause: expect.stringContaining("External EMS"), cure: expect.stringContaining("batcontrol_edge_resume") },
    ]);
  });

  it("ends our forced charge where they changed only its power", async () => {
    const { rig, found } = await commanded("sungrow");
    rig.device.set("power", 1000);
    await rig.cycleFor(1);
    expect(rig.device.snapshot()).toEqual({ ...found, power: "1000" });
  });

  it.each([
    ["the dashboard", (rig) => rig.inverters.resume()],
    ["an event", (rig) => rig.link.fire("batcontrol_edge_resume", {})],
    ["switching control off and on", (rig) => rig.run({ control: { enabled: false } }).then(() => rig.run())],
  ])("keeps control paused across a restart, until %s resumes it", async (way, resume) => {
    const { rig } = await commanded("script");
    rig.device.set("mode", "hold");
    await rig.cycleFor(1);
    await rig.stop();
    await rig.run();
    await rig.order("grid_charge", 3000);
    expect([rig.status().state, rig.device.get("mode")]).toEqual(["taken_over", "hold"]);
    if (way.startsWith("switching")) await rig.stop();
    await resume(rig);
    await rig.order("grid_charge", 3000);
    expect([rig.status().state, rig.device.get("mode")]).toEqual(["applied", "grid_charge"]);
  });

  it("is none of our business while no command of ours stands", async () => {
    const { rig } = await commanded("sungrow");
    await rig.order("self_consumption");
    const writes = rig.writes().length;
    rig.device.set("ems_mode", "Forced mode");
    await rig.cycleFor(30);
    await rig.restartCore();
    await rig.stop();
    expect(rig.writes()).toHaveLength(writes);
    expect(rig.raised).toEqual([]);
  });

  it("is not suspected when an integration comes back late, with its defaults, after a restart of Core", async () => {
    const { rig } = await commanded("solax");
    rig.device.set("remotecontrol_power_control", "unavailable");
    await rig.restartCore();
    await rig.clock.advance(MINUTE_MS);
    rig.device.set("remotecontrol_power_control", "Disabled");
    await rig.clock.advance(0);
    expect(rig.device.behaviour().forcedW).toBe(3000);
    expect(rig.raised).toEqual([]);
  });

  it("is not suspected when Core restarts between two writes", async () => {
    const rig = await controlRig({ garage: "sungrow" }).run();
    rig.afterCall = ({ data }) => data?.option === "Forced charge" && rig.link.setConnected(false);
    await rig.order("grid_charge", 3000);
    rig.afterCall = () => {};
    await rig.restartCore();
    expect(rig.device.behaviour().forcedW).toBe(3000);
    expect(rig.raised).toEqual([]);
  });

  it("is not suspected when the guard let go by mistake", async () => {
    const { rig } = await commanded("goodwe");
    rig.link.setState("automation.batcontrol_edge_guard_garage", "on", { last_triggered: "2026-06-01", current: 1 });
    await rig.clock.advance(0);
    rig.device.set("ems_mode", "auto");
    await rig.clock.advance(0);
    expect(rig.device.behaviour().forcedW).toBe(3000);
  });
});
