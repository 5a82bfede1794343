import { describe, expect, it } from "vitest";
import { MODES } from "../../../src/core/modes.ts";
import { PROFILES } from "../../../src/options/inverters.ts";
import { controlRig } from "../../support/inverters/rig.ts";

const POWER_W = { self_consumption: 0, hold: 0, grid_charge: 2540, limit_charge: 1230, export: 1870 };
/** The coarsest step of any integration. A power is only ever rounded down. */
const STEP_W = 100;
const LACKING = {
  deye: ["export"],
  goodwe: ["limit_charge"],
  sigenergy: ["limit_charge"],
  victron: ["grid_charge", "export"],
};

const start = (brand) => controlRig({ garage: brand }).run();

function expectNear(actualW, orderedW) {
  expect(actualW).toBeLessThanOrEqual(orderedW + 0.001);
  expect(actualW).toBeGreaterThan(orderedW - STEP_W);
}

function expectDoing({ forcedW, mayDischarge, chargeLimitW }, mode) {
  if (mode === "grid_charge") return expectNear(forcedW, POWER_W.grid_charge);
  if (mode === "export") return expectNear(-forcedW, POWER_W.export);
  expect({ forcedW, mayDischarge }).toEqual({ forcedW: null, mayDischarge: mode !== "hold" });
  return mode === "limit_charge"
    ? expectNear(chargeLimitW, POWER_W.limit_charge)
    : expect(chargeLimitW).toBeGreaterThan(3000);
}

describe.each(PROFILES)("the %s profile", (brand) => {
  const modes = MODES.filter((mode) => !LACKING[brand]?.includes(mode));
  const commands = modes.filter((mode) => mode !== "self_consumption");

  it("finds its entities, offers its modes and has its guard confirmed", async () => {
    const rig = await start(brand);
    expect(rig.inverters.modesOf("garage")).toEqual(modes);
    expect(rig.inverters.health().map(({ id, state }) => `${id} ${state}`)).toEqual([
      "control:garage ok",
      "guard:garage ok",
    ]);
    expect(rig.status().ifWeDie).toMatch(/guard/);
    expect(rig.writes()).toEqual([]);
  });

  it.each(modes)("ends in the same state in %s, whichever mode came before", async (second) => {
    const states = [];
    for (const first of modes) {
      const rig = await start(brand);
      const found = rig.device.snapshot();
      await rig.order(first, POWER_W[first]);
      await rig.order(second, POWER_W[second]);
      expect(rig.status(), first).toMatchObject({ state: "applied", standing: { mode: second } });
      expectDoing(rig.device.behaviour(), second);
      states.push(rig.device.snapshot());
      await rig.order("self_consumption");
      expect(rig.device.snapshot(), first).toEqual(found);
    }
    for (const state of states) expect(state).toEqual(states[0]);
  });

  // GivTCP itself starts every forced command at full power.
  it.skipIf(brand === "givenergy")("never forces more power than was ordered, even between two writes", async () => {
    const rig = await start(brand);
    const forcedW = [];
    rig.afterCall = () => forcedW.push(rig.device.behaviour().forcedW ?? 0);
    for (const mode of modes.flatMap((first) => modes.flatMap((second) => [first, second]))) {
      await rig.order(mode, POWER_W[mode], true);
    }
    expect(forcedW.length).toBeGreaterThan(modes.length);
    expect(Math.max(...forcedW)).toBeLessThanOrEqual(POWER_W.grid_charge + 0.001);
    expect(Math.min(...forcedW)).toBeGreaterThanOrEqual(-POWER_W.export - 0.001);
  });

  it.each(commands)(
    "keeps %s standing past its expiry, through a restart of Core, and undoes it on stop",
    async (mode) => {
      const rig = await start(brand);
      const found = rig.device.snapshot();
      await rig.order(mode, POWER_W[mode]);
      for (let cycle = 0; cycle < 25; cycle++) {
        if (cycle === 2) await rig.restartCore();
        await rig.cycleFor(3);
        expectDoing(rig.device.behaviour(), mode);
      }
      expect(rig.status()).toMatchObject({ state: "applied", following: true, writesToday: 1 });
      expect(rig.raised).toEqual([]);
      await rig.stop();
      expect(rig.device.snapshot()).toEqual(found);
      expect(rig.note()).toBe("none");
    },
  );

  it.each(commands)("is put right by the next start, wherever a kill cuts %s short", async (mode) => {
    for (let calls = 1, reached = true; reached; calls++) {
      const rig = await start(brand);
      const found = rig.device.snapshot();
      rig.afterCall = () => rig.link.calls.length === calls && rig.kill();
      await rig.order(mode, POWER_W[mode]);
      reached = rig.link.calls.length >= calls;
      rig.kill();
      rig.afterCall = () => {};
      await rig.run({ control: { enabled: false } });
      expect(rig.device.snapshot()).toEqual(found);
      expectDoing(rig.device.behaviour(), "self_consumption");
    }
  });

  it.runIf(brand !== "script").each(commands)("without a guard, sends %s only if it ends by itself", async (mode) => {
    const rig = controlRig({ garage: brand });
    rig.guards.refuses = true;
    await rig.run();
    await rig.order(mode, POWER_W[mode]);
    const expires = { huawei: ["grid_charge", "export"], solax: ["hold", "grid_charge", "export"] }[brand]?.includes(
      mode,
    );
    expect(rig.status().state).toBe(expires ? "applied" : "blocked");
    rig.kill();
    await rig.clock.advance(15 * 60_000);
    expectDoing(rig.device.behaviour(), "self_consumption");
  });
});
