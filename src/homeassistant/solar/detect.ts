import type { Fault } from "../../core/fault.ts";
import type { SourceHealth } from "../../core/health.ts";
import { OwnerError } from "../../runtime/owner-error.ts";
import type { EntityState } from "../link.ts";
import { payloadOf } from "../sources/entity-tap.ts";
import { listed } from "../sources/health.ts";
import { integrationOf, type Survey, stemOf, todayFirst } from "../sources/survey.ts";
import { readSolar } from "./read.ts";

export const OPTION = "solar.forecast_entities";

/** The providers that we know, in the order in which one stands in while the owner has not chosen. */
const PROVIDERS = ["solcast_solar", "open_meteo_solar_forecast", "forecast_solar"];
const ACTIONS = ["solcast_solar.query_forecast_data", "forecast_solar.get_forecast"] as const;

/** One forecast, which adds to the others. Plain data, so that two can be compared. */
export interface Roof {
  key: string;
  label: string;
  provider: string | null;
  /** Entities that hold it in their attributes, day by day. */
  entityIds: readonly string[];
  /** Its config entry, if the Energy dashboard is linked to it. */
  linkedEntryId: string | null;
  action: (typeof ACTIONS)[number] | null;
}

export interface SolarChoice {
  origin: SourceHealth["origin"];
  roofs: readonly Roof[];
  /** What only the owner can settle. */
  question?: Fault;
  advice?: Fault;
  candidates: readonly string[];
}

interface Search extends Survey {
  timeZone: string;
}

function rowsOf(state: EntityState | undefined, timeZone: string) {
  try {
    return (state && readSolar(payloadOf(state, timeZone))?.rows) ?? null;
  } catch (error) {
    if (error instanceof OwnerError) return [];
    throw error;
  }
}

/** A list of watts may as well forecast the load, so it must be called solar or come in a solar provider's keys. */
export function carriesSolar(state: EntityState, timeZone: string): boolean {
  if (rowsOf(state, timeZone) === null) return false;
  const inProvidersKeys = Object.keys(state.attributes).some((name) => /^(?:wh_|detailed)/.test(name));
  return inProvidersKeys || /solar|solcast|pv|production|helios/.test(state.entityId);
}

function linkedEntryIds({ inventory }: Search): string[] {
  return [...new Set(inventory.energy?.roofs.flatMap((roof) => roof.forecastEntryIds))];
}

function roofOfEntry(entryId: string, search: Search): Roof {
  const { inventory, carriers } = search;
  const entry = inventory.configEntries.find((candidate) => candidate.entryId === entryId);
  const provider = entry?.domain ?? inventory.registry.find((row) => row.configEntryId === entryId)?.platform ?? null;
  const entityIds = todayFirst(
    carriers.filter((id) => integrationOf(id, search) === entryId),
    search,
  );
  const linkedEntryId = linkedEntryIds(search).includes(entryId) ? entryId : null;
  const offered = ACTIONS.find((name) => name.startsWith(`${provider}.`) && inventory.actions.has(name));
  // Only Solcast's action has more to give than the dashboard: its p10 and p90.
  const wanted = entityIds.length === 0 && (!linkedEntryId || provider === "solcast_solar");
  const label = entityIds[0] ?? `${provider ?? "forecast"} "${entry?.title ?? entryId}"`;
  return { key: entryId, label, provider, entityIds, linkedEntryId, action: (wanted && offered) || null };
}

function isReachable({ entityIds, linkedEntryId, action }: Roof): boolean {
  return entityIds.length > 0 || linkedEntryId !== null || action !== null;
}

function roofOfEntity(entityId: string, named: readonly string[], search: Search): Roof {
  const entryId = integrationOf(entityId, search);
  const ofEntry = entryId ? roofOfEntry(entryId, search) : null;
  const isProvider = ofEntry && (ofEntry.linkedEntryId !== null || PROVIDERS.includes(ofEntry.provider ?? ""));
  if (isProvider && isReachable(ofEntry)) return ofEntry;
  const key = stemOf(entityId, search);
  const family = [...new Set([...named, ...search.carriers])].filter((id) => stemOf(id, search) === key);
  const entityIds = todayFirst(family, search);
  const provider = search.entry(entityId)?.platform ?? null;
  return { key, label: entityIds[0] ?? entityId, provider, entityIds, linkedEntryId: null, action: null };
}

function distinct(roofs: readonly Roof[]): Roof[] {
  return [...new Map(roofs.map((roof) => [roof.key, roof])).values()];
}

