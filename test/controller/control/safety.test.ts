import { describe, expect, it } from "vitest";
import { LinkError } from "../../../src/homeassistant/link.ts";
import { controlRig } from "../../support/inverters/rig.ts";

const start = (brand, options?) => controlRig({ garage: brand }, options).run();
const HELD = { forcedW: null, mayDischarge: false };
const ONE_WRITE = { control: { daily_write_budget: 1 } };

/** The entity takes each value, but shows it only at the next poll. Returns the values taken. */
function pollSlowly({ device, clock }, key) {
  const taken = [];
  device.onWrite(key, (value) => {
    taken.push(value);
    clock.after(30_000, () => device.set(key, value));
  });
  return taken;
}

/** Each call of the action lands, and is answered, only after some seconds. */
function slowDown({ link, clock }, action, seconds) {
  const run = link.actions[action];
  link.actions[action] = (data) => new Promise((done) => clock.after(seconds * 1000, () => done(run(data))));
}

describe.each([
  ["the car charges", { carCharging: true }],
  ["it is at its reserve", { socPercent: 30 }],
])("the battery does not discharge while %s", (_why, house) => {
  const planner = { backup_reserve_percent: 30 };

  it.each([["hold"], ["grid_charge", 3000]])("although the budget is spent when the plan says %s", async (...order) => {
    const rig = await start("sungrow", { ...ONE_WRITE, planner });
    await rig.order("limit_charge", 1000);
    Object.assign(rig.house, house);
    await rig.order(...order);
    expect(rig.device.behaviour()).toMatchObject(HELD);
    expect(rig.status().state).toBe(order[0] === "hold" ? "applied" : "blocked");
    const writes = rig.writes().length;
    await rig.cycleFor(60);
    expect(rig.writes()).toHaveLength(writes);
  });

  it("between the tries of a grid charge that is not taken", async () => {
    const rig = await start("sungrow", { planner });
    Object.assign(rig.house, house);
    rig.device.onWrite("ems_mode", () => {});
    await rig.order("grid_charge", 3000);
    await rig.cycleFor(60);
    expect(rig.device.behaviour()).toMatchObject(HELD);
    expect(rig.status().state).toBe("unconfirmed");
    expect(rig.writes().length).toBeLessThan(50);
  });

  it("although the disk is full, and the guard's note undoes that after a kill", async () => {
    const rig = await start("fronius", { planner });
    const found = rig.device.snapshot();
    Object.assign(rig.house, house);
    rig.fillDisk();
    await rig.order("grid_charge", 3000);
    await rig.cycleFor(30);
    expect(rig.device.behaviour()).toMatchObject(HELD);
    expect(rig.writes()).toHaveLength(2);
    rig.kill();
    await rig.run();
    expect(rig.device.snapshot()).toEqual(found);
  });
});

describe("a hold for safety", () => {
  it("does not wait until letting go has been read back", async () => {
    const rig = await start("sungrow");
    const found = rig.device.snapshot();
    await rig.order("export", 2000);
    pollSlowly(rig, "ems_mode");
    await rig.order("self_consumption");
    await rig.order("hold", 0, true);
    expect(rig.device.get("max_discharge")).toBe("10");
    await rig.order("self_consumption");
    await rig.cycleFor(3);
    expect(rig.device.snapshot()).toEqual(found);
  });

  it("ends a forced charge before its own limit has been read back", async () => {
    const rig = await start("sungrow");
    await rig.order("grid_charge", 3000);
    const taken = pollSlowly(rig, "max_discharge");
    await rig.order("hold", 0, true);
    expect([rig.device.behaviour().forcedW, taken]).toEqual([null, [10]]);
  });

  it("is tried at once although holding has been given up for hours", async () => {
    const rig = await start("goodwe");
    rig.device.onWrite("ems_mode", () => {});
    await rig.order("hold");
    await rig.cycleFor(30);
    rig.device.onWrite("ems_mode", (mode) => rig.device.set("ems_mode", mode));
    await rig.order("hold", 0, true);
    expect(rig.device.behaviour()).toMatchObject(HELD);
  });

  it("does not wait for Core to save the guard's note", async () => {
    const rig = await start("sungrow");
    slowDown(rig, "homeassistant.save_persistent_states", 50);
    await rig.order("hold", 0, true);
    expect(rig.device.behaviour()).toMatchObject(HELD);
  });
});

describe("the import limit", () => {
  it("gets a cut that the plan made, however small, while the meter is over it", async () => {
    const rig = await start("script", { control: { daily_write_budget: 2 }, grid: { import_limit_w: 8000 } });
    await rig.order("grid_charge", 5000);
    await rig.order("grid_charge", 4000);
    expect(rig.device.behaviour().forcedW).toBe(5000);
    rig.house.loadW = 4000;
    await rig.order("grid_charge", 4000);
    expect([rig.device.behaviour().forcedW, rig.status().writesToday]).toEqual([4000, 1]);
  });

  it("cannot pass the budget by raising and cutting a charge, which goes on at its last power", async () => {
    const rig = await start("sungrow", { control: { daily_write_budget: 3 } });
    for (let plan = 0; plan < 20; plan++) {
      await rig.order("grid_charge", 1000, true);
      await rig.order("grid_charge", 3000, true);
    }
    expect(rig.writes()).toHaveLength(3 + 4);
    expect(rig.status()).toMatchObject({ state: "blocked", standing: { mode: "grid_charge", powerW: 1000 } });
  });
});

