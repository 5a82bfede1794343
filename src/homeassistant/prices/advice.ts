import { round } from "../../core/numbers.ts";
import type { Fault } from "../../core/readings.ts";
import { integrationOf } from "../sources/survey.ts";
import type { Direction } from "./actions.ts";
import { directionOf, type Search, type Supply } from "./supply.ts";

/** In these, no tariff asks as much as `HIGHEST_LIKELY_PRICE` for a kWh. */
const STRONG_CURRENCIES = ["EUR", "GBP", "CHF", "USD", "CAD", "AUD", "NZD"];
const HIGHEST_LIKELY_PRICE = 2;

const TYPED_PRICES = {
  import: ["fixed_price_per_kwh", "time_of_use", "fees_per_kwh", "network_charges"],
  export: ["export_price_per_kwh", "export_time_of_use", "export_offset_per_kwh"],
} as const;

/** evcc, for one, ships the entity that has the series disabled. */
function disabledSibling({ entityId }: Supply, search: Search): Fault | undefined {
  const integration = integrationOf(entityId, search);
  const sibling = search.inventory.registry.find(
    (entry) =>
      entry.disabled &&
      integration !== null &&
      entry.configEntryId === integration &&
      /forecast_(?:grid|feed)|tariff_api_(?:grid|feed)|day_rates|average|avg/.test(
        `${entry.entityId} ${entry.uniqueId}`,
      ) &&
      directionOf(entry.entityId, search) === directionOf(entityId, search),
  );
  const cause = `${entityId} has only the price now, and ${sibling?.entityId}, which has the coming ones, is disabled.`;
  return sibling && { cause, cure: "Enable that entity under Settings > Devices & services > Entities." };
}

function otherCurrency({ entityId }: Supply, { inventory, currency }: Search): Fault | undefined {
  const unit = String(inventory.states.get(entityId)?.attributes.unit_of_measurement);
  const quotedIn = /^[A-Z]{3}(?=\/)/.exec(unit.replace("€", "EUR").replace("£", "GBP"))?.[0];
  if (!quotedIn || !currency || quotedIn === currency) return undefined;
  return {
    cause: `${entityId} is in ${quotedIn} and Home Assistant in ${currency}. Nothing is converted, so amounts are shown in the wrong currency.`,
    cure: "Set the currency under Settings > System > General, or in the price integration.",
  };
}

function typedInCents(direction: Direction, { tariff, currency }: Search): Fault | undefined {
  if (!STRONG_CURRENCIES.includes(currency ?? "")) return undefined;
  for (const key of TYPED_PRICES[direction]) {
    const prices = [tariff[key] ?? []].flat().map((typed) => (typeof typed === "number" ? typed : typed.pricePerKwh));
    const price = prices.find((amount) => Math.abs(amount) > HIGHEST_LIKELY_PRICE);
    if (price === undefined) continue;
    return {
      cause: `tariff.${key} has ${price} ${currency} per kWh, which looks like cents.`,
      cure: `If it is, write ${round(price / 100, 6)}.`,
    };
  }
  return undefined;
}

/** What looks wrong about a price that is nevertheless used. */
export function adviceOn(supply: Supply | undefined, direction: Direction, search: Search): Fault | undefined {
  const disabled = supply?.hasSeries === false ? disabledSibling(supply, search) : undefined;
  return typedInCents(direction, search) ?? disabled ?? (supply && otherCurrency(supply, search));
}
