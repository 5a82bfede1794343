import type { Fault } from "../../core/fault.ts";
import type { SourceHealth } from "../../core/health.ts";
import type { TariffOptions } from "../../options/tariff.ts";
import type { Condition } from "../sources/health.ts";
import { addsFees, type Direction } from "./actions.ts";
import { type Choice, hasExportFormula, OPTIONS } from "./detect.ts";
import { isSetByHand } from "./entity-prices.ts";

const NO_SOURCE: Record<Direction, Fault> = {
  import: {
    cause: "No import price is set, and none was found in Home Assistant.",
    cure: "Set tariff.price_entity, tariff.fixed_price_per_kwh or tariff.time_of_use.",
  },
  export: {
    cause: "No export price is set or was found, so exported energy counts as unpaid.",
    cure: "If you are paid for it, set tariff.export_price_per_kwh, tariff.export_factor or tariff.export_entity.",
  },
};

export function labelOf({ supply, schedule }: Choice): string | null {
  if (supply) return supply.action ? `${supply.action.action} (${supply.entityId})` : supply.entityIds.join(", ");
  if (!schedule) return null;
  return schedule.bands.length > 0 ? "time-of-use bands" : `fixed at ${schedule.otherwisePerKwh} per kWh`;
}

function warningFor({ supply, advice }: Choice, direction: Direction, tariff: TariffOptions): Fault | null {
  if (advice || !supply) return advice ?? null;
  const { entityId, hasSeries, includes } = supply;
  if (!hasSeries && !isSetByHand(entityId)) {
    const { entity, fixed, bands } = OPTIONS[direction];
    return {
      cause: `${entityId} has only the price now, so coming prices are estimated from past days.`,
      cure: `Set tariff.${entity} to an entity that lists the coming prices, or set tariff.${fixed} or tariff.${bands}.`,
    };
  }
  if (direction === "export" || includes !== "market_only" || addsFees(tariff)) return null;
  return {
    cause: `${entityId} looks like a bare market price. Without fees and taxes, the battery's losses look too cheap and stored sun is undervalued.`,
    cure: "Set tariff.fees_per_kwh from your bill, and tariff.vat_percent unless the price has VAT. If it has its fees already, set tariff.fees_per_kwh to 0.",
  };
}

/** `condition` is null where nothing gives the price. A row that is `ok` and has a fault is a warning. */
export function priceHealth(direction: Direction, choice: Choice, condition: Condition | null, tariff: TariffOptions) {
  const absent: Condition = {
    state: "not_configured",
    updatedAtMs: null,
    reachesMs: null,
    fault: NO_SOURCE[direction],
  };
  const row: SourceHealth = {
    id: `${direction}_price`,
    origin: choice.origin,
    source: labelOf(choice),
    ...(condition ?? absent),
  };
  if (condition && condition.state !== "ok") return row;
  if (choice.question) return { ...row, state: "ambiguous" as const, fault: choice.question };
  return condition ? { ...row, fault: warningFor(choice, direction, tariff) } : row;
}

export function followsImport(tariff: TariffOptions): boolean {
  return hasExportFormula(tariff) && tariff.export_entity === undefined;
}

/** The export price that a formula makes of the import's source is as healthy as that source. */
export function formulaHealth(imported: SourceHealth, { supply }: Choice): SourceHealth {
  const warning = {
    cause: `The export formula is applied to ${supply?.entityId}, which includes fees and taxes.`,
    cure: "If you are paid by the market price, set tariff.export_entity to a sensor that has it.",
  };
  const fault = imported.state === "ok" ? (supply?.includes === "everything" ? warning : null) : imported.fault;
  const source = `formula on ${imported.source ?? "the import price"}`;
  return { ...imported, id: "export_price", origin: "option", source, fault };
}
