import * as z from "zod";
import { floorPercent } from "../../core/battery.ts";
import { neededForDearerSlotsWh } from "../../core/explain/reserve.ts";
import type { Battery } from "../../core/house.ts";
import { batteryPhrases } from "../../core/language/phrases/battery.ts";
import { round } from "../../core/numbers.ts";
import { measure, pooledBatteryOf } from "../../core/pooled-readings.ts";
import { DAY_MS } from "../../core/time.ts";
import { answer, defineRead, type Operation } from "../operation.ts";
import { stamp } from "../times.ts";
import { forecastAhead } from "./ahead.ts";
import type { ToolContext } from "./context.ts";
import { noInput, numberOrNull, roundPrice, textOrNull } from "./fields.ts";
import { notReady } from "./obstacles.ts";

export function energiesOf(battery: Battery, socPercent: number, reservePercent: number) {
  const between = (lowPercent: number, highPercent: number) =>
    round((battery.capacityWh * Math.max(0, highPercent - lowPercent)) / 100);
  const lowestPercent = floorPercent(battery, reservePercent);
  return {
    stored_energy_wh: between(0, socPercent),
    usable_energy_wh: between(lowestPercent, socPercent),
    free_capacity_wh: between(socPercent, battery.maxSocPercent),
    usable_capacity_wh: between(lowestPercent, battery.maxSocPercent),
  };
}

export function getBattery(context: ToolContext): Operation {
  const { controller } = context;
  return defineRead({
    name: "get_battery",
    title: "Battery level and limits",
    description:
      "Level, stored and usable energy (above the floor and reserve) and limits of all batteries together, and the energy reserved for dearer slots: raw, and capped at what fits. Units: percent, Wh, W. Sign: power is positive when charging. Time: now. Does not know of ageing: capacity is as set up.",
    path: "battery",
    page: "now",
    audience: "voice",
    input: noInput,
    output: z.object({
      soc_percent: z.number(),
      soc_live: z.boolean().describe("False during a short outage: the level is then the last good one."),
      power_w: numberOrNull,
      capacity_wh: z.number(),
      usable_capacity_wh: z.number(),
      stored_energy_wh: z.number(),
      usable_energy_wh: z.number(),
      free_capacity_wh: z.number(),
      reserved_energy_raw_wh: numberOrNull,
      reserved_energy_wh: numberOrNull,
      stored_value_per_kwh: numberOrNull,
      min_soc_percent: z.number(),
      max_soc_percent: z.number(),
      backup_reserve_percent: z.number(),
      grid_charge_ceiling_percent: z.number(),
      max_charge_w: z.number(),
      max_discharge_w: z.number(),
    }),
    run(_input, call) {
      const readings = controller.readings();
      const battery = pooledBatteryOf(readings.inverters);
      const { socPercent, batteryW } = measure(readings);
      if (!battery || socPercent === null) return notReady(context, call);
      const rules = controller.rules();
      const energies = energiesOf(battery, socPercent, rules.backupReservePercent);
      const ahead = forecastAhead(context, call);
      const nextDay = ahead?.priced ? ahead.slots.filter((slot) => slot.startMs < call.nowMs + DAY_MS) : null;
      const planned = controller.outlook()?.planned?.result.battery ?? battery;
      const rawWh = nextDay && round(neededForDearerSlotsWh(nextDay, planned));
      const live = readings.inverters.every((inverter) => inverter.socLive);
      const summary = batteryPhrases(call.say).level(
        socPercent,
        live,
        energies.stored_energy_wh,
        energies.usable_energy_wh,
      );
      return answer(summary, {
        soc_percent: round(socPercent, 1),
        soc_live: live,
        power_w: round(batteryW),
        capacity_wh: round(battery.capacityWh),
        ...energies,
        reserved_energy_raw_wh: rawWh,
        reserved_energy_wh: rawWh === null ? null : Math.min(rawWh, energies.usable_capacity_wh),
        stored_value_per_kwh: roundPrice(controller.current()?.decision.grounds?.storedValuePerKwh ?? null),
        min_soc_percent: round(battery.minSocPercent, 1),
        max_soc_percent: round(battery.maxSocPercent, 1),
        backup_reserve_percent: rules.backupReservePercent,
        grid_charge_ceiling_percent: rules.gridChargeCeilingPercent,
        max_charge_w: round(battery.maxChargeW),
        max_discharge_w: round(battery.maxDischargeW),
      });
    },
  });
}

export function getCurrent(context: ToolContext): Operation {
  return defineRead({
    name: "get_current",
    title: "Price and level now",
    description:
      "The price now and the battery's level, in one call. Units: currency per kWh with fees and tax, percent. Sign: a negative import price pays you to use power; a negative export price costs you. Time: the slot that contains now; epoch ms. Does not know a value whose source is down: that is null, never 0.",
    path: "current",
    page: "now",
    input: noInput,
    output: z.object({
      import_price_per_kwh: numberOrNull,
      export_price_per_kwh: numberOrNull,
      price_estimated: z.boolean().nullable(),
      price_until: numberOrNull,
      price_until_local: textOrNull,
      currency: z.string(),
      soc_percent: numberOrNull,
      soc_live: z.boolean(),
    }),
    run(_input, call) {
      const readings = context.controller.readings();
      const { socPercent } = measure(readings);
      const ahead = forecastAhead(context, call);
      const slot = ahead?.priced ? ahead.now : null;
      if (!context.controller.outlook() || (!slot && socPercent === null)) return notReady(context, call);
      const live = socPercent !== null && readings.inverters.every((inverter) => inverter.socLive);
      return answer(batteryPhrases(call.say).current(slot, socPercent, live), {
        import_price_per_kwh: roundPrice(slot?.importPrice ?? null),
        export_price_per_kwh: roundPrice(slot?.exportPrice ?? null),
        price_estimated: slot?.priceEstimated ?? null,
        price_until: slot?.endMs ?? null,
        price_until_local: stamp(slot?.endMs ?? null, call),
        currency: call.locale.currency,
        soc_percent: round(socPercent, 1),
        soc_live: live,
      });
    },
  });
}
