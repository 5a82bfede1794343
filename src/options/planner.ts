import * as z from "zod";
import { group, numberOr, numeric, optionalClockTime, switchOr } from "./fields.ts";

export const planner = group({
  slot_minutes: numeric(z.literal([15, 30, 60]).default(15)),
  wear_cost_per_kwh: numberOr(0.02, 0, 1000),
  min_price_difference_per_kwh: numberOr(0, 0, 1000),
  backup_reserve_percent: numberOr(0, 0, 100),
  grid_charge_ceiling_percent: numberOr(100, 0, 100),
  allow_export: switchOr(false),
  peak_shaving: switchOr(true),
  not_full_before: optionalClockTime(),
});
