import { socPercentAt } from "../../core/battery.ts";
import { round } from "../../core/numbers.ts";
import { toWatts } from "../../core/time.ts";
import type { Attributes } from "../server/states.ts";
import { createStatistic, type Statistic } from "../server/statistics.ts";
import type { Inverter } from "./inverters.ts";
import { ENTITIES, inverterEntities } from "./names.ts";
import type { Stretch } from "./plant.ts";

export interface Sensor {
  entityId: string;
  /** Where it belongs to one inverter. */
  inverterId?: string;
  statistic?: Statistic;
  record?(stretch: Stretch): void;
  state(present: Stretch): string;
  attributes(): Attributes;
}

type Measure = (stretch: Stretch) => number;

function meter(entityId: string, energyWh: Measure): Sensor {
  const statistic = createStatistic("sum", "kWh", "energy");
  return {
    entityId,
    statistic,
    record: (stretch) => statistic.add(stretch, Math.max(0, energyWh(stretch)) / 1000),
    state: () => statistic.total().toFixed(3),
    attributes: () => ({ state_class: "total_increasing", unit_of_measurement: "kWh", device_class: "energy" }),
  };
}

function gauge(entityId: string, statistic: Statistic, decimals: number, measure: Measure, more: () => Attributes) {
  return {
    entityId,
    statistic,
    record: (stretch: Stretch) => statistic.add(stretch, measure(stretch)),
    state: (present: Stretch) => String(round(measure(present), decimals)),
    attributes: () => ({ state_class: "measurement", unit_of_measurement: statistic.unit, ...more() }),
  };
}

function power(entityId: string, energyWh: Measure): Sensor {
  const powerW: Measure = (stretch) => toWatts(energyWh(stretch), stretch.durationMs);
  return gauge(entityId, createStatistic("mean", "W", "power"), 0, powerW, () => ({ device_class: "power" }));
}

export function priceSensor(currency: string, curve: () => unknown): Sensor {
  const statistic = createStatistic("mean", `${currency}/kWh`, null);
  const price: Measure = (stretch) => stretch.importPrice;
  return gauge(ENTITIES.price, statistic, 5, price, () => ({ data: curve() }));
}

export function houseSensors(): Sensor[] {
  return [
    power(ENTITIES.gridPower, ({ gridWh }) => gridWh),
    meter(ENTITIES.gridImport, ({ gridWh }) => gridWh),
    meter(ENTITIES.gridExport, ({ gridWh }) => -gridWh),
    power(ENTITIES.solarPower, ({ solarWh }) => solarWh),
    meter(ENTITIES.solarEnergy, ({ solarWh }) => solarWh),
    power(ENTITIES.housePower, ({ loadWh, carWh }) => loadWh + carWh),
    meter(ENTITIES.carEnergy, ({ carWh }) => carWh),
    {
      entityId: ENTITIES.carCharging,
      state: ({ carWh }) => (carWh > 0 ? "on" : "off"),
      attributes: () => ({ device_class: "battery_charging" }),
    },
  ];
}

export function inverterSensors(inverter: Inverter): Sensor[] {
  const entities = inverterEntities(inverter.id);
  const flowIn = ({ flows }: Stretch) => flows.find((flow) => flow.inverter === inverter);
  const chargedWh: Measure = (stretch) => flowIn(stretch)?.batteryWh ?? 0;
  const dischargedWh: Measure = (stretch) => -chargedWh(stretch);
  const meanPercent: Measure = (stretch) =>
    socPercentAt(inverter.battery, (inverter.storedWh + (flowIn(stretch)?.storedAfterWh ?? inverter.storedWh)) / 2);
  const sensors: Sensor[] = [
    gauge(entities.level, createStatistic("mean", "%", "unitless"), 1, meanPercent, () => ({
      device_class: "battery",
    })),
    // Positive is discharging, as the Energy dashboard wants it.
    power(entities.power, dischargedWh),
    meter(entities.charged, chargedWh),
    meter(entities.discharged, dischargedWh),
    {
      entityId: entities.mode,
      state: () => inverter.command.mode,
      attributes: () => ({ power_w: inverter.command.powerW }),
    },
  ];
  return sensors.map((sensor) => ({ ...sensor, inverterId: inverter.id }));
}
