import * as z from "zod";
import { effectiveSetting, type Standing } from "../../controller/directives.ts";
import { houseRulesOf } from "../../controller/house-rules.ts";
import { directivePhrases } from "../../core/language/phrases/directives.ts";
import { SETTINGS, type Setting } from "../../core/settings.ts";
import { priceChange } from "../../core/what-if.ts";
import { type Call, defineWrite, type Operation, refuse } from "../operation.ts";
import { presentRequest } from "./ahead.ts";
import type { ToolContext } from "./context.ts";
import { effectOutput, proposeDirective } from "./proposing.ts";

const PATH = "settings/{name}";
const MAX_PERCENT = 100;
const MAX_PER_KWH = 1000;

const name = z.enum(SETTINGS);
const output = z.object({ name, before: z.number(), value: z.number(), option_value: z.number(), ...effectOutput });

function isPercent(setting: Setting): boolean {
  return setting.endsWith("_percent");
}

function extraCostOf(context: ToolContext, standing: Standing, call: Call): number | null {
  const request = presentRequest(context, call);
  if (!request) return null;
  const { backupReservePercent, gridChargeCeilingPercent, minPriceDifferencePerKwh } = houseRulesOf(
    context.options,
    standing,
  );
  const wearCostPerKwh = effectiveSetting("wear_cost_per_kwh", context.options.planner, standing);
  return priceChange(request, {
    ...request,
    rules: { ...request.rules, backupReservePercent, gridChargeCeilingPercent, minPriceDifferencePerKwh },
    units: request.units.map((unit) => ({ ...unit, battery: { ...unit.battery, wearCostPerKwh } })),
  }).extraCost;
}

/** `value` of `null` goes back to the option. */
function proposeSetting(context: ToolContext, setting: Setting, value: number | null, call: Call) {
  const { planner } = context.options;
  const standing = context.controller.directives.at(call.nowMs);
  const optionValue = planner[setting];
  const others = standing.settings.filter((other) => other.name !== setting);
  const settings = value === null ? others : [...others, { name: setting, value, optionValue }];
  const [before, after] = [effectiveSetting(setting, planner, standing), value ?? optionValue];
  const phrases = directivePhrases(call.say);
  const spoken = isPercent(setting) ? call.say.percent(after) : call.say.price(after);
  return proposeDirective(context, call, {
    told: (value === null ? phrases.settingCleared : phrases.settingSet)(phrases.settings[setting], spoken),
    extraCost: extraCostOf(context, { ...standing, settings }, call),
    data: { name: setting, before, value: after, option_value: optionValue },
    change: { subject: setting, inverterId: null, before, after },
    stored: { settings },
  });
}

export function setSetting(context: ToolContext): Operation {
  return defineWrite({
    name: "set_setting",
    title: "Change a threshold",
    description:
      "Lays a value over one planner option, until it is cleared or that option is edited. get_config shows it. Units: as the name says: percent, or whole currency units (not cents) per kWh. Sign: never negative. Time: from now on; the cost covers the next 48 h. Does not know what it will cost beyond them.",
    path: PATH,
    page: "control",
    permission: "mcp.setup",
    input: z.strictObject({ name, value: z.number().min(0).max(MAX_PER_KWH) }),
    output,
    propose: ({ name: setting, value }, call) =>
      isPercent(setting) && value > MAX_PERCENT
        ? refuse("validation.input", `${setting} is in percent. Give a value from 0 to ${MAX_PERCENT}.`)
        : proposeSetting(context, setting, value, call),
  });
}

export function clearSetting(context: ToolContext): Operation {
  return defineWrite({
    name: "clear_setting",
    title: "Restore a threshold",
    description:
      "Removes a stored value, so that the option counts again. Units: percent, or currency per kWh. Sign: negative cost saves. Time: from now on; the cost covers the next 48 h. Does not know what it will cost beyond them.",
    path: PATH,
    page: "control",
    permission: "mcp.setup",
    input: z.strictObject({ name }),
    output,
    propose: ({ name: setting }, call) => proposeSetting(context, setting, null, call),
  });
}
