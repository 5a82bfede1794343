import * as z from "zod";
import { CONTROL_STATES } from "../../core/control.ts";
import type { Fault } from "../../core/fault.ts";
import { batteryPhrases } from "../../core/language/phrases/battery.ts";
import { MODES } from "../../core/modes.ts";
import { round } from "../../core/numbers.ts";
import { loadProfile } from "../../homeassistant/inverters/profile-files.ts";
import type { ProfileName } from "../../options/inverters.ts";
import { answer, defineRead, maySee, type Operation } from "../operation.ts";
import { faultOutput, noInput, numberOrNull } from "../tools/fields.ts";
import { faultFor, withDecision } from "../tools/obstacles.ts";
import type { PanelContext } from "./context.ts";

const profileOutput = z.object({
  name: z.string(),
  tested_on_hardware: z.boolean(),
  if_add_on_dies: z.string(),
  notes: z.array(z.string()),
  fixed_power_modes: z.array(z.enum(MODES)).describe("In these the battery holds a power, whatever the house does."),
});

export const inverterDetailsOutput = z.object({
  inverters: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      soc_percent: numberOrNull,
      battery_power_w: numberOrNull,
      modes: z.array(z.enum(MODES)).describe("Those that an override may ask for."),
      control_state: z.enum(CONTROL_STATES),
      fault: faultOutput,
      profile: profileOutput.nullable(),
    }),
  ),
});

export function listInverterDetails(context: PanelContext): Operation {
  const { controller, inverters, home, options } = context;
  const profiles = new Map<ProfileName, z.output<typeof profileOutput>>();

  function profileOf(inverterId: string) {
    const profileName = home.detected().inverters.find(({ id }) => id === inverterId)?.profile.value;
    if (!profileName) return null;
    if (!profiles.has(profileName)) {
      const { name, tested_on_hardware, if_we_die, notes, modes } = loadProfile(profileName);
      const fixed = MODES.filter((mode) => mode !== "self_consumption" && modes[mode]?.fixed_power);
      profiles.set(profileName, {
        name,
        tested_on_hardware,
        if_add_on_dies: if_we_die,
        notes,
        fixed_power_modes: fixed,
      });
    }
    return profiles.get(profileName) ?? null;
  }

  return defineRead({
    name: "list_inverter_details",
    title: "Inverters and their profiles",
    description: "Each inverter's level, modes and state of control, and what its profile is known to do.",
    path: "inverters/details",
    page: "control",
    audience: "panel",
    input: noInput,
    output: inverterDetailsOutput,
    run: (_input, call) =>
      withDecision(context, call, () => {
        const visible = controller.readings().inverters.filter(({ id }) => maySee(call.caller, id));
        const told = (fault: Fault | null) => fault && faultFor(context, call, fault);
        return answer(batteryPhrases(call.say).inverters(visible.map(({ id }) => id)), {
          inverters: visible.map(({ id, name, socPercent, powerW, fault }) => ({
            id,
            name,
            soc_percent: round(socPercent, 1),
            battery_power_w: round(powerW),
            modes: inverters.modesOf(id).filter((mode) => mode !== "export" || options.planner.allow_export),
            control_state: inverters.status(id).state,
            fault: told(fault ?? inverters.status(id).fault),
            profile: profileOf(id),
          })),
        });
      }),
  });
}
