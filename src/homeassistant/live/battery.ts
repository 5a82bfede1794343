import type { Fault } from "../../core/fault.ts";
import type { Battery } from "../../core/house.ts";
import { MINUTE_MS } from "../../core/time.ts";
import { question } from "../detection/finding.ts";
import type { InverterSetup } from "../detection/inverters.ts";
import { missingEntity } from "../health/faults.ts";
import type { Link } from "../link.ts";
import { unitOf } from "../state-values.ts";
import { hasDoubtfulUnit, type Level, LONGEST_OUTAGE_MS } from "./level.ts";

export function batteryOf({ options, ...ratings }: InverterSetup, wearCostPerKwh: number): Battery | null {
  const [capacityWh, maxChargeW, maxDischargeW] = [
    ratings.capacityWh.value,
    ratings.maxChargeW.value,
    ratings.maxDischargeW.value,
  ];
  if (capacityWh === null || maxChargeW === null || maxDischargeW === null) return null;
  return {
    capacityWh,
    maxChargeW,
    maxDischargeW,
    minSocPercent: options.min_soc_percent,
    maxSocPercent: options.max_soc_percent,
    chargeEfficiency: options.charge_efficiency_percent / 100,
    dischargeEfficiency: options.discharge_efficiency_percent / 100,
    wearCostPerKwh,
  };
}

export function ratingsFault({ id, capacityWh, maxChargeW, maxDischargeW }: InverterSetup): Fault | null {
  const unknown = [capacityWh, maxChargeW, maxDischargeW].filter(({ value }) => value === null);
  if (unknown.length === 0) return null;
  const what = [capacityWh.value === null && "size", maxChargeW.value === null && "power"]
    .filter(Boolean)
    .join(" and ");
  return {
    cause: `Home Assistant does not give the ${what} of the battery "${id}".`,
    cure: `Set ${unknown.map(({ option }) => option).join(", ")} in the options, from the battery's data sheet. With several batteries, give each an entry with its id.`,
  };
}

/** Why there is no level to plan with. */
export function levelFault({ id, level: sensor }: InverterSetup, { status }: Level, link: Link): Fault | null {
  if (status === "live" || status === "held") return null;
  if (!link.connected()) return link.fault();
  if (sensor.value === null) {
    if (sensor.candidates.length > 0) return question(sensor, `the state of charge of the battery "${id}"`);
    return {
      cause: `No sensor was found for the state of charge of the battery "${id}".`,
      cure: `Choose it for the battery in the Energy dashboard, or set the option ${sensor.option}.`,
    };
  }
  const state = link.state(sensor.value);
  const reload = "Check the inverter's connection, and reload its integration in Home Assistant.";
  if (!state) return missingEntity(sensor.value, sensor);
  if (hasDoubtfulUnit(state)) {
    return {
      cause: `${sensor.value} is not in percent: it has ${unitOf(state) ? `the unit ${unitOf(state)}` : "no unit"}.`,
      cure: `Set the option ${sensor.option} to a sensor in %.`,
    };
  }
  if (status === "frozen")
    return { cause: `${sensor.value} stands still although the battery charges or discharges.`, cure: reload };
  return {
    cause: `${sensor.value} gives no state of charge, and none is known from the last ${LONGEST_OUTAGE_MS / MINUTE_MS} minutes.`,
    cure: reload,
  };
}
