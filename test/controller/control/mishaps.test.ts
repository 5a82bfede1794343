import fc from "fast-check";
import { expect, it } from "vitest";
import { MODES, takesPower } from "../../../src/core/modes.ts";
import { LinkError } from "../../../src/homeassistant/link.ts";
import { PROFILES } from "../../../src/options/inverters.ts";
import { controlRig } from "../../support/inverters/rig.ts";

/** Each strikes just after a call, and `after` says which. */
const MISHAPS = {
  none: () => {},
  kill: (rig) => rig.kill(),
  disconnect: (rig) => rig.link.setConnected(false),
  fullDisk: (rig) => rig.fillDisk(),
  lostReply() {
    throw new LinkError("timeout", "No answer in time");
  },
};

const episode = fc.record({
  mode: fc.constantFrom(...MODES),
  powerW: fc.integer({ min: 0, max: 3400 }),
  safety: fc.boolean(),
  carCharging: fc.boolean(),
  mishap: fc.constantFrom(...Object.keys(MISHAPS)),
  after: fc.nat(7),
  minutes: fc.constantFrom(0, 1, 12),
});

async function live(rig, { mode, powerW, safety, carCharging, mishap, after, minutes }) {
  rig.house.carCharging = carCharging;
  let calls = 0;
  rig.afterCall = () => calls++ === after && MISHAPS[mishap](rig);
  await rig.order(mode, takesPower(mode) ? powerW : 0, safety);
  await rig.cycleFor(minutes);
  rig.afterCall = () => {};
  rig.fillDisk(false);
  if (!rig.link.connected()) await rig.restartCore();
  if (mishap === "kill" && calls > after) await rig.run();
}

it("leaves any inverter as found, and suspects no takeover, after any run of orders and mishaps", async () => {
  const check = async (brand, episodes) => {
    const rig = await controlRig({ garage: brand }).run();
    const found = { entities: rig.device.snapshot(), behaviour: rig.device.behaviour() };
    for (const next of episodes) await live(rig, next);
    await rig.order("hold");
    await rig.cycleFor(9);
    expect(rig.device.behaviour()).toMatchObject({ forcedW: null, mayDischarge: false });
    await rig.order("self_consumption");
    await rig.cycleFor(3);
    expect(rig.status().state).toBe("applied");
    expect({ entities: rig.device.snapshot(), behaviour: rig.device.behaviour() }).toEqual(found);
    expect(rig.note()).not.toMatch(/^\[/);
  };
  const episodes = fc.array(episode, { minLength: 2, maxLength: 8 });
  await fc.assert(fc.asyncProperty(fc.constantFrom(...PROFILES), episodes, check), { seed: 11, numRuns: 60 });
});
