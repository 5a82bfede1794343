import type { Options } from "../../options/schema.ts";
import type { EnergySetup } from "../inventory.ts";
import { hasKey } from "./brands.ts";
import { type Entities, type Entity, onSameDevice, wordsOf } from "./entities.ts";
import { detected, type Finding, fromOption, notFound, sole, unlessEmpty } from "./finding.ts";

/** One place where a car charges. Only evcc's loadpoints have more than `charging`. */
export interface Charger {
  charging: string;
  connected: string | null;
  mode: string | null;
  power: string | null;
}

const CAR_NAME = /_(car|ev|evse|evcc|e_?auto|wallbox|ladestation|laadpaal|zappi|easee|zaptec|keba|wall_connector)_/;

function chargerOf(charging: string, entities: Entities): Charger {
  const anchor = entities.get(charging);
  const stem = /^binary_sensor\.(.+)_charging$/.exec(charging)?.[1];
  const onDevice =
    anchor?.entry?.platform === "evcc_intg" ? entities.all.filter((each) => onSameDevice(anchor, each)) : [];
  const sibling = (domain: string, key: string) => {
    const renamed = onDevice.filter((entity) => entity.id.startsWith(`${domain}.`) && hasKey(entity, key));
    return (entities.get(`${domain}.${stem}_${key}`) ?? sole(renamed))?.id ?? null;
  };
  return {
    charging,
    connected: sibling("binary_sensor", "connected"),
    mode: sibling("select", "mode"),
    power: sibling("sensor", "charge_power"),
  };
}

function isLoadpoint(entity: Entity): boolean {
  if (!entity.id.startsWith("binary_sensor.")) return false;
  if (entity.entry?.platform === "evcc_intg") return entity.id.endsWith("_charging") || hasKey(entity, "charging");
  return /^binary_sensor\.evcc_.+_charging$/.test(entity.id);
}

export function findChargers({ car }: Options, entities: Entities): Finding<readonly Charger[]> {
  const option = "car.charging_entity";
  const typed = car.charging_entity === undefined ? undefined : [chargerOf(car.charging_entity, entities)];
  const loadpoints = entities.all.filter(isLoadpoint).map(({ id }) => chargerOf(id, entities));
  return fromOption(option, typed) ?? detected(option, unlessEmpty(loadpoints), "evcc") ?? notFound(option);
}

/** What is taken off the consumption history, since the battery is not to be planned for the car. */
export function findCarMeters(
  { car }: Options,
  energy: EnergySetup | null,
  chargers: readonly Charger[],
): Finding<readonly string[]> {
  const option = "car.meter_entity";
  const cars = energy?.devices.filter(({ meter, name }) => CAR_NAME.test(wordsOf(`${meter} ${name ?? ""}`))) ?? [];
  const outermost = cars.filter(({ parentMeter }) => !cars.some(({ meter }) => meter === parentMeter));
  const meters = outermost.map(({ meter }) => meter);
  const powers = chargers.flatMap(({ power }) => power ?? []);
  const only = sole(meters);
  return (
    fromOption(option, car.meter_entity === undefined ? undefined : [car.meter_entity]) ??
    detected(option, only && chargers.length <= 1 ? [only] : null, "the Energy dashboard") ??
    detected(option, unlessEmpty(powers), "evcc") ??
    // Two meters may be two cars, or a wallbox and the car that is plugged into it.
    notFound(option, meters)
  );
}
