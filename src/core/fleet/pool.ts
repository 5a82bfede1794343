import { gridCeilingWh, socPercentAt, storedWhAt } from "../battery.ts";
import type { Battery, ChargeGoal, HouseRules, Unit } from "../house.ts";
import { MODES, type Mode } from "../modes.ts";
import { sumOf } from "../numbers.ts";
import { HOUR_MS } from "../time.ts";

const GOAL_POWER_STEP_W = 250;

/** Batteries that act as one. */
export interface Pool {
  battery: Battery;
  socPercent: number;
}

function meanByCapacity<Member extends Pick<Pool, "battery">>(
  members: readonly Member[],
  amountOf: (member: Member) => number,
): number {
  const capacityWh = sumOf(members, ({ battery }) => battery.capacityWh);
  return sumOf(members, (member) => amountOf(member) * (member.battery.capacityWh / capacityWh));
}

/** Sizes and powers add up; levels, efficiencies and wear are weighed by size. Needs at least one member. */
export function poolBattery(members: readonly Pool[]): Pool {
  const total = (key: keyof Battery) => sumOf(members, ({ battery }) => battery[key]);
  const mean = (key: keyof Battery) => meanByCapacity(members, ({ battery }) => battery[key]);
  return {
    socPercent: meanByCapacity(members, ({ socPercent }) => socPercent),
    battery: {
      capacityWh: total("capacityWh"),
      maxChargeW: total("maxChargeW"),
      maxDischargeW: total("maxDischargeW"),
      minSocPercent: mean("minSocPercent"),
      maxSocPercent: mean("maxSocPercent"),
      chargeEfficiency: mean("chargeEfficiency"),
      dischargeEfficiency: mean("dischargeEfficiency"),
      wearCostPerKwh: mean("wearCostPerKwh"),
    },
  };
}

/** What an inverter can do while others are forced, so that it neither feeds them nor takes from them. */
const BYSTANDER_MODE: Partial<Record<Mode, Mode>> = { grid_charge: "hold", export: "limit_charge" };

/** The modes in which every inverter can either take part or stand aside. */
export function poolModes(units: readonly Unit[]): Mode[] {
  return MODES.filter((mode) => {
    const fits = ({ modes }: Unit) => modes.includes(mode) || modes.includes(BYSTANDER_MODE[mode] ?? mode);
    return units.some(({ modes }) => modes.includes(mode)) && units.every(fits);
  });
}

/** Lowers the ceiling for grid charging by the room in batteries that the grid cannot charge. */
export function poolRules(units: readonly Unit[], rules: HouseRules): HouseRules {
  if (units.every(({ modes }) => modes.includes("grid_charge"))) return rules;
  const reachableWh = sumOf(units, ({ battery, socPercent, modes }) =>
    modes.includes("grid_charge") ? gridCeilingWh({ battery, rules }) : storedWhAt(battery, socPercent),
  );
  const reachablePercent = socPercentAt(poolBattery(units).battery, reachableWh);
  return { ...rules, gridChargeCeilingPercent: Math.min(rules.gridChargeCeilingPercent, reachablePercent) };
}

/**
 * The mean power at which the grid can charge the pool towards a goal. A battery that is full early adds none after
 * that, so the sum of all would start the charge too late.
 */
export function powerTowardsGoalW(units: readonly Unit[], rules: HouseRules, goal: ChargeGoal, nowMs: number): number {
  const pool = poolBattery(units);
  const takers = units
    .filter(({ modes }) => modes.includes("grid_charge"))
    .map(({ battery, socPercent }) => ({
      powerW: battery.maxChargeW,
      roomWh: (gridCeilingWh({ battery, rules }) - storedWhAt(battery, socPercent)) / battery.chargeEfficiency,
    }))
    .filter(({ powerW, roomWh }) => powerW > 0 && roomWh > 0)
    .sort((one, other) => one.roomWh / one.powerW - other.roomWh / other.powerW);
  const wantedWh = storedWhAt(pool.battery, goal.socPercent - pool.socPercent) / pool.battery.chargeEfficiency;
  const neededWh = Math.min(
    wantedWh,
    sumOf(takers, ({ roomWh }) => roomWh),
  );
  if (units.length === 1 || neededWh <= 0) return pool.battery.maxChargeW;
  const hoursWithFirstFull = (count: number) =>
    (neededWh - sumOf(takers.slice(0, count), ({ roomWh }) => roomWh)) /
    sumOf(takers.slice(count), ({ powerW }) => powerW);
  const neededHours = Math.max(...takers.map((_, count) => hoursWithFirstFull(count)));
  const hours = Math.min(neededHours, (goal.byMs - nowMs) / HOUR_MS);
  const meanW = sumOf(takers, ({ powerW, roomWh }) => Math.min(powerW, roomWh / hours));
  // In coarse steps, or every plan would have a new power to write.
  return Math.min(pool.battery.maxChargeW, Math.ceil(meanW / GOAL_POWER_STEP_W) * GOAL_POWER_STEP_W);
}
