import { describe, expect, it } from "vitest";
import { DAY_MS, MINUTE_MS } from "../../../src/core/time.ts";
import { LinkError } from "../../../src/homeassistant/link.ts";
import { controlRig } from "../../support/inverters/rig.ts";

const start = (brand, options?) => controlRig({ garage: brand }, options).run();
const modesSent = (rig) => rig.writes().map(({ data }) => data.variables?.mode);

describe("writing only on change", () => {
  it("writes nothing after the first command in a day of one decision", async () => {
    const rig = await start("sungrow");
    await rig.order("grid_charge", 3000);
    await rig.cycleFor(24 * 60);
    expect(rig.writes()).toHaveLength(3);
    expect(rig.guards.posts.filter((path) => path.includes("automation"))).toHaveLength(1);
  });

  it("only renews a command that expires, and counts no renewal against the budget", async () => {
    const rig = await start("script", { control: { daily_write_budget: 1 } });
    await rig.order("grid_charge", 3000);
    await rig.cycleFor(605);
    const variables = { inverter_id: "garage", mode: "grid_charge", power_w: 3000, duration_minutes: 15 };
    const call = { action: "script.turn_on", data: { entity_id: rig.device.id("battery"), variables } };
    expect(new Set(rig.writes().map((write) => JSON.stringify(write)))).toEqual(new Set([JSON.stringify(call)]));
    expect(rig.writes().length).toBeGreaterThanOrEqual(55);
    expect(rig.writes().length).toBeLessThanOrEqual(61);
    expect(rig.status()).toMatchObject({ state: "applied", writesToday: 1 });
  });

  it("ignores a few watts from the planner, but not from the import limit", async () => {
    const rig = await start("script");
    for (const powerW of [3000, 3040, 2950]) await rig.order("grid_charge", powerW);
    expect(rig.writes()).toHaveLength(1);
    await rig.order("grid_charge", 2950, true);
    expect(rig.device.behaviour().forcedW).toBe(2950);
  });

  it("sends nothing at all with control off", async () => {
    const rig = await start("sungrow", { control: { enabled: false } });
    await rig.order("grid_charge", 3000);
    await rig.cycleFor(30);
    await rig.stop();
    expect([...rig.link.calls, ...rig.guards.posts]).toEqual([]);
    expect(rig.status()).toMatchObject({ state: "off", standing: null, profile: "sungrow" });
  });

  it("is not upset by a clock that jumps a day either way", async () => {
    const rig = await start("huawei");
    await rig.order("grid_charge", 3000);
    for (const byMs of [DAY_MS, -2 * DAY_MS]) {
      rig.clock.jump(byMs);
      await rig.cycleFor(30);
      expect(rig.device.behaviour().forcedW).toBe(3000);
    }
    expect(rig.raised).toEqual([]);
  });
});

describe("the daily budget", () => {
  const options = { control: { daily_write_budget: 1 } };

  it("lets go, rather than leave a charge standing, once it is spent", async () => {
    const rig = await start("script", options);
    await rig.order("grid_charge", 3000);
    await rig.order("hold");
    expect(modesSent(rig)).toEqual(["grid_charge", "self_consumption"]);
    expect(rig.status()).toMatchObject({
      state: "blocked",
      fault: { cure: expect.stringContaining("daily_write_budget") },
    });
  });

  it("never blocks a safety write", async () => {
    const rig = await start("script", options);
    await rig.order("grid_charge", 3000);
    await rig.order("grid_charge", 1000, true);
    await rig.order("hold", 0, true);
    expect(modesSent(rig)).toEqual(["grid_charge", "grid_charge", "hold"]);
  });

  it("survives a restart, and starts anew at local midnight", async () => {
    const rig = await start("script", options);
    await rig.order("hold");
    await rig.stop();
    await rig.run();
    await rig.order("hold");
    await rig.cycleFor(15 * 60 + 54);
    expect(rig.status().state).toBe("blocked");
    await rig.cycleFor(9);
    expect(rig.status().state).toBe("applied");
    expect(rig.alerts.size).toBe(0);
  });
});

