import * as z from "zod";
import { CONTROL_STATES } from "../../core/control.ts";
import { motionOf } from "../../core/explain/activity.ts";
import { batteryPhrases } from "../../core/language/phrases/battery.ts";
import { MODES } from "../../core/modes.ts";
import { round } from "../../core/numbers.ts";
import { answer, defineRead, maySee, type Operation } from "../operation.ts";
import { energiesOf } from "./battery.ts";
import type { ToolContext } from "./context.ts";
import { choiceOf } from "./decision-views.ts";
import { overrideOutput, overrideView } from "./directive-views.ts";
import { choiceOutput, faultOutput, inverterIdInput, noInput, numberOrNull, textOrNull } from "./fields.ts";
import { faultFor, notReady, withDecision } from "./obstacles.ts";

export function listInverters(context: ToolContext): Operation {
  return defineRead({
    name: "list_inverters",
    title: "Inverters",
    description:
      "The inverters, each with the id that other tools take as inverter_id. Units: percent, Wh, W. Sign: battery power is positive when charging. Time: now. Does not know inverters that are neither detected nor in the options.",
    path: "inverters",
    page: "now",
    input: noInput,
    output: z.object({
      inverters: z.array(
        z.object({
          id: z.string(),
          name: z.string(),
          mode: z.enum(MODES).nullable(),
          soc_percent: numberOrNull,
          battery_power_w: numberOrNull,
          capacity_wh: numberOrNull,
        }),
      ),
    }),
    run: (_input, call) =>
      withDecision(context, call, ({ decision }) => {
        const visible = context.controller.readings().inverters.filter(({ id }) => maySee(call.caller, id));
        return answer(batteryPhrases(call.say).inverters(visible.map(({ id }) => id)), {
          inverters: visible.map(({ id, name, socPercent, powerW, battery }) => ({
            id,
            name,
            mode: decision.inverters.find((choice) => choice.id === id)?.command.mode ?? null,
            soc_percent: round(socPercent, 1),
            battery_power_w: round(powerW),
            capacity_wh: round(battery?.capacityWh ?? null),
          })),
        });
      }),
  });
}

const output = z.object({
  id: z.string(),
  name: z.string(),
  ...choiceOutput,
  applied: z.boolean(),
  soc_percent: numberOrNull,
  soc_live: z.boolean(),
  soc_updated_at: numberOrNull,
  battery_power_w: numberOrNull,
  stored_energy_wh: numberOrNull,
  usable_energy_wh: numberOrNull,
  free_capacity_wh: numberOrNull,
  capacity_wh: numberOrNull,
  min_soc_percent: numberOrNull,
  max_soc_percent: numberOrNull,
  max_charge_w: numberOrNull,
  max_discharge_w: numberOrNull,
  modes: z.array(z.enum(MODES)),
  override: overrideOutput.nullable(),
  control: z.object({
    state: z.enum(CONTROL_STATES),
    profile: textOrNull,
    following: z.boolean().nullable(),
    writes_today: z.number(),
    if_add_on_dies: textOrNull,
    fault: faultOutput,
  }),
  fault: faultOutput,
});

export function getInverter(context: ToolContext): Operation {
  const { controller, inverters } = context;
  return defineRead({
    name: "get_inverter",
    title: "One inverter",
    description:
      "One inverter's level, energy, limits, mode, override and state of control. inverter_id is required, even with one inverter. Units: percent, Wh, W. Sign: battery_power_w is measured and positive when charging; power_w is commanded and never negative. Time: now; epoch ms. Does not know a reading that is unavailable: that is null, never 0.",
    path: "inverter/{id}",
    page: "now",
    input: z.strictObject({ inverter_id: inverterIdInput }),
    output,
    run({ inverter_id: id }, call) {
      const reading = controller.readings().inverters.find((inverter) => inverter.id === id);
      const choice = controller.current()?.decision.inverters.find((inverter) => inverter.id === id);
      if (!reading || !choice) return notReady(context, call);
      const { battery, socPercent, powerW } = reading;
      const reservePercent = controller.rules().backupReservePercent;
      const energies = battery && socPercent !== null ? energiesOf(battery, socPercent, reservePercent) : null;
      const override = controller.directives.at(call.nowMs).overrides.find(({ inverterId }) => inverterId === id);
      const control = inverters.status(id);
      return answer(batteryPhrases(call.say).inverter(reading, motionOf(powerW)), {
        id,
        name: reading.name,
        ...choiceOf(choice),
        applied: control.state === "applied",
        soc_percent: round(socPercent, 1),
        soc_live: reading.socLive,
        soc_updated_at: reading.socUpdatedAtMs,
        battery_power_w: round(powerW),
        stored_energy_wh: energies?.stored_energy_wh ?? null,
        usable_energy_wh: energies?.usable_energy_wh ?? null,
        free_capacity_wh: energies?.free_capacity_wh ?? null,
        capacity_wh: round(battery?.capacityWh ?? null),
        min_soc_percent: battery?.minSocPercent ?? null,
        max_soc_percent: battery?.maxSocPercent ?? null,
        max_charge_w: round(battery?.maxChargeW ?? null),
        max_discharge_w: round(battery?.maxDischargeW ?? null),
        modes: [...inverters.modesOf(id)],
        override: override ? overrideView(override, call) : null,
        control: {
          state: control.state,
          profile: control.profile,
          following: control.following,
          writes_today: control.writesToday,
          if_add_on_dies: control.ifWeDie,
          fault: control.fault && faultFor(context, call, control.fault),
        },
        fault: reading.fault && faultFor(context, call, reading.fault),
      });
    },
  });
}
