import type { Inverters } from "../core/control.ts";
import type { HousePlan, HouseRequest } from "../core/fleet/plan-house.ts";
import { buildForecast } from "../core/forecast/build.ts";
import type { Forecast } from "../core/forecast/types.ts";
import type { Unit } from "../core/house.ts";
import type { Command, Mode } from "../core/modes.ts";
import type { Readings } from "../core/readings.ts";
import { seriesOf } from "../core/series.ts";
import { MINUTE_MS } from "../core/time.ts";
import type { Options } from "../options/schema.ts";
import type { Log } from "../runtime/log.ts";
import type { Outlook } from "./controller.ts";
import { effectiveSetting, type Standing } from "./directives.ts";
import { houseRulesOf } from "./house-rules.ts";
import type { Ledger } from "./ledger/ledger.ts";
import { hasCurrentPrices, noPricesIn, obstacleIn, PLANNER_FAILED } from "./obstacles.ts";

export interface ForesightParts {
  options: Options;
  ledger: Ledger;
  inverters: Inverters;
  /** The cycle does not wait for it: a late plan leaves the stored one in force. */
  planner(request: HouseRequest): HousePlan | Promise<HousePlan>;
  log: Log;
}

interface Moment {
  nowMs: number;
  readings: Readings;
  standing: Standing;
  previous: Command;
  excessCommands: number;
  /** Lets the event loop have a turn between forecasting and planning. */
  pause: (() => Promise<void>) | null;
}

const MODES_BESIDE_CAR: readonly Mode[] = ["hold", "grid_charge"];

function forecastFor({ options, ledger }: ForesightParts, { readings, nowMs }: Moment): Forecast | null {
  const slotMs = options.planner.slot_minutes * MINUTE_MS;
  const inputs = ledger.forecastInputs(readings, nowMs, {
    slotMs,
    feedInLimitW: options.grid.feed_in_limit_w ?? null,
    defaultDailyLoadWh: options.consumption.default_daily_wh,
  });
  if (hasCurrentPrices(readings, nowMs)) return buildForecast(inputs);
  // Sun and consumption can be foreseen without prices. `Outlook.priced` keeps these stand-ins from being shown.
  const standIn = seriesOf(nowMs, nowMs + inputs.horizonMs, slotMs, () => 0);
  return buildForecast({ ...inputs, importPrice: standIn, exportPrice: standIn });
}

function unitsFor({ options, inverters }: ForesightParts, { readings, standing }: Moment): Unit[] {
  const wearCostPerKwh = effectiveSetting("wear_cost_per_kwh", options.planner, standing);
  const commandable = (id: string) => inverters.status(id).profile !== null;
  const commanding = options.control.enabled && readings.inverters.some(({ id }) => commandable(id));
  return readings.inverters.flatMap(({ id, battery, socPercent }) => {
    if (!battery || socPercent === null) return [];
    // An inverter that we cannot command would work against those that we can.
    const modes: readonly Mode[] = commanding && !commandable(id) ? ["self_consumption"] : inverters.modesOf(id);
    return [{ id, battery: { ...battery, wearCostPerKwh }, socPercent, modes }];
  });
}

function requestFor(parts: ForesightParts, moment: Moment, forecast: Forecast): HouseRequest {
  const { nowMs, readings, standing, previous, excessCommands } = moment;
  const rules = houseRulesOf(parts.options, standing);
  const units = unitsFor(parts, moment);
  const sparesCar = readings.car.charging === true && units.every(({ modes }) => modes.includes("hold"));
  return {
    nowMs,
    forecast,
    // The car would take the sun for which room is being kept.
    rules: readings.car.waitingForSun ? { ...rules, peakShaving: false, notFullBeforeMinute: null } : rules,
    units,
    overrides: standing.overrides,
    goal: standing.goal,
    previous,
    excessCommands,
    ...(sparesCar && { modesNow: MODES_BESIDE_CAR }),
  };
}

/** From readings to a plan, or to the reason why there is none. Never rejects. */
export async function foresee(parts: ForesightParts, moment: Moment): Promise<Outlook> {
  const { nowMs, readings } = moment;
  const priced = hasCurrentPrices(readings, nowMs);
  let forecast: Forecast | null = null;
  try {
    forecast = forecastFor(parts, moment);
    const obstacle = obstacleIn(readings, nowMs);
    if (obstacle) return { madeAtMs: nowMs, forecast, priced, planned: null, obstacle };
    // Prices that begin only later give nothing to go by now.
    if (!forecast) return { madeAtMs: nowMs, forecast, priced: false, planned: null, obstacle: noPricesIn(readings) };
    const request = requestFor(parts, moment, forecast);
    if (moment.pause) await moment.pause();
    const result = await parts.planner(request);
    if (!Number.isFinite(result.plan.expectedCost + result.plan.command.powerW))
      throw new Error("The plan is not finite.");
    return { madeAtMs: nowMs, forecast, priced, planned: { request, result }, obstacle: null };
  } catch (error) {
    parts.log.error({ err: error }, PLANNER_FAILED.cause);
    return { madeAtMs: nowMs, forecast, priced, planned: null, obstacle: PLANNER_FAILED };
  }
}
