import type { SourceHealth } from "../../core/health.ts";
import { createListeners } from "../../core/listeners.ts";
import { sum } from "../../core/numbers.ts";
import type { SolarReadings } from "../../core/readings.ts";
import { emptySeries, knownUntilMs, type Series, seriesEndMs, seriesOf, valueAt } from "../../core/series.ts";
import { MINUTE_MS } from "../../core/time.ts";
import { type Kept, onSlots, QUARTER_MS } from "../sources/archive.ts";
import { type Feed, type FeedSetup, latest, timeZoneOf } from "../sources/feed.ts";
import { type Followed, follow } from "../sources/follow.ts";
import { type Condition, conditionOf } from "../sources/health.ts";
import { survey } from "../sources/survey.ts";
import { carriesSolar, chooseRoofs, OPTION, type Roof, type SolarChoice } from "./detect.ts";
import { tapsOf } from "./taps.ts";

const NONE: SolarChoice = { origin: "none", roofs: [], candidates: [] };

/** A slot is known only where every roof is: a part of the sun must not pass for all of it. */
function total(roofs: readonly Kept[], layer: "rows" | "low" | "high"): Series {
  if (roofs.length === 0) return emptySeries(QUARTER_MS);
  const fromMs = Math.max(...roofs.map(({ rows }) => rows.startMs));
  const untilMs = Math.min(...roofs.map(({ rows }) => seriesEndMs(rows)));
  return seriesOf(fromMs, untilMs, QUARTER_MS, (timeMs) => {
    if (roofs.every((roof) => valueAt(roof[layer], timeMs) === null)) return null;
    const parts = roofs.flatMap((roof) => valueAt(roof[layer], timeMs) ?? valueAt(roof.rows, timeMs) ?? []);
    return parts.length === roofs.length ? sum(parts) : null;
  });
}

/** The roofs together are as well as the worst of them. */
function worstOf(conditions: readonly Condition[]): Condition {
  const least = (times: (number | null)[]) => {
    const known = times.filter((timeMs) => timeMs !== null);
    return known.length > 0 ? Math.min(...known) : null;
  };
  const worst = conditions.find(({ state }) => state === "fault") ?? conditions.find(({ state }) => state !== "ok");
  return {
    state: worst?.state ?? (conditions.length > 0 ? "ok" : "not_configured"),
    fault: worst?.fault ?? null,
    updatedAtMs: least(conditions.map(({ updatedAtMs }) => updatedAtMs)),
    reachesMs: least(conditions.map(({ reachesMs }) => reachesMs)),
  };
}

export function createSolarFeed(setup: FeedSetup): Feed<SolarReadings> {
  const { link, clock, options } = setup;
  const listeners = createListeners();
  let choice = NONE;
  let roofs: { roof: Roof; followed: Followed }[] = [];

  function followRoofs(chosen: readonly Roof[]): void {
    for (const { followed } of roofs) followed.stop();
    roofs = chosen.map((roof, index) => {
      const source = { name: `solar.roof.${index}`, key: roof.key, taps: tapsOf(roof, setup) };
      return { roof, followed: follow({ ...source, quantity: "amount" }, setup, listeners.emit) };
    });
  }

  /** A roof whose forecast has run out is reported, and must not blank the others for as long as that lasts. */
  function usable(): Kept[] {
    const kept = roofs.map(({ followed }) => followed.kept()).filter(({ rows }) => rows.values.length > 0);
    const running = kept.filter(({ rows }) => seriesEndMs(rows) > clock.nowMs());
    return running.length > 0 ? running : kept;
  }

  function forecast(): SolarReadings {
    const kept = usable();
    const slotMs = options.planner.slot_minutes * MINUTE_MS;
    const layer = (name: "rows" | "low" | "high") => onSlots(total(kept, name), slotMs, "amount");
    const ifKnown = (series: Series) => (knownUntilMs(series) === null ? null : series);
    return {
      configured: roofs.length > 0,
      forecastWh: layer("rows"),
      lowWh: ifKnown(layer("low")),
      highWh: ifKnown(layer("high")),
    };
  }

  function health(): SourceHealth {
    const condition = worstOf(roofs.map(({ roof, followed }) => conditionOf(followed, roof.label, setup)));
    const source = roofs.map(({ roof }) => roof.label).join(" + ") || null;
    const row = { id: "solar_forecast", origin: choice.origin, source, ...condition };
    if (condition.fault) return row;
    return choice.question
      ? { ...row, state: "ambiguous", fault: choice.question }
      : { ...row, fault: choice.advice ?? null };
  }

  return {
    configure(inventory) {
      const timeZone = timeZoneOf(link);
      const found = survey(inventory, (state) => carriesSolar(state, timeZone), "solar.carriers", setup);
      const before = choice;
      const named = options.solar.forecast_entities.map((entityId) => inventory.renamed.get(entityId) ?? entityId);
      choice = chooseRoofs(named, { ...found, timeZone });
      if (JSON.stringify(before.roofs) !== JSON.stringify(choice.roofs)) followRoofs(choice.roofs);
      if (before === NONE || JSON.stringify(before) !== JSON.stringify(choice)) listeners.emit();
    },
    read: latest(() => [roofs, options.planner.slot_minutes, ...usable()], forecast),
    health: () => (choice === NONE ? [] : [health()]),
    detected() {
      const { id, origin, source } = health();
      return [{ id, origin, source, option: OPTION, candidates: choice.candidates }];
    },
    settled: () => choice !== NONE && roofs.every(({ followed }) => followed.settled()),
    onChange: listeners.add,
    stop() {
      followRoofs([]);
      choice = NONE;
    },
  };
}
