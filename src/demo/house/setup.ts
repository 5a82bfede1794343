import type { Inverter } from "./inverters.ts";
import { ENTITIES, FORECAST_ENTRY_ID, inverterEntities } from "./names.ts";

/** The Energy dashboard, as `energy/get_prefs` gives it. */
export function energyPreferences(inverters: readonly Inverter[], exportPrice: number) {
  const grid = {
    type: "grid",
    stat_energy_from: ENTITIES.gridImport,
    stat_energy_to: ENTITIES.gridExport,
    stat_rate: ENTITIES.gridPower,
    stat_cost: null,
    stat_compensation: null,
    entity_energy_price: ENTITIES.price,
    number_energy_price: null,
    entity_energy_price_export: null,
    number_energy_price_export: exportPrice,
  };
  const roof = {
    type: "solar",
    stat_energy_from: ENTITIES.solarEnergy,
    stat_rate: ENTITIES.solarPower,
    config_entry_solar_forecast: [FORECAST_ENTRY_ID],
  };
  const batteries = inverters.map(({ id }) => {
    const { charged, discharged, power, level } = inverterEntities(id);
    return {
      type: "battery",
      name: `Simulated ${id} battery`,
      stat_energy_from: discharged,
      stat_energy_to: charged,
      stat_rate: power,
      stat_soc: level,
    };
  });
  return {
    energy_sources: [grid, roof, ...batteries],
    device_consumption: [{ stat_consumption: ENTITIES.carEnergy, name: "Simulated car" }],
    device_consumption_gas: [],
    device_consumption_water: [],
  };
}

/** The add-on's options for this home. Prices, sun and meters are left to detection. */
export function demoOptions(inverters: readonly Inverter[]) {
  return {
    inverters: inverters.map(({ id, battery }) => ({
      id,
      soc_entity: inverterEntities(id).level,
      power_entity: inverterEntities(id).power,
      power_positive: "discharging",
      capacity_wh: battery.capacityWh,
      max_charge_w: battery.maxChargeW,
      max_discharge_w: battery.maxDischargeW,
      profile: "script",
      script: ENTITIES.script,
      readback_entity: inverterEntities(id).mode,
    })),
    car: { charging_entity: ENTITIES.carCharging, meter_entity: ENTITIES.carEnergy },
    control: { enabled: true },
    mcp: { enabled: true },
  };
}
