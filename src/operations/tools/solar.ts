import * as z from "zod";
import { solarOutlookOf } from "../../core/explain/solar-outlook.ts";
import { solarPhrases } from "../../core/language/phrases/solar.ts";
import { round } from "../../core/numbers.ts";
import { answer, defineRead, type Operation } from "../operation.ts";
import { stamp } from "../times.ts";
import { planAhead } from "./ahead.ts";
import type { ToolContext } from "./context.ts";
import { noInput, numberOrNull, textOrNull } from "./fields.ts";
import { notReady } from "./obstacles.ts";

/** Inverters report a few watts all night. */
const PRODUCING_W = 20;

export function getSolar(context: ToolContext): Operation {
  return defineRead({
    name: "get_solar",
    title: "Sun and surplus",
    description:
      "Sun now, today and tomorrow; surplus that the battery cannot take on the next day with any; its level when surplus next starts, and its lowest in 24 h. Units: W, Wh, percent. Sign: never negative. Time: from now; epoch ms. Does not know the weather, and assumes the plan is followed.",
    path: "solar",
    page: "now",
    audience: "voice",
    input: noInput,
    output: z.object({
      forecast_configured: z.boolean(),
      producing: z.boolean().nullable().describe("Measured. Null without a solar power sensor."),
      production_w: numberOrNull,
      surplus_expected_now: z.boolean(),
      rest_of_today_wh: z.number(),
      tomorrow_wh: z.number(),
      unstorable_surplus_wh: z.number(),
      next_surplus: numberOrNull,
      next_surplus_local: textOrNull,
      soc_at_next_surplus_percent: numberOrNull,
      lowest_soc_percent: z.number(),
      lowest_soc_at: z.number(),
      lowest_soc_at_local: z.string(),
    }),
    run(_input, call) {
      const ahead = planAhead(context, call);
      if (!ahead) return notReady(context, call);
      const { power, solar } = context.controller.readings();
      const { slotMs, timeZone } = ahead.request.forecast;
      const outlook = solarOutlookOf(ahead.now, ahead.slots, slotMs, timeZone);
      const producing = power.solarW === null ? null : power.solarW > PRODUCING_W;
      const phrases = solarPhrases(call.say);
      const sunless = !solar.configured && outlook.restOfTodayWh + outlook.tomorrowWh === 0;
      return answer(sunless ? phrases.noForecast(outlook) : phrases.outlook(producing ? power.solarW : null, outlook), {
        forecast_configured: solar.configured,
        producing,
        production_w: round(power.solarW),
        surplus_expected_now: ahead.now.solarWh > ahead.now.loadWh,
        rest_of_today_wh: round(outlook.restOfTodayWh),
        tomorrow_wh: round(outlook.tomorrowWh),
        unstorable_surplus_wh: round(outlook.spareWh),
        next_surplus: outlook.nextSurplus?.atMs ?? null,
        next_surplus_local: stamp(outlook.nextSurplus?.atMs ?? null, call),
        soc_at_next_surplus_percent: round(outlook.nextSurplus?.socPercent ?? null, 1),
        lowest_soc_percent: round(outlook.lowest.socPercent, 1),
        lowest_soc_at: outlook.lowest.atMs,
        lowest_soc_at_local: stamp(outlook.lowest.atMs, call),
      });
    },
  });
}
