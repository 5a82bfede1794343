import { floorWh, type StepResult, socPercentAt, step } from "../core/battery.ts";
import { buildForecast, HISTORY_DAYS } from "../core/forecast/build.ts";
import type { ForecastInputs } from "../core/forecast/types.ts";
import { localTime, startOfLocalDay } from "../core/local-time.ts";
import { type Command, MODES, type Mode, SELF_CONSUMPTION, sameCommand } from "../core/modes.ts";
import { excessAfter } from "../core/planner/pace.ts";
import { firstCommand } from "../core/planner/plan.ts";
import type { Series } from "../core/series.ts";
import { DAY_MS, HORIZON_MS } from "../core/time.ts";
import { conditionsOf, type Scenario, type ScenarioSlot } from "./scenario.ts";

export interface ReplayedSlot extends StepResult {
  startMs: number;
  command: Command;
  /** At the end of the slot. */
  excessCommands: number;
}

/** Where a replay goes on from an earlier one. Otherwise it starts at the floor, with every mode. */
export interface ReplayStart {
  storedWh: number;
  previous: Command;
  excessCommands: number;
  modes: readonly Mode[];
}

/** Day-ahead markets publish the next day's prices by this local time. */
const PUBLICATION_MINUTE = 13 * 60;
/** Stands in only until the history has a day of its own. */
const DEFAULT_DAILY_LOAD_WH = 10_000;

function pricesPublishedUntilMs(nowMs: number, timeZone: string): number {
  return startOfLocalDay(nowMs, timeZone, localTime(nowMs, timeZone).minuteOfDay >= PUBLICATION_MINUTE ? 2 : 1);
}

/** What could be known at the start of a slot. The rest is cut off here, so that no forecast can see it. */
export function knowledgeOf(scenario: Scenario): (nowMs: number) => ForecastInputs {
  const { slots, slotMs, timeZone, rules, shiftMs = 0 } = scenario;
  const firstMs = slots[0]?.startMs ?? 0;
  const indexAt = (timeMs: number) => Math.max(0, Math.ceil((timeMs - firstMs) / slotMs));
  const column = (pick: (slot: ScenarioSlot) => number | null) => {
    const values = slots.map(pick);
    return (nowMs: number, untilMs: number): Series => {
      const from = indexAt(nowMs - HISTORY_DAYS * DAY_MS);
      return { startMs: firstMs + from * slotMs, slotMs, values: values.slice(from, indexAt(untilMs)) };
    };
  };
  const importPrice = column((slot) => slot.importPrice);
  const exportPrice = column((slot) => slot.exportPrice);
  const solarForecastWh = column((slot) => slot.solarForecastWh);
  const loadWh = column((slot) => slot.loadWh);
  const solarWh = column((slot) => slot.solarWh);
  return (nowMs) => {
    const publishedMs = pricesPublishedUntilMs(nowMs - shiftMs, timeZone) + shiftMs;
    return {
      nowMs,
      slotMs,
      horizonMs: HORIZON_MS,
      timeZone,
      importPrice: importPrice(nowMs, publishedMs),
      exportPrice: exportPrice(nowMs, publishedMs),
      solarForecastWh: solarForecastWh(nowMs, nowMs + HORIZON_MS),
      solarLowWh: null,
      solarHighWh: null,
      loadWh: loadWh(nowMs, nowMs),
      solarWh: solarWh(nowMs, nowMs),
      feedInLimitW: rules.feedInLimitW,
      defaultDailyLoadWh: DEFAULT_DAILY_LOAD_WH,
    };
  };
}

/** Runs the live forecasts and planner once for each scored slot, and the battery against what really happened. */
export function* replay(scenario: Scenario, start?: ReplayStart): Generator<ReplayedSlot> {
  const { battery, rules } = scenario;
  const knownAt = knowledgeOf(scenario);
  const modes = start?.modes ?? MODES;
  let storedWh = start?.storedWh ?? floorWh(scenario);
  let command = start?.previous ?? SELF_CONSUMPTION;
  let excessCommands = start?.excessCommands ?? 0;

  // Outside the loop, or the suspended generator would keep each forecast alive until it is old, and slow to be freed.
  function commandAt(nowMs: number, previous: Command): Command {
    const forecast = buildForecast(knownAt(nowMs));
    if (!forecast) return SELF_CONSUMPTION;
    const socPercent = socPercentAt(battery, storedWh);
    return firstCommand({ nowMs, forecast, battery, rules, socPercent, modes, previous, excessCommands });
  }

  for (const slot of scenario.slots.slice(scenario.firstScored)) {
    const previous = command;
    command = commandAt(slot.startMs, previous);
    excessCommands = excessAfter(excessCommands, scenario.slotMs, !sameCommand(previous, command));
    const result = step(scenario, conditionsOf(scenario, slot), storedWh, command);
    storedWh = result.storedWh;
    yield { startMs: slot.startMs, command, excessCommands, ...result };
  }
}
