import type { ProfileName } from "../../options/inverters.ts";
import { type Entity, inSameEntry, narrowest, onSameDevice, wordsOf } from "./entities.ts";
import type { Sign } from "./finding.ts";

/**
 * How an integration names a battery's entities. A key is an entity's translation key, or the tail of its unique id;
 * both outlast a change of name or language.
 */
interface Brand {
  profile: ProfileName | null;
  platforms: readonly string[];
  /** Where a platform serves many makes: what the unique id of this make's entities holds. */
  mark?: RegExp;
  level: readonly string[];
  /** Unique ids that end like the level's, but are a single pack's or a setting. */
  notLevel?: RegExp;
  power: readonly string[];
  /** 1 where positive power is charging. */
  sign: Sign;
  capacity?: readonly string[];
  /** A sensor's state, or the top of a number's range: the number's own value may be a limit that we have set. */
  maxCharge?: readonly string[];
  maxDischarge?: readonly string[];
}

const BRANDS: readonly Brand[] = [
  {
    profile: "huawei",
    platforms: ["huawei_solar"],
    level: ["storage_state_of_capacity"],
    power: ["storage_charge_discharge_power"],
    sign: 1,
    capacity: ["storage_rated_capacity"],
    maxCharge: ["storage_maximum_charge_power", "storage_maximum_charging_power"],
    maxDischarge: ["storage_maximum_discharge_power", "storage_maximum_discharging_power"],
  },
  {
    profile: "sungrow",
    platforms: ["modbus", "template"],
    mark: /^_(sg|uid_battery_capacity)_/,
    level: ["sg_battery_level"],
    power: ["sg_battery_power"],
    sign: -1,
    capacity: ["battery_capacity_high_precision"],
    maxCharge: ["bdc_rated_power"],
    maxDischarge: ["bdc_rated_power"],
  },
  {
    profile: "solax",
    platforms: ["solax_modbus"],
    level: ["battery_capacity"],
    power: ["battery_power_charge"],
    sign: 1,
    capacity: ["bms_battery_capacity"],
  },
  { profile: "deye", platforms: ["solarman"], level: ["battery"], power: ["battery_power"], sign: -1 },
  { profile: "goodwe", platforms: ["goodwe"], level: ["battery_soc"], power: ["pbattery1"], sign: -1 },
  {
    profile: "solaredge",
    platforms: ["solaredge_modbus_multi"],
    level: ["battery_soe", "b1_state_of_energy"],
    power: ["b1_dc_power", "b2_dc_power", "b3_dc_power"],
    sign: 1,
    capacity: ["max_energy", "maximum_energy"],
    maxCharge: ["max_charge_power"],
    maxDischarge: ["max_discharge_power"],
  },
  { profile: "foxess", platforms: ["foxess_modbus"], level: ["battery_soc"], power: ["invbatpower"], sign: -1 },
  {
    profile: "sigenergy",
    platforms: ["sigen"],
    level: ["plant_ess_soc"],
    power: ["plant_ess_power"],
    sign: 1,
    capacity: ["plant_ess_rated_energy_capacity"],
    maxCharge: ["plant_ess_rated_charging_power"],
    maxDischarge: ["plant_ess_rated_discharging_power"],
  },
  {
    profile: "fronius",
    platforms: ["fronius"],
    level: ["state_of_charge"],
    power: ["power_battery"],
    sign: -1,
    capacity: ["capacity_maximum"],
  },
  {
    profile: null,
    platforms: ["fronius_modbus"],
    level: ["soc"],
    power: [],
    sign: -1,
    capacity: ["whrtg"],
    maxCharge: ["maxcharte"],
    maxDischarge: ["maxdischarte"],
  },
  {
    profile: "givenergy",
    platforms: ["mqtt"],
    mark: /_givtcp/,
    level: ["soc"],
    notLevel: /_(battery|target)_soc_/,
    power: ["battery_power"],
    sign: -1,
    capacity: ["battery_capacity_kwh"],
  },
  {
    profile: "victron",
    platforms: ["victron_mqtt", "victron_gx"],
    level: ["system_dc_battery_soc"],
    power: ["system_dc_battery_power"],
    sign: 1,
  },
  {
    profile: null,
    platforms: ["tesla_fleet", "teslemetry", "tessie"],
    level: ["percentage_charged"],
    power: ["battery_power"],
    sign: -1,
  },
];

export function brandOf(entity: Entity | null): Brand | null {
  const entry = entity?.entry;
  if (!entry) return null;
  const fits = ({ platforms, mark }: Brand) =>
    platforms.includes(entry.platform) && (!mark || mark.test(wordsOf(`${entry.uniqueId} ${entry.entityId}`)));
  return BRANDS.find(fits) ?? null;
}

/** GoodWe puts the key between its name and the serial number, and Solarman puts the domain after it. */
export function hasKey({ entry }: Entity, key: string): boolean {
  if (entry?.translationKey?.toLowerCase() === key) return true;
  const uniqueId = entry?.uniqueId ?? "";
  return (
    uniqueId.startsWith(`goodwe-${key}-`) ||
    wordsOf(uniqueId)
      .replace(/_sensor_$/, "_")
      .endsWith(`_${key}_`)
  );
}

export function isBrandLevel(entity: Entity): boolean {
  const brand = brandOf(entity);
  if (!brand || brand.notLevel?.test(wordsOf(entity.entry?.uniqueId ?? ""))) return false;
  return brand.level.some((key) => hasKey(entity, key));
}

/** The entities with the first of these keys that belong to the same battery as `level`. */
export function brandEntities(level: Entity, keys: readonly string[], among: readonly Entity[]): readonly Entity[] {
  const brand = brandOf(level);
  const ofBrand = among.filter((entity) => brandOf(entity) === brand);
  const keyed = keys.map((key) => ofBrand.filter((entity) => hasKey(entity, key)));
  const where = (near: (entity: Entity) => boolean) => keyed.map((entities) => entities.filter(near));
  return narrowest(
    ...where((entity) => onSameDevice(level, entity)),
    ...where((entity) => inSameEntry(level, entity) || !level.entry?.configEntryId),
  );
}
