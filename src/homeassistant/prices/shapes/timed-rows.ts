import { sumOf } from "../../../core/numbers.ts";
import { OwnerError, quoted } from "../../../runtime/owner-error.ts";
import { listed } from "../../sources/health.ts";
import type { Payload } from "../../sources/payload.ts";
import { isTimeMap, pointsOfMap, tableIn } from "../../sources/rows.ts";
import { type PriceShape, pricedRows, type Quotes } from "./quotes.ts";

/** The keys that hold a price, the most complete price first, with the divisor of those that name their unit. */
const PRICE_KEYS = new Map<string, number | undefined>([
  ["price_per_kwh", undefined],
  ["price_ct_per_kwh", 100],
  ["price_pence_per_kwh", 100],
  ["price_eur_per_mwh", 1000],
  ["price_gbp_per_mwh", 1000],
  // Zonneplan counts in 1e-7 EUR, whatever the entity's unit says.
  ["price_tax_included", 1e7],
  ["electricity_price", 1e7],
  ...["value_inc_vat", "per_kwh", "total", "price", "value", "rate"].map((key) => [key, undefined] as const),
]);
/** In major units per kWh, unless the entity has a unit that says otherwise. */
const PER_KWH_KEYS = ["price_per_kwh", "value_inc_vat", "per_kwh"];

const NOT_SOLAR = /^(?!wh_|watts)/;
/** Lists of a better rank hide the others: beside "today" there may be a prediction, or the same prices again. */
const RANKS = [
  /^raw_(?:today|tomorrow)$/i,
  /^(?:prices?_)?(?:today|tomorrow)(?:_prices?)?$/i,
  /^(?:prices|data|rates|(?:raw_|prices?_|data_|rates_)?tomorrow(?:_prices?)?)$/i,
  /today|tomorrow/i,
  /^forecasts?$/i,
  NOT_SOLAR,
];

interface List extends Quotes {
  name: string;
}

function quotesIn(value: unknown, timeZone: string): Quotes | null {
  if (isTimeMap(value)) {
    const rows = pricedRows(pointsOfMap(value, timeZone));
    return { rows, skipped: Object.keys(value).length - rows.length };
  }
  const table = tableIn(value, [...PRICE_KEYS.keys()], timeZone);
  if (!table) return null;
  const { valueName } = table;
  const rows = pricedRows(table.column([valueName]));
  // A template may borrow Zonneplan's key for a plain price.
  const borrowed = PRICE_KEYS.get(valueName) === 1e7 && rows.some((row) => !Number.isInteger(row.value));
  const divisor = borrowed ? undefined : PRICE_KEYS.get(valueName);
  return { rows, divisor, perKwh: PER_KWH_KEYS.includes(valueName), skipped: table.length - rows.length };
}

function refuseRivals(lists: readonly List[]): void {
  if (lists.length < 2) return;
  const seen = new Map<number, { list: List; value: number }>();
  for (const list of lists) {
    for (const { startMs, value } of list.rows) {
      const earlier = seen.get(startMs) ?? { list, value };
      seen.set(startMs, earlier);
      if (earlier.list.divisor === list.divisor && (earlier.list === list || earlier.value === value)) continue;
      throw new OwnerError(
        `Its lists ${listed([quoted(earlier.list.name), quoted(list.name)])} give different prices for the same time.`,
        "Use a template sensor that has only the list you are billed by.",
      );
    }
  }
}

/** Tomorrow's list alone hides nothing: today's may have a plainer name. */
function bestLists({ fields, timeZone }: Payload): List[] {
  let onlyTomorrow: List[] = [];
  for (const rank of RANKS) {
    const lists = Object.entries(fields).flatMap(([name, value]) => {
      const quotes = rank.test(name) ? quotesIn(value, timeZone) : null;
      return quotes ? [{ name, ...quotes }] : [];
    });
    if (lists.some(({ name }) => !/tomorrow/i.test(name))) return lists;
    if (onlyTomorrow.length === 0) onlyTomorrow = lists;
  }
  return onlyTomorrow;
}

/** Rows that each have a time and a price, or a map from time to price, in one attribute or in one for each day. */
export const timedRows: PriceShape = {
  name: "prices with timestamps",
  read(payload) {
    const lists = bestLists(payload);
    const [first] = lists;
    if (!first) return null;
    refuseRivals(lists);
    const rows = lists.flatMap((list) => (list.divisor === first.divisor ? list.rows : []));
    return { rows, divisor: first.divisor, perKwh: first.perKwh, skipped: sumOf(lists, (list) => list.skipped ?? 0) };
  },
};