describe("a slow integration", () => {
  it.each([
    ["a stop", (rig) => rig.stop(), { forcedW: null }],
    ["a hold", (rig) => rig.order("hold", 0, true), HELD],
  ])("cannot land a forced charge after %s has undone it", async (_what, undo, behaviour) => {
    const rig = await start("huawei");
    slowDown(rig, "huawei_solar.forcible_charge", 9);
    await rig.order("grid_charge", 3000);
    await undo(rig);
    await rig.clock.advance(20_000);
    expect(rig.device.behaviour()).toMatchObject(behaviour);
  });

  it("is let go of in full at a stop, with two seconds for each write and one refusal", async () => {
    const rig = await start("sungrow");
    const found = rig.device.snapshot();
    await rig.order("grid_charge", 3000);
    for (const action of ["select.select_option", "number.set_value"]) slowDown(rig, action, 2);
    const select = rig.link.actions["select.select_option"];
    rig.link.actions["select.select_option"] = () => {
      rig.link.actions["select.select_option"] = select;
      throw new LinkError("home_assistant_error", "Modbus is busy");
    };
    expect(await rig.stop()).toBeLessThanOrEqual(15);
    expect([rig.device.snapshot(), rig.note()]).toEqual([found, "none"]);
  });
});

describe("an inverter", () => {
  it("is let go at once when the decision no longer names it", async () => {
    const rig = await start("sungrow");
    await rig.order("grid_charge", 3000);
    await rig.orderEach({});
    expect(rig.device.behaviour().forcedW).toBeNull();
  });

  it("that was renamed in mid-command does not take our old limit for the owner's", async () => {
    const rig = await start("sungrow");
    const found = rig.device.snapshot();
    await rig.order("hold");
    rig.kill();
    pollSlowly(rig, "max_discharge");
    await rig.run({ inverter: { id: "shed" } });
    for (const mode of ["hold", "self_consumption"]) {
      await rig.orderEach({ shed: [mode] });
      await rig.cycleFor(3);
      expect(rig.status("shed")).toMatchObject({ state: "applied", standing: { mode } });
    }
    expect(rig.device.snapshot()).toEqual(found);
  });
});

describe.each(["goodwe", "sigenergy"])("a hold on %s, which stores no surplus,", (brand) => {
  async function heldInSun(safety) {
    const rig = await start(brand);
    await rig.order("hold", 0, safety);
    rig.house.loadW = -2000;
    await rig.cycleFor(6);
    expect(rig.status()).toMatchObject({ state: "applied", standing: { mode: "self_consumption" } });
    expect(rig.device.behaviour().mayDischarge).toBe(true);
    return rig;
  }

  it("is lifted while the sun covers the house, outlasts a cloud, and returns at dusk", async () => {
    const rig = await heldInSun(false);
    rig.house.loadW = 600;
    await rig.cycleFor(3);
    expect(rig.status().writesToday).toBe(1);
    await rig.cycleFor(3);
    expect(rig.status()).toMatchObject({ standing: { mode: "hold" }, writesToday: 2 });
  });

  it.each([{ loadW: 600 }, { carCharging: true }])("returns at once for safety, with %o", async (house) => {
    const rig = await heldInSun(true);
    Object.assign(rig.house, house);
    await rig.order("hold", 0, true);
    expect(rig.device.behaviour()).toMatchObject(HELD);
  });

  it("returns at once at a reserve that a setting has raised, although only the plan asks for it", async () => {
    const rig = await start(brand, { rules: () => ({ backupReservePercent: 50, gridChargeCeilingPercent: 100 }) });
    rig.house.loadW = -2000;
    await rig.order("hold");
    await rig.cycleFor(6);
    expect(rig.status().standing.mode).toBe("self_consumption");
    rig.house.loadW = 600;
    await rig.order("hold");
    expect(rig.device.behaviour()).toMatchObject(HELD);
  });

  it("stays beside an inverter that charges from the grid", async () => {
    const rig = await controlRig({ garage: brand, cellar: "huawei" }).run();
    rig.house.loadW = -1000;
    await rig.orderEach({ garage: ["hold"], cellar: ["grid_charge", 3000] });
    await rig.cycleFor(12);
    expect(rig.status().standing.mode).toBe("hold");
  });
});

it("a plain script, with no read-back and no guard, is run once for each change, renewed, and released", async () => {
  const rig = controlRig({ garage: "script" }, { inverter: { readback_entity: undefined } });
  rig.guards.refuses = true;
  rig.link.commands["input_text/list"] = () => Promise.reject(new LinkError("unknown_command", "Unknown command"));
  await rig.run();
  await rig.order("grid_charge", 3000);
  await rig.cycleFor(12);
  await rig.order("hold");
  expect(rig.status()).toMatchObject({ state: "applied", fault: null });
  await rig.stop();
  const charge = { inverter_id: "garage", mode: "grid_charge", power_w: 3000, duration_minutes: 15 };
  expect(rig.link.calls.map(({ data }) => data.variables)).toEqual([
    charge,
    charge,
    { ...charge, mode: "hold", power_w: 0 },
    { ...charge, mode: "self_consumption", power_w: 0, duration_minutes: 0 },
  ]);
});
