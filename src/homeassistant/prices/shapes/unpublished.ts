import { isMapping } from "../../../core/plain-data.ts";
import { type Fields, listIn } from "../../sources/payload.ts";
import type { PriceShape } from "./quotes.ts";

const LIST_NAME = /^(?:(?:raw_|prices_)?(?:today|tomorrow)|prices|data|rates|forecasts?)$/;

/** Frank Energie puts a note in the place of prices. */
function isPlaceholder(item: unknown): boolean {
  return item === null || (isMapping(item) && ("message" in item || "error" in item));
}

/** An Octopus entity has no list at all until its first event. */
function awaitsRates({ event_types: types, rates }: Fields): boolean {
  const [type] = listIn(types) ?? [];
  return rates === undefined && typeof type === "string" && type.endsWith("_day_rates");
}

/** The attribute for the prices is there, with none in it. */
export const unpublished: PriceShape = {
  name: "no prices published",
  read({ fields }) {
    if (awaitsRates(fields)) return { rows: [] };
    const lists = Object.entries(fields).filter(([name]) => LIST_NAME.test(name));
    const empty = lists.every(([, value]) => value === null || listIn(value)?.every(isPlaceholder));
    return lists.length > 0 && empty ? { rows: [] } : null;
  },
};
