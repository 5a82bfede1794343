/** The thresholds that may be changed while running. Each is an option of the `planner` group. */
export const SETTINGS = [
  "min_price_difference_per_kwh",
  "wear_cost_per_kwh",
  "backup_reserve_percent",
  "grid_charge_ceiling_percent",
] as const;

export type Setting = (typeof SETTINGS)[number];
