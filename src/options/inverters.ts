import * as z from "zod";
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

export type ProfileName = (typeof PROFILES)[number];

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
  battery_voltage: optionalNumber(12, 1500),
  profile_entities: optionalText(),
});

export type InverterOptions = z.output<typeof inverter>;

/** What a battery that no option mentions is planned with. */
export const DEFAULT_INVERTER_OPTIONS: InverterOptions = inverter.parse({});

const MAX_ID_LENGTH = 32;

/** Safe in a URL and an MQTT topic: "Küche Süd" gives "kuche_sud", and "roof-east" stays. Empty if nothing is left. */
export function inverterIdOf(name: string): string {
  const plain = name.toLowerCase().replaceAll("ß", "ss").normalize("NFKD").replace(/\p{M}/gu, "");
  const words = plain.match(/[a-z0-9]+(?:-[a-z0-9]+)*/g) ?? [];
  return words.join("_").slice(0, MAX_ID_LENGTH).replace(/[_-]$/, "");
}

/** Each is a key of the entry at `index`, and what is wrong with it. */
function mistakesIn(entries: readonly InverterOptions[], entry: InverterOptions, index: number): [string, string][] {
  const id = entry.id === undefined ? null : inverterIdOf(entry.id);
  const earlier = entries.slice(0, index);
  const mistakes: [string, string][] = [];
  if (id === "") mistakes.push(["id", "must hold a letter from a to z or a digit, as in garage"]);
  if (id && earlier.some((other) => inverterIdOf(other.id ?? "") === id)) {
    mistakes.push(["id", `must differ from that of every other inverter, but two are read as ${id}`]);
  }
  if (entry.soc_entity && earlier.some((other) => other.soc_entity === entry.soc_entity)) {
    mistakes.push(["soc_entity", "must differ from that of every other inverter, or one battery would count twice"]);
  }
  if (entry.min_soc_percent >= entry.max_soc_percent) {
    mistakes.push(["min_soc_percent", `must be below max_soc_percent, which is ${entry.max_soc_percent}`]);
  }
  return mistakes;
}

export const inverters = listOf(inverter).superRefine((entries, context) => {
  entries.forEach((entry, index) => {
    for (const [key, message] of mistakesIn(entries, entry, index)) {
      context.addIssue({ code: "custom", path: [index, key], message });
    }
  });
});
