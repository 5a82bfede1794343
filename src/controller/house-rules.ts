import type { HouseRules } from "../core/house.ts";
import type { Options } from "../options/schema.ts";
import { effectiveSetting, type Standing } from "./directives.ts";

export function houseRulesOf({ planner, grid }: Options, standing: Standing): HouseRules {
  return {
    allowExport: planner.allow_export,
    feedInLimitW: grid.feed_in_limit_w ?? null,
    importLimitW: grid.import_limit_w ?? null,
    backupReservePercent: effectiveSetting("backup_reserve_percent", planner, standing),
    gridChargeCeilingPercent: effectiveSetting("grid_charge_ceiling_percent", planner, standing),
    minPriceDifferencePerKwh: effectiveSetting("min_price_difference_per_kwh", planner, standing),
    peakShaving: planner.peak_shaving,
    notFullBeforeMinute: planner.not_full_before ?? null,
  };
}
