import * as z from "zod";
import type { Forecast, ForecastSlot } from "../../core/forecast/types.ts";
import { forecastPhrases } from "../../core/language/phrases/forecasts.ts";
import { pricePhrases } from "../../core/language/phrases/prices.ts";
import { round, sumOf } from "../../core/numbers.ts";
import { DAY_MS, MINUTE_MS, toWatts } from "../../core/time.ts";
import { answer, type Call, defineRead, type Operation } from "../operation.ts";
import { pageFacts, pageInput, pageOutput } from "../paging.ts";
import { stamp } from "../times.ts";
import { forecastAhead } from "./ahead.ts";
import type { ToolContext } from "./context.ts";
import { roundPrice } from "./fields.ts";
import { noPrices, notReady } from "./obstacles.ts";

const input = z.strictObject(pageInput("24 hours of slots"));
const slotOutput = {
  time_start: z.number(),
  time_end: z.number(),
  time_start_local: z.string(),
  value: z.number(),
  estimated: z.boolean(),
};
const seriesOutput = {
  unit: z.string(),
  slot_minutes: z.number(),
  horizon_end: z.number(),
  horizon_end_local: z.string(),
  ...pageOutput,
};

const TIME_BASE = "Time: slot 0 contains now; epoch ms; up to 48 h.";

type Ahead = NonNullable<ReturnType<typeof forecastAhead>>;

function pageOf({ slots, now, forecast }: Ahead, { limit, offset }: z.output<typeof input>, call: Call) {
  const page = slots.slice(offset, offset + (limit ?? DAY_MS / forecast.slotMs));
  const horizonEndMs = (slots.at(-1) ?? now).endMs;
  const [first, last] = [page[0], page.at(-1)];
  return {
    page,
    span: first && last ? { startMs: first.startMs, endMs: last.endMs } : null,
    pastHorizon: forecastPhrases(call.say).pastHorizon(horizonEndMs),
    facts: {
      slot_minutes: forecast.slotMs / MINUTE_MS,
      horizon_end: horizonEndMs,
      horizon_end_local: stamp(horizonEndMs, call),
      ...pageFacts(slots.length, offset, page.length),
    },
  };
}

function timesOf({ startMs, endMs }: ForecastSlot, call: Call) {
  return { time_start: startMs, time_end: endMs, time_start_local: stamp(startMs, call) };
}

function getPriceForecast(context: ToolContext): Operation {
  return defineRead({
    name: "get_price_forecast",
    title: "Prices ahead",
    description: `The import price (value) and export price of each slot. Units: Home Assistant's currency per kWh, with the fees and tax that are set up. Sign: a negative import price pays you. ${TIME_BASE} Does not know unpublished prices: those are guesses, marked estimated.`,
    path: "forecast/price",
    page: "now",
    input,
    output: z.object({
      slots: z.array(z.object({ ...slotOutput, export_price_per_kwh: z.number() })),
      currency: z.string(),
      ...seriesOutput,
    }),
    run(paging, call) {
      const ahead = forecastAhead(context, call);
      if (!ahead?.priced) return noPrices(context, call);
      const { page, span, pastHorizon, facts } = pageOf(ahead, paging, call);
      const prices = page.map((slot) => slot.importPrice);
      const estimatedFromMs = page.find((slot) => slot.priceEstimated)?.startMs ?? null;
      const summary =
        span && pricePhrases(call.say).range(span, Math.min(...prices), Math.max(...prices), estimatedFromMs);
      return answer(summary ?? pastHorizon, {
        slots: page.map((slot) => ({
          ...timesOf(slot, call),
          value: roundPrice(slot.importPrice),
          export_price_per_kwh: roundPrice(slot.exportPrice),
          estimated: slot.priceEstimated,
        })),
        currency: call.locale.currency,
        unit: `${call.locale.currency}/kWh`,
        ...facts,
      });
    },
  });
}

