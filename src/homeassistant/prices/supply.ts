import type { TariffOptions } from "../../options/tariff.ts";
import { OwnerError } from "../../runtime/owner-error.ts";
import type { EntityState } from "../link.ts";
import { payloadOf } from "../sources/entity-tap.ts";
import { numberIn, type Reading } from "../sources/payload.ts";
import { integrationOf, type Survey, stemOf, todayFirst } from "../sources/survey.ts";
import { actionFor, type Direction, type PriceAction } from "./actions.ts";
import { readPrices, statedUnit } from "./read.ts";

/** Where a series of prices really comes from. Plain data, so that two can be compared. */
export interface Supply {
  /** The entity that the owner would name for it. */
  entityId: string;
  /** The same for every entity that leads to this series. */
  key: string;
  entityIds: readonly string[];
  action: PriceAction | null;
  /** False for a sensor that has only ever shown the price now. */
  hasSeries: boolean;
  includes: "market_only" | "everything" | "unknown";
}

export interface Search extends Survey {
  tariff: TariffOptions;
  timeZone: string;
  currency: string | null;
  nowMs: number;
  /** The keys of the supplies in use so far. */
  inUse: readonly string[];
}

const MARKET_PLATFORMS = ["nordpool", "entsoe", "epex_spot", "energidataservice"];
const RETAIL_PLATFORMS = [
  "tibber",
  "octopus_energy",
  "amberelectric",
  "zonneplan_one",
  "pvpc_hourly_pricing",
  "evcc_intg",
];

function read(state: EntityState, timeZone: string): Reading | OwnerError | null {
  try {
    return readPrices(payloadOf(state, timeZone));
  } catch (error) {
    if (error instanceof OwnerError) return error;
    throw error;
  }
}

/** One look at an inventory asks about the same list several times. */
const readings = new WeakMap<EntityState, { timeZone: string; reading: ReturnType<typeof read> }>();

function readingOf(state: EntityState | undefined, timeZone: string): Reading | OwnerError | null {
  if (!state) return null;
  const known = readings.get(state);
  const reading = known?.timeZone === timeZone ? known.reading : read(state, timeZone);
  readings.set(state, { timeZone, reading });
  return reading;
}

/** Weather and CO2 come as timed lists too, so one with no price unit must be called a price, or be `named` as one. */
export function carriesPrices(state: EntityState, timeZone: string, named: readonly (string | undefined)[]): boolean {
  const reading = readingOf(state, timeZone);
  if (reading === null) return false;
  if (named.includes(state.entityId) || (!(reading instanceof OwnerError) && reading.rows.length > 0)) return true;
  const calledPrice = /pri[cj]|preis|tarif|rates|nordpool/.test(state.entityId) || "event_types" in state.attributes;
  return calledPrice && (!state.attributes.unit_of_measurement || statedUnit(state.attributes) !== null);
}

export function wordsOf(entityId: string, { entry }: Survey): string {
  return `${entityId} ${entry(entityId)?.uniqueId ?? ""} ${entry(entityId)?.translationKey ?? ""}`.toLowerCase();
}

/** `null` for gas, PVPC's gas adjustment, evcc's planner (which may hold CO2), past costs, and the circuits that no battery is on. */
export function directionOf(entityId: string, found: Survey): Direction | null {
  const words = `${wordsOf(entityId, found)} ${found.inventory.states.get(entityId)?.attributes.channel_type}`;
  if (
    /(?<![a-z])gas|controlled_?load|_mag(?![a-z])|(?:forecast|api)_planner|previous_(?:consumption|accumulative)/i.test(
      words,
    )
  )
    return null;
  return /export|feed_?in|return|inje[ck]|einspeis|teruglever|sell/i.test(words) ? "export" : "import";
}

function inclusionOf(entityId: string, found: Survey): Supply["includes"] {
  const words = wordsOf(entityId, found);
  const platform = found.entry(entityId)?.platform ?? "";
  const { additional_costs_current_hour: extras, tariffs } = found.inventory.states.get(entityId)?.attributes ?? {};
  if (/total|all_?in|net[ _]price/.test(words) || numberIn(extras) || tariffs) return "everything";
  if (/market(?!_tax)|omie/.test(words)) return "market_only";
  if (RETAIL_PLATFORMS.includes(platform)) return "everything";
  return MARKET_PLATFORMS.includes(platform) || /spot|nordpool/.test(words) ? "market_only" : "unknown";
}

