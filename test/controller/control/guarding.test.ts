import { describe, expect, it } from "vitest";
import { controlRig } from "../../support/inverters/rig.ts";

const GUARD = "automation.batcontrol_edge_guard_garage";
const HEARTBEAT = "sensor.batcontrol_edge_heartbeat";

describe("the heartbeat", () => {
  it("is posted every minute, and at once after a restart of Core", async () => {
    const rig = await controlRig({ garage: "script" }).run();
    await rig.cycleFor(10);
    expect(rig.guards.posts.filter((path) => path.endsWith(HEARTBEAT))).toHaveLength(11);
    await rig.restartCore(10);
    expect(rig.clock.nowMs() - Date.parse(rig.link.state(HEARTBEAT).state)).toBe(5000);
  });
});

describe("the guard", () => {
  it("is told what was found before the first write", async () => {
    const rig = await controlRig({ garage: "sungrow" }).run();
    await rig.order("hold");
    expect(rig.link.calls.map(({ action }) => action)).toEqual([
      "input_text.set_value",
      "homeassistant.save_persistent_states",
      "number.set_value",
    ]);
    expect(rig.note()).toBe("[null,null,null,4200,null]");
  });

  it("ends a command that cannot expire by being switched off, and is not switched on again for the owner", async () => {
    const rig = await controlRig({ garage: "sungrow" }).run();
    await rig.order("grid_charge", 3000);
    rig.link.setState(GUARD, "off");
    await rig.cycleFor(70);
    expect(rig.device.behaviour().forcedW).toBeNull();
    expect(rig.status().state).toBe("blocked");
    expect(rig.raised).toMatchObject([{ cure: `Switch ${GUARD} on.` }]);
    rig.link.setState(GUARD, "on");
    await rig.cycleFor(1);
    expect(rig.device.behaviour().forcedW).toBe(3000);
  });

  it("is installed again after it was deleted", async () => {
    const rig = await controlRig({ garage: "sungrow" }).run();
    rig.guards.automations.clear();
    rig.link.removeState(GUARD);
    await rig.order("hold");
    await rig.cycleFor(6);
    expect(rig.status().state).toBe("applied");
  });

  it("does not count while the heartbeat cannot be posted", async () => {
    const rig = await controlRig({ garage: "sungrow" }).run();
    await rig.order("hold");
    rig.link.onRest = undefined;
    await rig.cycleFor(4);
    expect(rig.device.behaviour().mayDischarge).toBe(true);
    expect(rig.status().fault.cause).toContain(HEARTBEAT);
  });

  it("is only a warning where it is missing for a script", async () => {
    const rig = controlRig({ garage: "script" });
    rig.guards.refuses = true;
    await rig.run();
    await rig.order("grid_charge", 3000);
    await rig.cycleFor(30);
    expect(rig.status()).toMatchObject({ state: "applied", fault: null });
    expect(rig.inverters.health()[1]).toMatchObject({ id: "guard:garage", state: "ok", fault: rig.raised[0] });
    expect(rig.raised).toMatchObject([{ cause: expect.stringContaining("Unauthorized") }]);
  });
});