describe("a write that is not taken", () => {
  it("is retried a few times with back-off, with one alert that names the entity, when 15 reads back as 50", async () => {
    const rig = await start("deye");
    const key = "battery_max_charging_current";
    const triedAtMs = [];
    rig.device.set(key, 50);
    rig.device.onWrite(key, (amps) => amps === 15 && triedAtMs.push(rig.clock.elapsedMs()));
    await rig.order("limit_charge", 790);
    await rig.cycleFor(180);
    const gapsMs = triedAtMs.slice(1).map((atMs, index) => atMs - triedAtMs[index]);
    expect(gapsMs).toEqual([75_000, 105_000, 165_000, 285_000]);
    expect(rig.raised.map(({ cause }) => cause)).toEqual([`${rig.device.id(key)} should read "15", but it is "50".`]);
    expect(rig.status().state).toBe("unconfirmed");

    rig.device.onWrite(key, (amps) => rig.device.set(key, amps));
    await rig.cycleFor(200);
    expect(rig.status().state).toBe("applied");
    expect(rig.alerts.size).toBe(0);
  });

  it("is no takeover where the entity shows it hopefully until the next poll", async () => {
    const rig = await start("goodwe");
    rig.device.onWrite("ems_mode", (mode) => {
      rig.device.set("ems_mode", mode);
      rig.clock.after(10_000, () => rig.device.set("ems_mode", "auto"));
    });
    await rig.order("hold");
    await rig.cycleFor(120);
    expect(rig.writes().filter(({ data }) => data.option === "battery_standby")).toHaveLength(5);
    expect(rig.status().state).toBe("unconfirmed");
    expect(rig.raised).toHaveLength(1);
  });

  it("undoes a half-applied mode", async () => {
    const rig = await start("deye");
    const found = rig.device.snapshot();
    rig.device.onWrite("program_4_charging", (option) => {
      if (option === "Grid") throw new LinkError("home_assistant_error", "Modbus timed out");
    });
    await rig.order("grid_charge", 2000);
    expect(rig.writes().length).toBeGreaterThan(10);
    expect(rig.device.snapshot()).toEqual(found);
    expect(rig.status().fault.cause).toContain("Modbus timed out");
  });

  it("does not switch a forced mode on over a power that was not taken", async () => {
    const rig = await start("sigenergy");
    rig.device.onWrite("plant_ess_max_charging_limit", () => {});
    await rig.order("grid_charge", 2000);
    await rig.cycleFor(30);
    expect(rig.writes().filter(({ action }) => action !== "number.set_value")).toEqual([]);
    expect(rig.status().state).toBe("unconfirmed");
  });

  it("does not keep a safety order waiting", async () => {
    const rig = await start("sungrow");
    rig.device.onWrite("ems_mode", () => {});
    await rig.order("export", 2000);
    expect(rig.status().state).toBe("pending");
    await rig.order("hold", 0, true);
    expect(rig.status()).toMatchObject({ state: "applied", standing: { mode: "hold" } });
    expect(rig.device.get("command")).toBe("Stop (default)");
  });
});

describe("what is written", () => {
  it("never raises a limit that the owner has set for the battery", async () => {
    const rig = await start("deye");
    await rig.order("grid_charge", 9000);
    expect(rig.device.amount("battery_grid_charging_current")).toBe(80);
  });

  it("stays within what the inverter takes", async () => {
    const rig = await start("huawei");
    await rig.order("grid_charge", 7000);
    expect(rig.device.behaviour().forcedW).toBe(5000);
  });

  it("is in the unit that the entity is shown in", async () => {
    const rig = controlRig({ garage: "goodwe" });
    rig.link.setState(rig.device.id("ems_power_limit"), 0, { min: 0, max: 20, step: 0.1, unit_of_measurement: "kW" });
    await rig.run();
    await rig.order("export", 2300);
    expect(rig.device.get("ems_power_limit")).toBe("2.3");
  });

  it.each([
    ["solaredge", "storage_control_mode", "Time of Use", 'Set it to "Remote Control".'],
    ["deye", "battery_voltage", "0", "battery_voltage."],
    ["deye", "program_2_soc", "unknown", "integration"],
    ["goodwe", "ems_mode", "unavailable", "integration"],
    ["sigenergy", "plant_ess_max_charging_limit", "-1", "within its range"],
  ])("is nothing on %s while %s is %s", async (brand, key, state, cure) => {
    const rig = await start(brand);
    rig.device.set(key, state);
    await rig.order("grid_charge", 2000);
    expect(rig.writes()).toEqual([]);
    expect(rig.status()).toMatchObject({
      state: "blocked",
      fault: { cause: expect.stringContaining(rig.device.id(key)), cure: expect.stringContaining(cure) },
    });
  });

  it("is nothing where the option for letting go has been renamed", async () => {
    const rig = await start("foxess");
    rig.link.setState(rig.device.id("work_mode"), "Self-use", { options: ["Self-use", "Force Charge"] });
    await rig.order("grid_charge", 2000);
    expect(rig.writes()).toEqual([]);
    expect(rig.status().fault.cause).toContain('no option "Self Use"');
  });

  it("reaches a script that is still busy with its last run", async () => {
    const rig = await start("script");
    await rig.order("grid_charge", 2000);
    rig.device.set("battery", "on");
    await rig.order("self_consumption");
    expect(rig.device.get("mode")).toBe("self_consumption");
  });
});

describe("measured power", () => {
  it("raises one notification when it does not follow, which stays until that mode works", async () => {
    const rig = await start("script");
    rig.house.stuckAtW = -600;
    await rig.order("grid_charge", 3000);
    expect(rig.status().following).toBeNull();
    await rig.cycleFor(60);
    expect(rig.status()).toMatchObject({ state: "applied", following: false });
    await rig.order("self_consumption");
    await rig.cycleFor(6);
    expect([...rig.alerts.values()]).toEqual(rig.raised);
    expect(rig.raised).toMatchObject([{ cause: expect.stringContaining("discharges at 600 W") }]);

    rig.house.stuckAtW = null;
    await rig.order("grid_charge", 3000);
    await rig.clock.advance(MINUTE_MS);
    expect(rig.alerts.size).toBe(0);
  });

  it("is not held against a battery that is nearly full", async () => {
    const rig = await start("script");
    Object.assign(rig.house, { stuckAtW: 400, socPercent: 96 });
    await rig.order("grid_charge", 3000);
    await rig.cycleFor(30);
    expect(rig.status().following).toBeNull();
    expect(rig.raised).toEqual([]);
  });
});
