import { group, numberOr, switchOr } from "./fields.ts";

export const control = group({
  enabled: switchOr(false),
  daily_write_budget: numberOr(48, 1, 1000),
});
