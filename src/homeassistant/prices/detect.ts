import type { Fault } from "../../core/fault.ts";
import type { SourceHealth } from "../../core/health.ts";
import type { Schedule } from "../../core/tariff/billing.ts";
import { listed } from "../sources/health.ts";
import { integrationOf } from "../sources/survey.ts";
import { addsFees, type Direction, VENDORS } from "./actions.ts";
import { adviceOn } from "./advice.ts";
import { directionOf, distinct, preferring, type Search, type Supply, suppliesOf, withoutCopies } from "./supply.ts";

/** Where one direction's price is to come from. With neither `supply` nor `schedule`, there is none. */
export interface Choice {
  origin: SourceHealth["origin"];
  supply?: Supply;
  schedule?: Schedule;
  /** What only the owner can settle. */
  question?: Fault;
  advice?: Fault;
  candidates: readonly string[];
}

type Found = Omit<Choice, "candidates">;

export const OPTIONS = {
  import: { entity: "price_entity", fixed: "fixed_price_per_kwh", bands: "time_of_use" },
  export: { entity: "export_entity", fixed: "export_price_per_kwh", bands: "export_time_of_use" },
} as const;

const idsOf = (supplies: readonly Supply[]) => supplies.map((supply) => supply.entityId);

function vendorSensors({ inventory }: Search): string[] {
  const sensors = inventory.registry.filter(({ platform, disabled, uniqueId, translationKey }) => {
    const sensor = Object.hasOwn(VENDORS, platform) && !disabled ? VENDORS[platform]?.sensor : undefined;
    return [uniqueId, translationKey].some((name) => sensor?.test(name ?? ""));
  });
  return sensors.map((entry) => entry.entityId);
}

function everySupply(direction: Direction, search: Search): Supply[] {
  const entityIds = [...search.carriers, ...vendorSensors(search)].filter(
    (id) => directionOf(id, search) === direction,
  );
  return distinct(entityIds.flatMap((id) => suppliesOf(id, direction, search))).filter((supply) => supply.hasSeries);
}

/** Of one integration's market price and total price, the total is what is billed, unless the owner adds the fees. */
function plausible(supplies: readonly Supply[], search: Search): readonly Supply[] {
  const wanted = addsFees(search.tariff) ? "market_only" : "everything";
  const integrations = new Set(supplies.map((supply) => integrationOf(supply.entityId, search)));
  const fromOne = integrations.size === 1 && !integrations.has(null);
  if (!fromOne) return supplies;
  const fitting = preferring(supplies, (supply) => supply.includes === wanted);
  return withoutCopies(fitting, search);
}

/** A source that was in use stays so while the question stands: installing a second one must not end the planning. */
function oneOf(
  supplies: readonly Supply[],
  origin: Choice["origin"],
  direction: Direction,
  search: Search,
): Found | null {
  if (supplies.length <= 1) return supplies[0] ? { origin, supply: supplies[0] } : null;
  const supply = supplies.find(({ key }) => search.inUse.includes(key));
  const meanwhile = supply ? ` Until you choose, ${supply.entityId} stays in use.` : "";
  const cause = `${listed(idsOf(supplies))} could each be the ${direction} price.${meanwhile}`;
  const cure = `Set tariff.${OPTIONS[direction].entity} to the one on your bill.`;
  return { origin: supply ? origin : "none", supply, question: { cause, cure } };
}

function fromOptions(direction: Direction, search: Search): Found | null {
  const { tariff } = search;
  const keys = OPTIONS[direction];
  const [entityId, fixed, bands] = [tariff[keys.entity], tariff[keys.fixed], tariff[keys.bands]];
  const currentId = entityId && (search.inventory.renamed.get(entityId) ?? entityId);
  if (currentId) return oneOf(suppliesOf(currentId, direction, search), "option", direction, search);
  if (fixed === undefined && bands.length === 0) return null;
  return { origin: "option", schedule: { bands, otherwisePerKwh: fixed ?? 0 } };
}

function fromDashboard(direction: Direction, search: Search, others: readonly Supply[]): Found | null {
  const { energy } = search.inventory;
  if (!energy) return null;
  const keys = OPTIONS[direction];
  const entityIds = direction === "import" ? energy.importPriceEntities : energy.exportPriceEntities;
  const prices = [...new Set(direction === "import" ? energy.fixedImportPrices : energy.fixedExportPrices)];
  const supplies = distinct(entityIds.flatMap((entityId) => suppliesOf(entityId, direction, search)));
  const [price] = prices;
  if (price !== undefined && prices.length + supplies.length > 1) {
    const named = listed([...idsOf(supplies), ...prices.map(String)]);
    const cause = `The Energy dashboard has the ${direction} prices ${named}, and does not say when each applies.`;
    return { origin: "none", question: { cause, cure: `Set tariff.${keys.bands} or tariff.${keys.entity}.` } };
  }
  const found = price === undefined ? oneOf(supplies, "detected", direction, search) : fixedAt(price);
  if (!found || found.question || found.supply?.hasSeries || others.length === 0) return found;
  const has = found.supply ? `${found.supply.entityId}, which has only the price now` : `a fixed ${direction} price`;
  const cause = `The Energy dashboard has ${has}, while there are coming prices on ${listed(idsOf(others))}.`;
  const cure = `If you are billed by those, set tariff.${keys.entity}. If not, set tariff.${keys.fixed} or tariff.${keys.bands}.`;
  return { ...found, question: { cause, cure } };
}

function fixedAt(price: number): Found {
  return { origin: "detected", schedule: { bands: [], otherwisePerKwh: price } };
}

export function hasExportFormula({ export_factor, export_offset_per_kwh }: Search["tariff"]): boolean {
  return export_factor !== undefined || export_offset_per_kwh !== undefined;
}

/** An option, then the Energy dashboard, then the only source that there is. */
export function choose(direction: Direction, search: Search): Choice {
  const all = everySupply(direction, search);
  const candidates = idsOf(all);
  const chosen = fromOptions(direction, search);
  if (!chosen && direction === "export" && hasExportFormula(search.tariff)) return { origin: "option", candidates };
  const found: Found = chosen ??
    fromDashboard(direction, search, all) ??
    oneOf(plausible(all, search), "detected", direction, search) ?? { origin: "none" };
  return { ...found, advice: adviceOn(found.supply, direction, search), candidates };
}
