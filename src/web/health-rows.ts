import type { Result } from "./api/results.ts";

export type HealthRow = Result<"get_health">["sources"][number];

export const WORST_FIRST = ["error", "warning", "info", "ok", "neutral"] as const;

const GROUP_OF_INPUT: Readonly<Record<string, string>> = {
  import_price: "tariff",
  export_price: "tariff",
  solar_forecast: "solar",
  solar_power: "solar",
  consumption: "consumption",
  grid_power: "grid",
  car: "car",
  car_meter: "car",
  entities: "entities",
};

export function toneOf({ state, fault }: HealthRow): (typeof WORST_FIRST)[number] {
  if (state === "fault") return "error";
  if (state === "stale" || state === "ambiguous") return "warning";
  if (fault) return "info";
  return state === "ok" ? "ok" : "neutral";
}

/** The section of the set-up page that has its options. */
export function sectionOf({ id }: HealthRow): string | undefined {
  const [input = "", inverterId] = id.split(":");
  return inverterId ? `inverters.${inverterId}` : GROUP_OF_INPUT[input];
}
