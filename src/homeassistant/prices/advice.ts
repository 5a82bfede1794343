import type { Fault } from "../../core/fault.ts";
import { round } from "../../core/numbers.ts";
import { divisorOf } from "../../core/tariff/price-unit.ts";
import { integrationOf } from "../sources/survey.ts";
import { numberOf, scaled } from "../state-values.ts";
import type { Direction } from "./actions.ts";
import { statedUnit } from "./read.ts";
import { directionOf, rowsOf, type Search, type Supply, wordsOf } from "./supply.ts";

/** No tariff asks more for a usual kWh. */
const HIGHEST_LIKELY_PRICES = new Map([
  ...["EUR", "GBP", "CHF", "USD", "CAD", "AUD", "NZD"].map((currency) => [currency, 2] as const),
  ...["DKK", "NOK", "SEK", "PLN"].map((currency) => [currency, 20] as const),
]);
/** More than fees can explain, and less than cents. */
const MOST_STATE_OVER_LIST = 30;

const VAT_PLATFORMS = ["tibber", "octopus_energy", "amberelectric", "zonneplan", "zonneplan_one"];
/** The unique id of Nord Pool (HACS) ends in the rate that it adds: "_025", or "_0" for none. */
const WITH_VAT = new Map([
  ["nordpool", / nordpool_\w+_0\d*[1-9] /],
  ["epex_spot", /total|net[ _]price/],
  ["frank_energie", /all_?in|elec_(?:markup|tax)/],
]);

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
  const highest = HIGHEST_LIKELY_PRICES.get(currency ?? "") ?? Infinity;
  for (const key of TYPED_PRICES[direction]) {
    const prices = [tariff[key] ?? []].flat().map((typed) => (typeof typed === "number" ? typed : typed.pricePerKwh));
    const price = prices.find((amount) => Math.abs(amount) > highest);
    if (price === undefined) continue;
    return {
      cause: `tariff.${key} has ${price} ${currency} per kWh, which looks like cents.`,
      cure: `If it is, write ${round(price / 100, 6)}.`,
    };
  }
  return undefined;
}

/** Templates often copy a list in cents or per MWh onto a sensor that has another unit. */
function otherScale(supply: Supply, direction: Direction, search: Search): Fault | undefined {
  if (supply.action || (direction === "import" && search.tariff.price_unit)) return undefined;
  const state = search.inventory.states.get(supply.entityId);
  const unit = state && statedUnit(state.attributes);
  const shown = unit ? scaled(numberOf(state), 1 / divisorOf(unit)) : null;
  const sizes = Float64Array.from(rowsOf(supply, search), ({ value }) => Math.abs(value)).sort();
  const usual = sizes[Math.floor(sizes.length / 2)] ?? shown ?? 0;
  const tooHigh = usual > (HIGHEST_LIKELY_PRICES.get(search.currency ?? "") ?? Infinity);
  const tooLow = (shown ?? 0) > MOST_STATE_OVER_LIST * (sizes.at(-1) || Infinity);
  if (!tooHigh && !tooLow) return undefined;
  const why = tooHigh ? "which looks like cents, or a price per MWh" : "far below its own state";
  return {
    cause: `The prices of ${supply.entityId} are read as about ${round(usual, 5)} ${search.currency} per kWh, ${why}.`,
    cure: `Give the entity the unit that its prices are in${direction === "import" ? ", or set tariff.price_unit" : ""}.`,
  };
}

function vatTwice({ entityId }: Supply, direction: Direction, search: Search): Fault | undefined {
  const platform = search.entry(entityId)?.platform ?? "";
  const hasVat = VAT_PLATFORMS.includes(platform) || WITH_VAT.get(platform)?.test(wordsOf(entityId, search));
  if (direction === "export" || !search.tariff.vat_percent || !hasVat) return undefined;
  return {
    cause: `${entityId} seems to include VAT, and tariff.vat_percent adds it again.`,
    cure: "Empty tariff.vat_percent, and give any fees and network charges with their VAT.",
  };
}

/** What looks wrong about a price that is nevertheless used. */
export function adviceOn(supply: Supply | undefined, direction: Direction, search: Search): Fault | undefined {
  const typed = typedInCents(direction, search);
  if (typed || !supply) return typed;
  return (
    (supply.hasSeries ? undefined : disabledSibling(supply, search)) ??
    otherCurrency(supply, search) ??
    otherScale(supply, direction, search) ??
    vatTwice(supply, direction, search)
  );
}