interface EnergyForecast {
  name: string;
  title: string;
  path: string;
  meaning: string;
  sign: string;
  unknown: string;
  phrase: "solar" | "consumption" | "net";
  energyWh(slot: ForecastSlot): number;
  estimated(slot: ForecastSlot, forecast: Forecast): boolean;
}

const ENERGY_FORECASTS: readonly EnergyForecast[] = [
  {
    name: "get_solar_forecast",
    title: "Sun ahead",
    path: "forecast/production",
    meaning: "Expected solar production, corrected by this roof's record.",
    sign: "never negative",
    unknown: "the weather: a forecast is no measurement. Slots that the provider does not reach are marked estimated",
    phrase: "solar",
    energyWh: (slot) => slot.solarWh,
    estimated: (slot) => slot.solarEstimated,
  },
  {
    name: "get_consumption_forecast",
    title: "Consumption ahead",
    path: "forecast/consumption",
    meaning: "Expected consumption of the house, less the car, learnt from past weeks.",
    sign: "never negative",
    unknown:
      "that the oven will go on: a forecast is no measurement. With no history it is a default profile, marked estimated",
    phrase: "consumption",
    energyWh: (slot) => slot.loadWh,
    estimated: (_slot, forecast) => forecast.loadHistoryDays === 0,
  },
  {
    name: "get_net_consumption_forecast",
    title: "Consumption less sun",
    path: "forecast/net_consumption",
    meaning: "Expected consumption less solar production, before the battery.",
    sign: "negative is surplus, positive is need",
    unknown: "the weather, or that the oven will go on: a forecast is no measurement",
    phrase: "net",
    energyWh: (slot) => slot.loadWh - slot.solarWh,
    estimated: (slot, forecast) => slot.solarEstimated || forecast.loadHistoryDays === 0,
  },
];

function getEnergyForecast(context: ToolContext, kind: EnergyForecast): Operation {
  return defineRead({
    name: kind.name,
    title: kind.title,
    description: `${kind.meaning} Units: value is Wh in the slot, power_w its mean in W. Sign: ${kind.sign}. ${TIME_BASE} Does not know ${kind.unknown}.`,
    path: kind.path,
    page: "now",
    input,
    output: z.object({
      slots: z.array(z.object({ ...slotOutput, power_w: z.number() })),
      total_wh: z.number().describe("Of the slots returned."),
      consumption_basis: z.enum(["history", "default_profile"]),
      consumption_history_days: z.number(),
      solar_forecast_configured: z.boolean(),
      ...seriesOutput,
    }),
    run(paging, call) {
      const ahead = forecastAhead(context, call);
      if (!ahead) return notReady(context, call);
      const { forecast } = ahead;
      const { page, span, pastHorizon, facts } = pageOf(ahead, paging, call);
      const totalWh = sumOf(page, kind.energyWh);
      const basis = {
        learnt: forecast.loadHistoryDays > 0,
        solarConfigured: context.controller.readings().solar.configured,
      };
      return answer(span ? forecastPhrases(call.say)[kind.phrase](span, totalWh, basis) : pastHorizon, {
        slots: page.map((slot) => ({
          ...timesOf(slot, call),
          value: round(kind.energyWh(slot), 1),
          power_w: round(toWatts(kind.energyWh(slot), forecast.slotMs)),
          estimated: kind.estimated(slot, forecast),
        })),
        total_wh: round(totalWh),
        consumption_basis: basis.learnt ? ("history" as const) : ("default_profile" as const),
        consumption_history_days: round(forecast.loadHistoryDays),
        solar_forecast_configured: basis.solarConfigured,
        unit: "Wh",
        ...facts,
      });
    },
  });
}

export function forecastTools(context: ToolContext): Operation[] {
  return [getPriceForecast(context), ...ENERGY_FORECASTS.map((kind) => getEnergyForecast(context, kind))];
}
