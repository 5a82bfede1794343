import type { EnergySetup } from "../inventory.ts";
import { isBrandLevel } from "./brands.ts";
import { type Entities, type Entity, idsOf, inSameEntry, namesOf, narrowest, onSameDevice } from "./entities.ts";
import { sole } from "./finding.ts";

export type DashboardBattery = EnergySetup["batteries"][number];

/** A battery that Home Assistant seems to have. */
export interface FoundBattery {
  dashboard: DashboardBattery | null;
  /** Its level sensor, where there is no doubt. */
  level: { entityId: string; source: string } | null;
  candidates: readonly string[];
}

const LEVEL_NAME = /_(soc|soe|state_of_(charge|energy|capacity)|ladezustand|ladestand)_/;
const STORAGE_NAME =
  /_(home|house|solar|pv|inverter|storage|ess)_(.*_)?batter|_(powerwall|hausakku|thuisbatterij)_|speicher|^_battery_(level_|percent(age)?_)?$/;
const SETTING_NAME = /_(min|max|minimum|maximum|target|limit|reserve|backup|cutoff|health|soh|forecast|predicted)_/;
const OTHER_THING = /_(car|ev|vehicle|auto|phone|iphone|ipad|tablet|watch|laptop|ups|vacuum|mower|bike|remote|lock)_/;
/** These report on a car, or repeat another integration's battery. The last is this add-on's own. */
const OTHER_SOURCE = /^(mobile_app|nut|apcupsd|evcc_intg|predbat)$|batcontrol/;

function mayBeLevel(entity: Entity): boolean {
  if (isBrandLevel(entity)) return true;
  const names = namesOf(entity);
  if (SETTING_NAME.test(names) || OTHER_THING.test(names) || names.startsWith("_batcontrol_")) return false;
  return entity.state.attributes.device_class === "battery" || LEVEL_NAME.test(names) || STORAGE_NAME.test(names);
}

/** Each list is weaker evidence than the one before. */
function unlinkedLevels(levels: readonly Entity[], entities: Entities) {
  const own = levels.filter((level) => !OTHER_SOURCE.test(level.entry?.platform ?? ""));
  const powered = new Set(entities.powers.map(({ entry }) => entry?.deviceId));
  const odometers = entities.all.filter(({ state }) => state.attributes.device_class === "distance");
  const vehicles = new Set(odometers.map(({ entry }) => entry?.deviceId));
  const named = (level: Entity) => LEVEL_NAME.test(namesOf(level)) || STORAGE_NAME.test(namesOf(level));
  const large = own
    .filter((level) => named(level) || !level.entry?.deviceId || powered.has(level.entry.deviceId))
    .filter((level) => !level.entry?.deviceId || !vehicles.has(level.entry.deviceId));
  return { branded: levels.filter(isBrandLevel), named: large.filter(named), possible: large };
}

function besideMeters(battery: DashboardBattery, levels: readonly Entity[], entities: Entities): readonly Entity[] {
  const anchors = [...battery.chargedMeters, ...battery.dischargedMeters, battery.powerEntity].map(entities.get);
  const onDevice = levels.filter((level) => anchors.some((anchor) => onSameDevice(anchor, level)));
  // One entry of these platforms holds every device in the house.
  const inEntry = levels.filter(
    (level) =>
      anchors.some((anchor) => inSameEntry(anchor, level)) && !/^(mqtt|zha|matter)$/.test(level.entry?.platform ?? ""),
  );
  return narrowest(onDevice.filter(isBrandLevel), inEntry.filter(isBrandLevel), onDevice, inEntry);
}

function found(dashboard: DashboardBattery | null, likely: readonly Entity[], source: string): FoundBattery {
  const only = sole(likely);
  return { dashboard, level: only && { entityId: only.id, source }, candidates: only ? [] : idsOf(likely) };
}

/** The batteries of the Energy dashboard; where it lists none, the one that the entities suggest. */
export function findBatteries(dashboard: readonly DashboardBattery[], entities: Entities): FoundBattery[] {
  const taken = new Set(dashboard.map(({ socEntity }) => socEntity));
  const allNamed = dashboard.length > 0 && !taken.has(null);
  const levels = allNamed ? [] : entities.percentages.filter((entity) => !taken.has(entity.id) && mayBeLevel(entity));

  function byNameAlone(battery: DashboardBattery | null): FoundBattery {
    const { branded, named, possible } = unlinkedLevels(levels, entities);
    const likely = narrowest(branded, named);
    // With several batteries, nothing says which of them a lone sensor belongs to.
    if (likely.length === 0 || dashboard.length > 1) {
      return { dashboard: battery, level: null, candidates: idsOf(narrowest(likely, possible)) };
    }
    return found(battery, likely, branded.length > 0 ? "its integration" : "the only sensor named like one");
  }

  if (dashboard.length === 0)
    return [byNameAlone(null)].filter(({ level, candidates }) => level || candidates.length > 0);
  const batteries = dashboard.map((battery): FoundBattery => {
    const { socEntity: entityId } = battery;
    if (entityId) return { dashboard: battery, level: { entityId, source: "the Energy dashboard" }, candidates: [] };
    const beside = besideMeters(battery, levels, entities);
    return beside.length > 0 ? found(battery, beside, "the device of the battery's meters") : byNameAlone(battery);
  });
  return batteries.map((battery) => {
    const entityId = battery.level?.entityId;
    const shared = entityId && batteries.some((other) => other !== battery && other.level?.entityId === entityId);
    return shared ? { ...battery, level: null, candidates: [entityId] } : battery;
  });
}