/** Amber's running interval and its forecast are two sensors of one channel. */
function familyOf(entityId: string, found: Survey): string {
  const entry = found.entry(entityId);
  if (entry?.platform === "amberelectric") return `${entry.configEntryId}:${entry.uniqueId?.split("-").at(-1)}`;
  const isAmber = found.inventory.states.get(entityId)?.attributes.channel_type !== undefined;
  return isAmber ? entityId.replace(/_(?:price|forecast)$/, "") : stemOf(entityId, found);
}

function familyMembers(key: string, search: Search): string[] {
  const members = search.carriers.filter((entityId) => familyOf(entityId, search) === key);
  return todayFirst(members, search);
}

export function rowsOf({ entityIds }: Supply, { inventory, timeZone }: Search): Reading["rows"] {
  const reading = readingOf(inventory.states.get(entityIds[0] ?? ""), timeZone);
  return reading instanceof OwnerError ? [] : (reading?.rows ?? []);
}

function priceNow(supply: Supply, search: Search): number | null {
  return rowsOf(supply, search).find((row) => row.startMs <= search.nowMs && search.nowMs < row.endMs)?.value ?? null;
}

/** Some integrations put one series, or parts of it, on several entities. That leaves the owner nothing to choose. */
export function withoutCopies(supplies: readonly Supply[], search: Search): readonly Supply[] {
  if (supplies.length <= 1) return supplies;
  const lists = supplies.map((supply) => rowsOf(supply, search).map((row) => JSON.stringify(row)));
  const allRows = new Set(lists.flat());
  const whole = supplies.filter((_, index) => lists[index]?.length === allRows.size);
  // One that is down may be another series.
  const allUp = supplies.every(({ entityId }) => search.inventory.states.get(entityId)?.state !== "unavailable");
  if (allRows.size === 0 || whole.length === 0 || !allUp) return supplies;
  const inUse = preferring(whole, ({ key }) => search.inUse.includes(key));
  return preferring(inUse, ({ entityId }) => wordsOf(entityId, search).includes("current")).slice(0, 1);
}

function ownSupply(entityId: string, direction: Direction, search: Search): Supply {
  const { inventory, tariff } = search;
  const key = familyOf(entityId, search);
  const members = familyMembers(key, search);
  const entry = search.entry(entityId);
  const attributes = inventory.states.get(entityId)?.attributes ?? {};
  const offered = entry && actionFor({ entry, attributes, direction, tariff }, inventory.actions);
  const needed = offered?.asks === "rolling" ? members.length < 2 : members.length === 0;
  if (offered && needed) {
    const includes = offered.bareMarket ? "market_only" : "everything";
    const request = JSON.stringify([
      offered.action,
      offered.data,
      offered.asks === "time_range" ? entry.deviceId : null,
    ]);
    return { entityId, key: request, entityIds: members, action: offered, hasSeries: true, includes };
  }
  const hasSeries = members.length > 0;
  const entityIds = hasSeries ? members : [entityId];
  return { entityId, key, entityIds, action: null, hasSeries, includes: inclusionOf(entityId, search) };
}

export function distinct(supplies: readonly Supply[]): Supply[] {
  return supplies.filter((supply, index) => supplies.findIndex(({ key }) => key === supply.key) === index);
}

/** Keeps those that pass, unless none does. */
export function preferring<Item>(items: readonly Item[], passes: (item: Item) => boolean): readonly Item[] {
  return items.some(passes) ? items.filter(passes) : items;
}

/**
 * What an entity leads to: its own series, its integration's action, or the series on another entity of its
 * integration. More than one result means that the owner has to choose.
 */
export function suppliesOf(entityId: string, direction: Direction, search: Search): readonly Supply[] {
  const own = ownSupply(entityId, direction, search);
  const integration = integrationOf(entityId, search);
  if (own.hasSeries || !integration) return [own];
  const isSibling = (id: string) =>
    integrationOf(id, search) === integration && directionOf(id, search) === directionOf(entityId, search);
  const siblings = distinct(search.carriers.filter(isSibling).map((id) => ownSupply(id, direction, search)));
  const shown = numberIn(search.inventory.states.get(entityId)?.state);
  const deviceId = search.entry(entityId)?.deviceId;
  const narrowed = [
    (supply: Supply) => search.entry(supply.entityId)?.deviceId === deviceId,
    (supply: Supply) => shown !== null && Math.abs((priceNow(supply, search) ?? Infinity) - shown) < 0.001,
    (supply: Supply) => supply.includes === own.includes,
  ].reduce<readonly Supply[]>(preferring, siblings);
  return narrowed.length > 0 ? withoutCopies(narrowed, search) : [own];
}
