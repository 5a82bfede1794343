import * as z from "zod";
import { effectiveSetting } from "../../controller/directives.ts";
import { aboutPhrases } from "../../core/language/phrases/about.ts";
import { clockOfMinute } from "../../core/local-time.ts";
import { round } from "../../core/numbers.ts";
import { SETTINGS } from "../../core/settings.ts";
import { HORIZON_MS, HOUR_MS } from "../../core/time.ts";
import { VERSION } from "../../runtime/package.ts";
import { writesAreOn } from "../access/policy.ts";
import { answer, defineRead, maySee, type Operation } from "../operation.ts";
import type { ToolContext } from "./context.ts";
import { noInput, numberOrNull, textOrNull } from "./fields.ts";

const thresholdsOutput = z.record(z.enum(SETTINGS), z.number());

export const configOutput = z.object({
  configured: thresholdsOutput,
  effective: thresholdsOutput,
  overridden_settings: z.array(z.enum(SETTINGS)),
  currency: z.string(),
  slot_minutes: z.number(),
  allow_export: z.boolean(),
  peak_shaving: z.boolean(),
  not_full_before: textOrNull,
  import_limit_w: numberOrNull,
  feed_in_limit_w: numberOrNull,
  control_enabled: z.boolean(),
  writes_allowed: z.boolean(),
  inverters: z.array(
    z.object({
      id: z.string(),
      capacity_wh: numberOrNull,
      min_soc_percent: numberOrNull,
      max_soc_percent: numberOrNull,
      round_trip_efficiency_percent: numberOrNull,
    }),
  ),
});

export function getConfig({ controller, options }: ToolContext): Operation {
  const { planner, grid } = options;
  return defineRead({
    name: "get_config",
    title: "Thresholds and limits",
    description:
      "The thresholds that a decision is read against: configured (the options) and effective (with stored settings laid over them), and the limits of grid and batteries. Holds no secret. Units: in each name; prices in currency per kWh. Sign: never negative; null is no limit. Time: now; not_full_before is local clock time. Does not know settings made on the inverter itself.",
    path: "config",
    page: "control",
    input: noInput,
    output: configOutput,
    run(_input, call) {
      const standing = controller.directives.at(call.nowMs);
      const thresholds = (amountOf: (name: (typeof SETTINGS)[number]) => number) =>
        thresholdsOutput.parse(Object.fromEntries(SETTINGS.map((name) => [name, amountOf(name)])));
      const effective = thresholds((name) => effectiveSetting(name, planner, standing));
      const summary = aboutPhrases(call.say).config(
        options.control.enabled,
        effective.wear_cost_per_kwh,
        effective.min_price_difference_per_kwh,
        effective.backup_reserve_percent,
      );
      return answer(summary, {
        configured: thresholds((name) => planner[name]),
        effective,
        overridden_settings: standing.settings.map(({ name }) => name),
        currency: call.locale.currency,
        slot_minutes: planner.slot_minutes,
        allow_export: planner.allow_export,
        peak_shaving: planner.peak_shaving,
        not_full_before: planner.not_full_before === undefined ? null : clockOfMinute(planner.not_full_before),
        import_limit_w: grid.import_limit_w ?? null,
        feed_in_limit_w: grid.feed_in_limit_w ?? null,
        control_enabled: options.control.enabled,
        writes_allowed: writesAreOn(options.mcp),
        inverters: controller
          .readings()
          .inverters.filter(({ id }) => maySee(call.caller, id))
          .map(({ id, battery }) => ({
            id,
            capacity_wh: round(battery?.capacityWh ?? null),
            min_soc_percent: battery?.minSocPercent ?? null,
            max_soc_percent: battery?.maxSocPercent ?? null,
            round_trip_efficiency_percent:
              battery && round(100 * battery.chargeEfficiency * battery.dischargeEfficiency, 1),
          })),
      });
    },
  });
}

export function getVersion({ controller, options }: ToolContext): Operation {
  return defineRead({
    name: "get_version",
    title: "Version",
    description:
      "The add-on's version and runtime, its slot length, and the time zone, currency and language that it takes from Home Assistant. Units: minutes, hours. Sign: no value is signed. Time: server_time is epoch ms. Does not know whether a newer version exists.",
    path: "version",
    page: "health",
    input: noInput,
    output: z.object({
      version: z.string(),
      runtime: z.string(),
      slot_minutes: z.number(),
      horizon_hours: z.number(),
      time_zone: textOrNull,
      currency: textOrNull,
      language: textOrNull,
      server_time: z.number(),
    }),
    run(_input, { say, locale, nowMs }) {
      const heard = controller.readings().settled ? locale : null;
      return answer(aboutPhrases(say).version(VERSION, options.planner.slot_minutes), {
        version: VERSION,
        runtime: `Node.js ${process.versions.node}`,
        slot_minutes: options.planner.slot_minutes,
        horizon_hours: HORIZON_MS / HOUR_MS,
        time_zone: heard?.timeZone ?? null,
        currency: heard?.currency ?? null,
        language: heard?.language ?? null,
        server_time: nowMs,
      });
    },
  });
}
