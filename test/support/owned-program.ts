import { expect } from "vitest";
import { MINUTE_MS } from "../../src/core/time.ts";
import { addKey } from "./endpoint.ts";
import { CHEAP_NIGHT, startPlain } from "./plain-world.ts";

export const INVERTER_IDS = ["garage", "cellar"];
export const CHARGING = ["grid_charge", "grid_charge"];
export const RELEASED = ["self_consumption", "self_consumption"];

/** What the simulated inverters really do, whatever the program believes. */
export const modesOf = ({ home }) => INVERTER_IDS.map((id) => home.inverter(id).command.mode);
export const batteryWOf = ({ home }) => INVERTER_IDS.reduce((total, id) => total + home.inverter(id).powerW, 0);

/** `startPlain` with writes on. Its `ask` shows an administrator's key, and `tell` also lets the write take effect. */
export async function startOwned({ options = {}, ...setup } = {}) {
  const program = await startPlain({ ...setup, options: { mcp: { allow_writes: true }, ...options } });
  const key = addKey(program.app.database, "owner", "admin");
  const { ask } = program;
  return Object.assign(program, {
    key,
    ask: (name, args = {}) => ask(name, args, key),
    async tell(name, args = {}) {
      const envelope = await ask(name, args, key);
      await program.advance(2000);
      return envelope;
    },
    /** The rows of the health report that are at fault. */
    faults: async () => (await ask("get_health", {}, key)).data.sources.filter(({ state }) => state === "fault"),
  });
}

/** At 02:02 in the cheap night, with both batteries charging until 04:00. */
export async function startMidCharge(setup = {}) {
  const program = await startOwned({ level: 10, world: CHEAP_NIGHT, ...setup });
  await program.advance(2 * MINUTE_MS);
  expect(modesOf(program)).toEqual(CHARGING);
  return program;
}
