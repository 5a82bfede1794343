import { type Conditions, socPercentAt, step, storedWhAt } from "../battery.ts";
import { billFor } from "../bill.ts";
import type { Forecast } from "../forecast/types.ts";
import { conditionsIn, forecastFrom, withSurplus } from "../forecast-views.ts";
import type { ChargeGoal, HouseRules, Override, Unit } from "../house.ts";
import { type Command, isForcedMode, type Mode, SELF_CONSUMPTION } from "../modes.ts";
import { sumOf } from "../numbers.ts";
import { makePlan } from "../planner/plan.ts";
import type { Plan, PlanSlot } from "../planner/types.ts";
import { besides } from "./cross-charging.ts";
import { poolBattery, poolModes, poolRules, powerTowardsGoalW } from "./pool.ts";
import { splitCommand } from "./split.ts";

export interface HouseRequest {
  nowMs: number;
  forecast: Forecast;
  rules: HouseRules;
  /** At least one. */
  units: readonly Unit[];
  overrides: readonly Override[];
  goal: ChargeGoal | null;
  /** The pool's command that stands. */
  previous: Command;
  excessCommands?: number;
  modesNow?: readonly Mode[];
}

/** With every inverter overridden, what stored energy is worth is known only from the plan that follows. */
export type PhaseSlot = Omit<PlanSlot, "storedValuePerKwh"> & { storedValuePerKwh: number | null };

/** A stretch of the plan in which the same inverters are overridden. */
export interface Phase {
  slots: PhaseSlot[];
  alternatives: Plan["alternatives"];
  /** The house as the phase leaves it. */
  next: HouseRequest;
}

export function overrideOf(unit: Unit, { overrides, nowMs }: HouseRequest): Override | undefined {
  return overrides.find(({ inverterId, untilMs }) => inverterId === unit.id && untilMs > nowMs);
}

function freeUnits(request: HouseRequest): Unit[] {
  return request.units.filter((unit) => !overrideOf(unit, request));
}

export function planPool(
  { nowMs, forecast, rules, goal, previous, excessCommands = 0, modesNow }: HouseRequest,
  units: readonly Unit[],
): Plan {
  const { battery, socPercent } = poolBattery(units);
  const pending = goal && goal.byMs > nowMs ? goal : null;
  return makePlan({
    nowMs,
    forecast,
    previous,
    excessCommands,
    battery: pending ? { ...battery, maxChargeW: powerTowardsGoalW(units, rules, pending, nowMs) } : battery,
    socPercent,
    rules: poolRules(units, rules),
    modes: poolModes(units),
    ...(modesNow && { modesNow }),
    ...(pending && { goal: pending }),
  });
}

function capacityWhOf(units: readonly Unit[]): number {
  return sumOf(units, ({ battery }) => battery.capacityWh);
}

/** What the overridden inverters leave of the surplus. The pool may not serve their forced power, so it does not see it. */
function poolForecast(request: HouseRequest, untilMs: number): Forecast {
  const { forecast, units } = request;
  const part = capacityWhOf(freeUnits(request)) / capacityWhOf(units);
  const modes = units.map((unit) => overrideOf(unit, request)?.command.mode);
  const leastWh = modes.includes("grid_charge") ? 0 : -Infinity;
  const mostWh = modes.includes("export") ? 0 : Infinity;
  return withSurplus(forecast, (surplusWh, index) => {
    const overridden = (forecast.slots[index]?.startMs ?? Infinity) < untilMs;
    return part * (overridden ? Math.min(mostWh, Math.max(leastWh, surplusWh)) : surplusWh);
  });
}

/** Steps the inverters in turn, the forced ones first, each against what the others have left at the meter. */
function stepUnits(request: HouseRequest, poolCommand: Command, conditions: Conditions) {
  const { rules, units } = request;
  const split = splitCommand(poolCommand, freeUnits(request), { rules, previous: [] });
  const members = units.map((unit) => {
    const given = overrideOf(unit, request) ?? split.find(({ id }) => id === unit.id);
    return { unit, command: given?.command ?? SELF_CONSUMPTION };
  });
  const forcedFirst = ({ command }: { command: Command }) => Number(!isForcedMode(command.mode));
  let batteryWh = 0;
  for (const member of members.toSorted((one, other) => forcedFirst(one) - forcedFirst(other))) {
    const { battery, socPercent } = member.unit;
    const left = { ...conditions, surplusWh: conditions.surplusWh - batteryWh };
    const result = step({ battery, rules }, left, storedWhAt(battery, socPercent), member.command);
    member.unit = { ...member.unit, socPercent: socPercentAt(battery, result.storedWh) };
    batteryWh += result.batteryWh;
  }
  return { units: members.map(({ unit }) => unit), batteryWh };
}

/** Plans from the request's time until `untilMs`, before which no override may end. */
export function planPhase(request: HouseRequest, untilMs: number): Phase {
  const { nowMs, forecast, rules } = request;
  const free = freeUnits(request);
  const forced = request.units.flatMap((unit) => overrideOf(unit, request)?.command ?? []);
  const pool = free.length > 0 ? planPool({ ...request, forecast: poolForecast(request, untilMs) }, free) : null;
  const permitted = (wanted: Command) => besides(forced, wanted, poolModes(free));
  const slots: PhaseSlot[] = [];
  let { units, previous } = request;
  for (const [index, slot] of forecast.slots.filter(({ startMs }) => startMs < untilMs).entries()) {
    const planned = pool?.slots[index];
    const command = planned ? permitted(planned.command) : (forced[0] ?? SELF_CONSUMPTION);
    const conditions = conditionsIn(slot, nowMs, untilMs);
    const before = poolBattery(units);
    const stepped = stepUnits({ ...request, units }, command, conditions);
    slots.push({
      ...billFor({ battery: before.battery, rules }, conditions, stepped.batteryWh),
      startMs: Math.max(slot.startMs, nowMs),
      endMs: Math.min(slot.endMs, untilMs),
      command,
      socStartPercent: before.socPercent,
      socEndPercent: poolBattery(stepped.units).socPercent,
      batteryWh: stepped.batteryWh,
      storedValuePerKwh: planned?.storedValuePerKwh ?? null,
      limit: planned?.limit ?? null,
      forGoal: planned?.forGoal ?? false,
    });
    units = stepped.units;
    previous = planned ? command : SELF_CONSUMPTION;
  }
  const { modesNow: _, ...lasting } = request;
  return {
    slots,
    alternatives: pool?.alternatives.filter(({ command }) => permitted(command) === command) ?? [],
    next: { ...lasting, nowMs: untilMs, forecast: forecastFrom(forecast, untilMs), units, previous },
  };
}
