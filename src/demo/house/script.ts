import * as z from "zod";
import { MODES, takesPower } from "../../core/modes.ts";
import { MINUTE_MS } from "../../core/time.ts";
import { type Action, entityTargets } from "../server/actions.ts";
import { checked, Refusal } from "../server/refusal.ts";
import { ENTITIES } from "./names.ts";
import type { Plant } from "./plant.ts";

const variables = z.object({
  inverter_id: z.string(),
  mode: z.enum(MODES),
  power_w: z.coerce.number().min(0).default(0),
  duration_minutes: z.coerce.number().min(0).default(0),
});

/** The script of `profile: script`, which can be called by its own name or through `script.turn_on`. */
export function scriptActions(plant: Plant, refresh: () => void): [string, Action][] {
  function run(given: unknown): void {
    const { inverter_id: inverterId, mode, power_w: powerW, duration_minutes: minutes } = checked(variables, given);
    const inverter = plant.inverters.find(({ id }) => id === inverterId);
    if (!inverter) throw new Refusal("home_assistant_error", `The simulated home has no inverter "${inverterId}".`);
    refresh();
    plant.command(inverter, { mode, powerW: takesPower(mode) ? powerW : 0 }, Math.round(minutes * MINUTE_MS));
    refresh();
  }

  function turnOn(data: Readonly<Record<string, unknown>>): void {
    try {
      if (entityTargets(data).includes(ENTITIES.script)) run(data.variables);
    } catch (error) {
      // Core does not wait for a script that is started this way, so its caller never hears of a failure.
      if (!(error instanceof Refusal)) throw error;
    }
  }

  return [
    [ENTITIES.script, { fields: Object.keys(variables.shape), responds: true, run }],
    ["script.turn_on", { fields: [], run: turnOn }],
  ];
}
