import { entityList, group } from "./fields.ts";

export const solar = group({
  forecast_entities: entityList(),
  power_entities: entityList(),
});
