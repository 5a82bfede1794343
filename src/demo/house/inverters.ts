import { type Site, step, storedWhAt } from "../../core/battery.ts";
import { type Battery, DEFAULT_RULES } from "../../core/house.ts";
import { type Command, SELF_CONSUMPTION } from "../../core/modes.ts";
import { sumOf } from "../../core/numbers.ts";

export interface Inverter extends Site {
  id: string;
  storedWh: number;
  command: Command;
  /** Until it returns to `self_consumption` by itself. */
  remainingMs: number;
}

export interface InverterFlow {
  inverter: Inverter;
  /** AC energy. Positive is charging. */
  batteryWh: number;
  storedAfterWh: number;
}

const CELLS = {
  minSocPercent: 10,
  maxSocPercent: 100,
  chargeEfficiency: 0.95,
  dischargeEfficiency: 0.95,
  wearCostPerKwh: 0,
};

export const BATTERIES: Readonly<Record<string, Battery>> = {
  garage: { ...CELLS, capacityWh: 10_000, maxChargeW: 4000, maxDischargeW: 4000 },
  cellar: { ...CELLS, capacityWh: 5000, maxChargeW: 2500, maxDischargeW: 2500 },
};

const SETTLING_ROUNDS = 3;

export function createInverter(id: string, battery: Battery): Inverter {
  const storedWh = storedWhAt(battery, 50);
  return { id, battery, rules: DEFAULT_RULES, storedWh, command: SELF_CONSUMPTION, remainingMs: Infinity };
}

function respond(inverter: Inverter, surplusWh: number, durationMs: number): InverterFlow {
  const conditions = { durationMs, surplusWh, importPrice: 0, exportPrice: 0 };
  const { batteryWh, storedWh } = step(inverter, conditions, inverter.storedWh, inverter.command);
  return { inverter, batteryWh, storedAfterWh: storedWh };
}

/**
 * Where inverters on one meter come to rest. Each sees the others as load or sun: one left in `self_consumption`
 * empties itself into one that charges from the grid, as real ones do.
 */
export function settle(inverters: readonly Inverter[], surplusWh: number, durationMs: number): InverterFlow[] {
  const capacityWh = sumOf(inverters, ({ battery }) => battery.capacityWh);
  const flows = inverters.map((one) => respond(one, (surplusWh * one.battery.capacityWh) / capacityWh, durationMs));
  for (let round = 0; round < SETTLING_ROUNDS; round++) {
    for (const [index, own] of flows.entries()) {
      const othersWh = sumOf(flows, (flow) => flow.batteryWh) - own.batteryWh;
      flows[index] = respond(own.inverter, surplusWh - othersWh, durationMs);
    }
  }
  return flows;
}
