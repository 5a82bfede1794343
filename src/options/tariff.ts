import { group, optionalEntity } from "./fields.ts";

export const tariff = group({
  price_entity: optionalEntity(),
});
