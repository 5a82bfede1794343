import type { Options } from "../../options/schema.ts";
import type { EnergySetup } from "../inventory.ts";
import { brandEntities, brandOf } from "./brands.ts";
import { type Entities, type Entity, idsOf, namesOf, narrowest, onSameDevice } from "./entities.ts";
import {
  detected,
  type Finding,
  fromOption,
  notFound,
  type PowerFinding,
  type Sign,
  sole,
  unlessEmpty,
} from "./finding.ts";
import type { BatteryClues } from "./ratings.ts";

const DASHBOARD = "the Energy dashboard";

/** One phase, one string, a limit or an average is not the whole of the power now. */
const NOT_THE_WHOLE =
  /_(l[123]|phase|pv\d|mppt\d?|string|max|maximum|min|limit|rated|peak|average|available|forecast)_/;
const ONE_DIRECTION =
  /_(import|export|consumption|production|delivered|returned|in|out|charge|charging|discharge|discharging)_/;
const OTHER_FLOW = /_(batt\w*|pv|solar|load|house|home|backup|inverter)_/;

type Sensors = Finding<readonly string[]>;

function wholePowers(entities: Entities, belongs: (entity: Entity) => boolean): readonly Entity[] {
  return entities.powers.filter((entity) => belongs(entity) && !NOT_THE_WHOLE.test(namesOf(entity)));
}

function soleOrAsk(option: string, likely: readonly Entity[], source: string): Sensors {
  const only = sole(likely);
  return detected(option, only && [only.id], source) ?? notFound(option, idsOf(likely));
}

function oneFromOption(option: string, entityId: string | undefined): Sensors | null {
  return fromOption(option, entityId === undefined ? undefined : [entityId]);
}

/** `known` is the sign that the sensors' origin vouches for. */
function signed(
  sensors: Sensors,
  known: Sign | null,
  name: string,
  values: [string, string],
  typed?: string,
): PowerFinding {
  const typedSign = typed === values[0] ? 1 : -1;
  return { ...sensors, sign: typed ? typedSign : known, signOption: { name, values, set: typed !== undefined } };
}

export function findBatteryPower({ path, options, dashboard, level, entities }: BatteryClues): PowerFinding {
  const option = `${path}.power_entity`;
  const brand = brandOf(level);
  const branded = level && brand ? brandEntities(level, brand.power, entities.powers) : [];
  const stem = level?.id.replace(/_(soc|level|state_of_charge|percent(age)?)$/, "");
  const beside = wholePowers(
    entities,
    (entity) =>
      entity.id === `${stem}_power` ||
      (onSameDevice(level, entity) && /batt/.test(namesOf(entity)) && !ONE_DIRECTION.test(namesOf(entity))),
  );
  const sensors =
    oneFromOption(option, options.power_entity) ??
    detected(option, dashboard?.powerEntity ? [dashboard.powerEntity] : null, DASHBOARD) ??
    soleOrAsk(option, narrowest(branded, beside), "beside the level sensor");
  const entityId = sensors.value?.[0];
  const brandSign = brand && branded.some(({ id }) => id === entityId) ? brand.sign : null;
  const known = entityId === dashboard?.powerEntity ? -1 : brandSign;
  return signed(sensors, known, `${path}.power_positive`, ["charging", "discharging"], options.power_positive);
}

export function findGridPower({ grid }: Options, energy: EnergySetup | null, entities: Entities): PowerFinding {
  const option = "grid.power_entity";
  const meters = (energy?.importMeters ?? []).map(entities.get);
  const beside = wholePowers(entities, (entity) => meters.some((meter) => onSameDevice(meter, entity))).filter(
    (entity) => !ONE_DIRECTION.test(namesOf(entity)),
  );
  const likely = narrowest(
    beside.filter((entity) => /_(grid|netz)/.test(namesOf(entity))),
    beside.filter((entity) => !OTHER_FLOW.test(namesOf(entity))),
  );
  const sensors =
    oneFromOption(option, grid.power_entity) ??
    detected(option, unlessEmpty(energy?.gridPowerEntities), DASHBOARD) ??
    soleOrAsk(option, likely, "the device of the grid meter");
  const known = sensors.value?.every((id) => energy?.gridPowerEntities.includes(id)) ? 1 : null;
  return signed(sensors, known, "grid.power_positive", ["import", "export"], grid.power_positive);
}

export function findSolarPower({ solar }: Options, energy: EnergySetup | null, entities: Entities): PowerFinding {
  const option = "solar.power_entities";
  const roofs = energy?.roofs ?? [];
  const ofRoofs = roofs.map(({ meter, powerEntity }) => {
    if (powerEntity) return [powerEntity];
    const device = entities.get(meter);
    const beside = wholePowers(entities, (entity) => onSameDevice(device, entity));
    const named = beside.filter((entity) => /_(pv|ppv|solar|photovoltaics?|input_power)_/.test(namesOf(entity)));
    return idsOf(narrowest(named, beside.length === 1 ? beside : []));
  });
  const all = [...new Set(ofRoofs.flat())];
  const source = roofs.every(({ powerEntity }) => powerEntity) ? DASHBOARD : "the device of the solar meter";
  // The power of some roofs is not the power of all.
  const whole = ofRoofs.every((ids) => ids.length === 1) ? unlessEmpty(all) : null;
  const sensors =
    fromOption(option, unlessEmpty(solar.power_entities)) ?? detected(option, whole, source) ?? notFound(option, all);
  return { ...sensors, sign: 1, signOption: null };
}

/** A sensor of its own. Without one, the load is what the other three powers leave. */
export function findLoadPower({ consumption }: Options, energy: EnergySetup | null, entities: Entities): PowerFinding {
  const option = "consumption.entity";
  const typed = entities.powers.find(({ id }) => id === consumption.entity);
  const homes = energy?.homes.flatMap(({ powerEntity }) => powerEntity ?? []);
  const sensors =
    oneFromOption(option, typed?.id) ?? detected(option, unlessEmpty(homes), DASHBOARD) ?? notFound(option);
  return { ...sensors, sign: 1, signOption: null };
}
