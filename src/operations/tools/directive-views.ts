import * as z from "zod";
import type { Standing } from "../../controller/directives.ts";
import { MODES } from "../../core/modes.ts";
import type { Call } from "../operation.ts";
import { stamp } from "../times.ts";

export const overrideOutput = z.object({
  inverter_id: z.string(),
  mode: z.enum(MODES),
  power_w: z.number(),
  until: z.number(),
  until_local: z.string(),
  set_by: z.string(),
});

export function overrideView(override: Standing["overrides"][number], call: Call): z.output<typeof overrideOutput> {
  const { inverterId, command, untilMs, setBy } = override;
  return {
    inverter_id: inverterId,
    mode: command.mode,
    power_w: command.powerW,
    until: untilMs,
    until_local: stamp(untilMs, call),
    set_by: setBy,
  };
}

export const goalOutput = z
  .object({ soc_percent: z.number(), by: z.number(), by_local: z.string(), set_by: z.string() })
  .nullable();

export function goalView(goal: Standing["goal"], call: Call): z.output<typeof goalOutput> {
  return goal && { soc_percent: goal.socPercent, by: goal.byMs, by_local: stamp(goal.byMs, call), set_by: goal.setBy };
}

export const pauseOutput = z.object({ until: z.number(), until_local: z.string(), set_by: z.string() }).nullable();

export function pauseView(pause: Standing["pause"], call: Call): z.output<typeof pauseOutput> {
  return pause && { until: pause.untilMs, until_local: stamp(pause.untilMs, call), set_by: pause.setBy };
}
