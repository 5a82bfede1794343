import { group, numberOr, optionalChoice, optionalEntity, optionalNumber } from "./fields.ts";

export const consumption = group({
  entity: optionalEntity(),
  default_daily_wh: numberOr(10_000, 100, 1_000_000),
});

export const grid = group({
  power_entity: optionalEntity(),
  power_positive: optionalChoice(["import", "export"]),
  import_limit_w: optionalNumber(100, 1_000_000),
  feed_in_limit_w: optionalNumber(0, 1_000_000),
});

export const car = group({
  charging_entity: optionalEntity(),
  meter_entity: optionalEntity(),
});
