import type { Fault } from "../../core/fault.ts";
import type { SourceHealth } from "../../core/health.ts";
import { faulty, healthRow, OK, verdictOn } from "../../core/health.ts";
import { knownUntilMs } from "../../core/series.ts";
import { HOUR_MS } from "../../core/time.ts";
import { question } from "../detection/finding.ts";
import type { Setup } from "../detection/setup.ts";
import type { Link } from "../link.ts";
import type { Digest } from "../meters/digest.ts";
import { entityRow, entityVerdict, powerRow, sourceOf } from "./rows.ts";

/** Longer than a night, in which a sleeping solar inverter leaves the balance open. */
const HISTORY_STALE_MS = 20 * HOUR_MS;

interface HouseFacts {
  setup: Setup;
  digest: Digest;
  /** Why the recorder could not be asked. */
  recorderFault: Fault | null;
  defaultDailyWh: number;
  nowMs: number;
  link: Link;
}

function defaultProfileRow({ digest, recorderFault, defaultDailyWh }: HouseFacts): SourceHealth {
  const standsIn = `A default profile of ${defaultDailyWh} Wh a day stands in.`;
  const found = recorderFault ?? digest.loadFault;
  const { cause, cure } = found ?? {
    cause: "There is no history of the house's consumption.",
    cure: "Set up the Energy dashboard, or set the option consumption.entity to a power or energy sensor of the whole house. The option consumption.default_daily_wh sizes the default.",
  };
  const verdict = {
    state: found ? "fault" : "not_configured",
    fault: { cause: `${cause} ${standsIn}`, cure },
  } as const;
  return healthRow("consumption", verdict, {
    origin: "default",
    source: `the default profile, ${defaultDailyWh} Wh a day`,
  });
}

function consumptionRow(facts: HouseFacts): SourceHealth {
  const { setup, digest, recorderFault, nowMs } = facts;
  const { loadWh } = digest.history;
  const updatedAtMs = knownUntilMs(loadWh);
  if (updatedAtMs === null) return defaultProfileRow(facts);
  const lessCar = digest.carIds.length > 0 ? `, less ${digest.carIds.join(", ")}` : "";
  const ended = {
    cause: `The statistics of at least one of ${digest.loadIds.join(", ")} have stopped.`,
    cure: "Check those meters in Home Assistant. Until then, the older history is used.",
  };
  const stale = recorderFault ?? (nowMs - updatedAtMs > HISTORY_STALE_MS ? ended : null);
  return healthRow("consumption", faulty(stale, "stale") ?? faulty(digest.loadFault) ?? OK, {
    origin: setup.consumption.origin === "option" ? "option" : "detected",
    source: `${digest.loadDays.toFixed(1)} days of statistics of ${digest.loadIds.join(", ")}${lessCar}`,
    updatedAtMs,
  });
}

function carRows({ setup: { chargers, carMeters }, digest, link }: HouseFacts): SourceHealth[] {
  const entityIds = chargers.value?.map(({ charging }) => charging) ?? [];
  const none = {
    cause: "No car is configured.",
    cure: "If one charges here, install the evcc integration, or set the option car.charging_entity.",
  };
  const verdict = chargers.value ? entityVerdict(chargers, entityIds, link) : faulty(none, "not_configured");
  const car = entityRow("car", chargers, entityIds, link, verdict ?? OK);
  if (carMeters.value) {
    const facts = { origin: carMeters.origin, source: sourceOf(carMeters, carMeters.value) };
    return [car, healthRow("car_meter", verdictOn(digest.carFault), facts)];
  }
  const fault = question(carMeters, "the car's energy");
  return carMeters.candidates.length > 0 ? [car, healthRow("car_meter", { state: "ambiguous", fault })] : [car];
}

export function houseRows(facts: HouseFacts): SourceHealth[] {
  const { setup, digest, link } = facts;
  const { gridPower, solarPower } = setup;
  const grid = { what: "the grid's power", without: "a sudden load is not seen against the import limit" };
  const solar = { what: "the solar power", without: "what the panels give at this moment is unknown" };
  return [
    powerRow("grid_power", gridPower, digest.checks(gridPower), link, grid),
    ...(setup.withoutPanels ? [] : [powerRow("solar_power", solarPower, digest.checks(solarPower), link, solar)]),
    consumptionRow(facts),
    ...carRows(facts),
  ];
}
