import * as z from "zod";
import { besides, crossCharge } from "../../core/fleet/cross-charging.ts";
import type { HouseRequest } from "../../core/fleet/plan-house.ts";
import { poolBattery } from "../../core/fleet/pool.ts";
import type { ChargeGoal, Override, Unit } from "../../core/house.ts";
import { type Command, MODES, type Mode, SELF_CONSUMPTION, takesPower } from "../../core/modes.ts";
import { round } from "../../core/numbers.ts";
import { DAY_MS, HORIZON_MS, HOUR_MS, MINUTE_MS } from "../../core/time.ts";
import { type Call, type Refusal, refuse } from "../operation.ts";
import { readTime, timeInput } from "../times.ts";
import { inverterIdInput } from "./fields.ts";

/** Anything smaller was meant as kilowatts. */
const LEAST_POWER_W = 50;

export const overrideInput = {
  inverter_id: inverterIdInput,
  mode: z.enum(MODES),
  power_w: z
    .int()
    .min(0)
    .max(500_000)
    .optional()
    .describe("Watts, not kW. grid_charge and export default to full power."),
  duration_minutes: z
    .int()
    .min(1)
    .max(DAY_MS / MINUTE_MS),
};

export const goalInput = {
  soc_percent: z.number().min(1).max(100).describe("Of all batteries together."),
  by: timeInput("Deadline"),
};

function commandFor({ battery }: Unit, mode: Mode, powerW: number | undefined): Command | Refusal {
  if (!takesPower(mode)) {
    return powerW ? refuse("validation.input", `${mode} takes no power. Leave power_w out.`) : { mode, powerW: 0 };
  }
  if (mode === "limit_charge" && powerW === undefined) {
    return refuse("validation.input", "limit_charge needs power_w: the most sun to store, in watts. 0 stores none.");
  }
  const mostW = Math.floor(mode === "export" ? battery.maxDischargeW : battery.maxChargeW);
  const wantedW = powerW ?? mostW;
  if (wantedW > mostW) {
    return refuse("validation.input", `power_w is above this inverter's limit. Give at most ${mostW} W.`);
  }
  if (wantedW < LEAST_POWER_W && !(mode === "limit_charge" && wantedW === 0)) {
    return refuse(
      "validation.input",
      `power_w is in watts, and must be at least ${LEAST_POWER_W}. For 3 kW, give 3000.`,
    );
  }
  return { mode, powerW: wantedW };
}

/** An override as asked for, checked against the house of the present plan. */
export function readOverride(
  input: z.output<z.ZodObject<typeof overrideInput>>,
  { units, rules, overrides }: HouseRequest,
  { nowMs }: Call,
): Override | Refusal {
  const { inverter_id: inverterId, mode } = input;
  const unit = units.find(({ id }) => id === inverterId);
  if (!unit) return refuse("conflict.state", "This inverter is not in the plan yet. Retry in a few seconds.");
  if (!unit.modes.includes(mode)) {
    return refuse("validation.input", `This inverter has no mode ${mode}. Choose from: ${unit.modes.join(", ")}.`);
  }
  if (mode === "export" && !rules.allowExport) {
    return refuse("conflict.state", "Selling from the battery is not allowed. The owner can set planner.allow_export.");
  }
  const command = commandFor(unit, mode, input.power_w);
  if ("kind" in command) return command;
  if (overrides.some((other) => other.inverterId !== inverterId && crossCharge(other.command, command))) {
    return refuse(
      "conflict.state",
      "With an override that stands, one battery would charge another. Clear that one first.",
    );
  }
  const others = units.filter((other) => other !== unit);
  if (others.some(({ modes }) => crossCharge(besides([command], SELF_CONSUMPTION, modes), command))) {
    return refuse(
      "conflict.state",
      "Another inverter has no mode in which to stand aside, so one battery would charge another. Choose hold or self_consumption.",
    );
  }
  return { inverterId, command, untilMs: nowMs + input.duration_minutes * MINUTE_MS };
}

/** A charge goal as asked for, checked against the house of the present plan. */
export function readGoal(
  input: z.output<z.ZodObject<typeof goalInput>>,
  { units, forecast }: HouseRequest,
  call: Call,
): ChargeGoal | Refusal {
  const byMs = readTime("by", input.by, "future", call);
  if (typeof byMs !== "number") return byMs;
  if (byMs <= call.nowMs || byMs > (forecast.slots.at(-1)?.endMs ?? call.nowMs)) {
    return refuse(
      "validation.input",
      `by must lie in the future, and within the ${HORIZON_MS / HOUR_MS} hours of the plan.`,
    );
  }
  const { minSocPercent, maxSocPercent } = poolBattery(units).battery;
  const [lowest, highest] = [round(minSocPercent, 1), round(maxSocPercent, 1)];
  if (input.soc_percent < lowest || input.soc_percent > highest) {
    return refuse("validation.input", `soc_percent must be within the battery's limits, from ${lowest} to ${highest}.`);
  }
  return { socPercent: input.soc_percent, byMs };
}