/** Entities whose names do not show it are still days of one roof if their times do not meet. */
function joinDays(roofs: readonly Roof[], { inventory, timeZone }: Search): Roof[] {
  const rows = (roof: Roof) => roof.entityIds.flatMap((id) => rowsOf(inventory.states.get(id), timeZone) ?? []);
  const apart = (one: Roof, other: Roof) => {
    const [ours, theirs] = [rows(one), rows(other)];
    const meets = ours.some((row) => theirs.some(({ startMs, endMs }) => row.startMs < endMs && startMs < row.endMs));
    return ours.length > 0 && theirs.length > 0 && !meets;
  };
  const joined: Roof[] = [];
  for (const roof of roofs) {
    const isLoose = ({ provider }: Roof) => !PROVIDERS.includes(provider ?? "");
    const index = joined.findIndex((earlier) => isLoose(earlier) && isLoose(roof) && apart(earlier, roof));
    const earlier = joined[index];
    if (earlier) joined[index] = { ...earlier, entityIds: [...earlier.entityIds, ...roof.entityIds] };
    else joined.push(roof);
  }
  return joined;
}

function rankOf({ provider }: Roof): number {
  return [...PROVIDERS, provider].indexOf(provider);
}

/** Forecasts of one provider are separate roofs. Those of different providers are rivals, and only one counts. */
function withoutRivals(roofs: readonly Roof[]): readonly Roof[] {
  const [best] = roofs.toSorted((one, other) => rankOf(one) - rankOf(other));
  const isIntegration = PROVIDERS.includes(best?.provider ?? "") || best?.linkedEntryId;
  return roofs.filter((roof) => (isIntegration ? roof.provider === best?.provider : roof === best));
}

/** A sensor by which the option can name this forecast. */
function handleOf(roof: Roof, { inventory }: Search): string {
  const sensors = inventory.registry.filter((entry) => entry.configEntryId === roof.key && !entry.disabled);
  const today = sensors.find((entry) => /today$/.test(entry.uniqueId ?? entry.entityId));
  return roof.entityIds[0] ?? (today ?? sensors[0])?.entityId ?? roof.label;
}

function fromOption(named: readonly string[], search: Search): Omit<SolarChoice, "candidates"> {
  const roofs = joinDays(distinct(named.map((entityId) => roofOfEntity(entityId, named, search))), search);
  const providers = [...new Set(roofs.flatMap(({ provider }) => PROVIDERS.filter((known) => known === provider)))];
  const advice = {
    cause: `${OPTION} names forecasts of ${listed(providers)}, which are added as separate roofs.`,
    cure: "If they forecast the same panels, keep only one provider's.",
  };
  return { origin: "option", roofs, advice: providers.length > 1 ? advice : undefined };
}

function noForecast(unreachable: readonly Roof[], { inventory }: Search): Fault | undefined {
  const link = "link it to the panels under Settings > Dashboards > Energy";
  if (unreachable.length > 0) {
    return {
      cause: `${listed(unreachable.map((roof) => roof.label))} cannot be read yet.`,
      cure: `To use it, ${link}.`,
    };
  }
  const cause = "The Energy dashboard has solar panels but no forecast, so the sun is estimated from past days.";
  const cure = `Add Forecast.Solar, Solcast or Open-Meteo Solar Forecast, and ${link}.`;
  return inventory.energy?.roofs.length ? { cause, cure } : undefined;
}

/** The option, then the forecasts that the Energy dashboard links to its panels, then whatever is installed. */
export function chooseRoofs(named: readonly string[], search: Search): SolarChoice {
  const { configEntries, energy } = search.inventory;
  const exists = (entryId: string) =>
    configEntries.length === 0 || configEntries.some((entry) => entry.entryId === entryId);
  const linked = (energy?.roofs ?? []).map((panels) =>
    panels.forecastEntryIds.filter(exists).map((id) => roofOfEntry(id, search)),
  );
  const installed = configEntries
    .filter(({ domain, loaded }) => PROVIDERS.includes(domain) && loaded)
    .map(({ entryId }) => roofOfEntry(entryId, search));
  const carried = search.carriers.map((entityId) => roofOfEntity(entityId, [], search));
  const all = joinDays(distinct([...linked.flat(), ...installed.filter(isReachable), ...carried]), search);
  const candidates = all.map((roof) => handleOf(roof, search));
  if (named.length > 0) return { ...fromOption(named, search), candidates };
  if (all.length === 0) return { origin: "none", roofs: [], advice: noForecast(installed, search), candidates };

  const groups = linked.flat().length > 0 ? linked : [all];
  const roofs = distinct(groups.flatMap(withoutRivals));
  const offered = distinct(groups.flat());
  if (offered.length === roofs.length) return { origin: "detected", roofs, candidates };
  const handles = (some: readonly Roof[]) => listed(some.map((roof) => handleOf(roof, search)));
  const question = {
    cause: `${handles(offered)} may be rival forecasts or separate roofs. Until you choose, the forecast is ${handles(roofs)} alone.`,
    cure: `Set ${OPTION} to one entity for each roof.`,
  };
  return { origin: "detected", roofs, question, candidates };
}
