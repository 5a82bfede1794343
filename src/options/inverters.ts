import { z } from "zod";
import { listOf, numberOr, optionalChoice, optionalEntity, optionalNumber, optionalText } from "./fields.ts";

export const PROFILES = [
  "huawei",
  "sungrow",
  "solax",
  "deye",
  "goodwe",
  "solaredge",
  "foxess",
  "sigenergy",
  "fronius",
  "givenergy",
  "victron",
  "script",
] as const;

const inverter = z.strictObject({
  id: optionalText(),
  soc_entity: optionalEntity(),
  power_entity: optionalEntity(),
  power_positive: optionalChoice(["charging", "discharging"]),
  capacity_wh: optionalNumber(100, 1_000_000),
  max_charge_w: optionalNumber(50, 500_000),
  max_discharge_w: optionalNumber(50, 500_000),
  min_soc_percent: numberOr(10, 0, 99),
  max_soc_percent: numberOr(100, 1, 100),
  charge_efficiency_percent: numberOr(95, 50, 100),
  discharge_efficiency_percent: numberOr(95, 50, 100),
  profile: optionalChoice(PROFILES),
  script: optionalEntity(),
  modes: optionalText(),
  readback_entity: optionalEntity(),
});

export const inverters = listOf(inverter);

export type InverterOptions = z.output<typeof inverter>;
