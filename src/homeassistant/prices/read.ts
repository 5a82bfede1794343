import { round } from "../../core/numbers.ts";
import { isMapping } from "../../core/plain-data.ts";
import { divisorOf, kwhIn, type PriceUnit, parsePriceUnit } from "../../core/tariff/price-unit.ts";
import { OwnerError, quoted } from "../../runtime/owner-error.ts";
import { listed } from "../sources/health.ts";
import { type Fields, firstShape, type Payload, type Reading } from "../sources/payload.ts";
import { withoutOverlaps } from "../sources/rows.ts";
import { dayLists } from "./shapes/day-lists.ts";
import { deltas } from "./shapes/deltas.ts";
import { hourKeys } from "./shapes/hour-keys.ts";
import { runningInterval } from "./shapes/running-interval.ts";
import { timedRows } from "./shapes/timed-rows.ts";
import { unpublished } from "./shapes/unpublished.ts";

const SHAPES = [timedRows, deltas, hourKeys, runningInterval, dayLists, unpublished];

const PER_KWH: PriceUnit = { minor: false, perKwh: 1 };
const PER_MWH: PriceUnit = { minor: false, perKwh: 1000 };
const CENTS_PER_KWH: PriceUnit = { minor: true, perKwh: 1 };

export class UnitUnknown extends OwnerError {
  constructor({ unit_of_measurement: stated }: Fields) {
    super(
      stated ? `Its unit ${quoted(stated)} is not a price for energy.` : "Nothing says what unit its prices are in.",
      'Give the entity a unit such as "EUR/kWh", "ct/kWh" or "EUR/MWh", or set tariff.price_unit to it.',
    );
  }
}

export class PlaceUnknown extends OwnerError {}

/** Nord Pool and Energi Data Service also say it in `unit` and a flag. */
export function statedUnit(fields: Fields): PriceUnit | null {
  const [measurement = "", unit = ""] = [fields.unit_of_measurement, fields.unit].map((text) =>
    typeof text === "string" ? text : "",
  );
  const inCents = fields.price_in_cents === true || fields.use_cent === true;
  const stated = parsePriceUnit(measurement) ?? parsePriceUnit(unit);
  if (stated) return { ...stated, minor: stated.minor || inCents };
  const perKwh = "currency" in fields ? kwhIn(unit) : null;
  return perKwh === null ? null : { minor: inCents, perKwh };
}

/** `unit` wins over the payload's. `otherwise` counts only where the payload has none. */
export type Units = Partial<Record<"unit" | "otherwise", PriceUnit | null>>;

/** In major currency units per kWh. `null` if the payload holds no list of prices. */
export function readPrices(payload: Payload, { unit, otherwise = null }: Units = {}): Reading | null {
  const quotes = firstShape(SHAPES, payload);
  if (!quotes) return null;
  const { shape, undated, skipped } = quotes;
  if (quotes.rows.length === 0) return { shape, rows: [], skipped };
  const known = unit ?? statedUnit(payload.fields) ?? (quotes.perKwh ? PER_KWH : otherwise);
  const divisor = quotes.divisor ?? (known && divisorOf(known));
  if (divisor === null) throw new UnitUnknown(payload.fields);
  const rows = withoutOverlaps(quotes.rows).map(({ startMs, endMs, value }) => ({
    startMs,
    endMs,
    value: round(value / divisor, 10),
  }));
  return { shape, rows, undated, skipped };
}

/** Lists by market area (Nord Pool, OMIE) or by home (Tibber). */
function listsByPlace(response: Fields): Fields | null {
  const places = isMapping(response.prices) ? response.prices : response;
  const named = places !== response || Object.keys(places).every((key) => /^(?:[A-Z][A-Z\d-]{1,5}|es|pt)$/.test(key));
  return named && Object.values(places).every(Array.isArray) ? places : null;
}

/** A lone home is ours whatever it is called. A lone area is not, if another was asked for. */
function pickPlace(places: Fields, wanted: readonly string[], areHomes: boolean): string | undefined {
  const names = Object.keys(places);
  const named = wanted.map((text) => names.find((name) => name.toLowerCase() === text.toLowerCase())).find(Boolean);
  const noChoice = names.length === 0 || (names.length === 1 && (areHomes || wanted.length === 0));
  if (named || noChoice) return named ?? names[0];
  const within = names.filter((name) => wanted.some((text) => text.includes(name)));
  if (within.length === 1) return within[0];
  throw new PlaceUnknown(
    `It has prices for ${listed(names.map(quoted))}.`,
    "Set tariff.price_entity to the price sensor of the one that is yours.",
  );
}

export function looksLikePriceResponse(fields: Fields): boolean {
  const keys = Object.keys(fields).filter((key) => key !== "hours_requested");
  return keys.length > 0 && (listsByPlace(fields) !== null || /^(?:prices|forecasts)$/.test(keys.join()));
}

/** No action states its unit. Nord Pool's areas are per MWh, ecosmart is in cents, and all others are per kWh. */
export function readPriceResponse(payload: Payload, place: readonly string[], unit: PriceUnit | null = null) {
  const places = listsByPlace(payload.fields);
  if (!places) {
    const [first] = [payload.fields.forecasts].flat();
    const inCents = isMapping(first) && "price_excl_gst" in first;
    return readPrices(payload, { unit: unit ?? statedUnit(payload.fields) ?? (inCents ? CENTS_PER_KWH : PER_KWH) });
  }
  const name = pickPlace(places, place, places !== payload.fields) ?? "";
  const isNordPool = places === payload.fields && name === name.toUpperCase();
  const fields = { prices: places[name] ?? [] };
  return readPrices({ ...payload, fields }, { unit, otherwise: isNordPool ? PER_MWH : PER_KWH });
}
