/** The integration that all simulated entities belong to. It is among Core's `components`, to say what this home is. */
export const SIMULATOR = "batcontrol_edge_simulator";

export const HOUSE_ENTRY_ID = "simulated_house";
export const FORECAST_ENTRY_ID = "simulated_solar_forecast";

export const ENTITIES = {
  price: "sensor.simulated_electricity_price",
  gridPower: "sensor.simulated_grid_power",
  gridImport: "sensor.simulated_grid_import",
  gridExport: "sensor.simulated_grid_export",
  solarPower: "sensor.simulated_solar_power",
  solarEnergy: "sensor.simulated_solar_energy",
  housePower: "sensor.simulated_house_power",
  carCharging: "binary_sensor.simulated_car_charging",
  carEnergy: "sensor.simulated_car_energy",
  script: "script.simulated_inverter",
} as const;

export function inverterEntities(inverterId: string) {
  const prefix = `sensor.simulated_${inverterId}`;
  return {
    level: `${prefix}_battery_level`,
    power: `${prefix}_battery_power`,
    charged: `${prefix}_battery_charged`,
    discharged: `${prefix}_battery_discharged`,
    mode: `${prefix}_mode`,
  };
}

/** "Simulated garage mode" */
export function nameOf(entityId: string): string {
  const words = entityId.slice(entityId.indexOf(".") + 1).replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}
