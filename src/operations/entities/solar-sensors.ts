import * as z from "zod";
import { round } from "../../core/numbers.ts";
import type { OwnEntity } from "../../homeassistant/entities/entity.ts";
import type { Call } from "../operation.ts";
import type { OwnReads } from "../own-reads.ts";
import { numberOrNull } from "../tools/fields.ts";
import { sensorMaker, TIMESTAMP, timestampOf } from "./sensor.ts";

// No state class, and no battery class: these are forecasts, which belong in no statistic and no low-battery list.
const ENERGY = { device_class: "energy", unit_of_measurement: "kWh" };
const LEVEL = { unit_of_measurement: "%", icon: "mdi:battery-clock" };

// Steps too coarse for noise, so that the recorder is not written at every cycle.
const kilowattHours = z.number().transform((energyWh) => round(energyWh / 1000, 1));
const wholePercent = numberOrNull.transform((percent) => round(percent));

const outlookSchema = z.object({
  forecast_configured: z.boolean(),
  producing: z.boolean().nullable(),
  rest_of_today_wh: kilowattHours,
  tomorrow_wh: kilowattHours,
  unstorable_surplus_wh: kilowattHours,
  next_surplus: numberOrNull,
  soc_at_next_surplus_percent: wholePercent,
  lowest_soc_percent: wholePercent,
});

export async function solarSensors(reads: OwnReads, call: Call): Promise<OwnEntity[]> {
  const outcome = await reads.read("get_solar", {}, call);
  const outlook = outcome.kind === "answer" ? outlookSchema.parse(outcome.data) : null;
  const sun = outlook?.forecast_configured ? outlook : null;
  const producing = outlook?.producing ?? null;
  const sensor = sensorMaker(call);
  const onOrOff = producing ? "on" : "off";
  return [
    {
      ...sensor("solar_producing", { icon: "mdi:solar-power" }, producing === null ? null : onOrOff),
      domain: "binary_sensor",
    },
    sensor("solar_rest_of_today", ENERGY, sun?.rest_of_today_wh),
    sensor("solar_tomorrow", ENERGY, sun?.tomorrow_wh),
    sensor("unstorable_surplus", ENERGY, sun?.unstorable_surplus_wh),
    sensor("next_surplus", TIMESTAMP, timestampOf(sun?.next_surplus)),
    sensor("level_at_next_surplus", LEVEL, sun?.soc_at_next_surplus_percent),
    sensor("lowest_level", LEVEL, outlook?.lowest_soc_percent),
  ];
}
