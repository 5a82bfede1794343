import type { Battery } from "../../core/house.ts";
import { localTime } from "../../core/local-time.ts";
import { DAY_MS, HOUR_MS, slotStart } from "../../core/time.ts";
import type { Hub } from "../server/hub.ts";
import type { Attributes } from "../server/states.ts";
import type { World } from "../world/world.ts";
import { ENTITIES, FORECAST_ENTRY_ID, HOUSE_ENTRY_ID, nameOf, SIMULATOR } from "./names.ts";
import { createPlant, type Plant } from "./plant.ts";
import { lastPricedDay, priceCurve, solarForecast } from "./publications.ts";
import { scriptActions } from "./script.ts";
import { houseSensors, inverterSensors, priceSensor, type Sensor } from "./sensors.ts";
import { energyPreferences } from "./setup.ts";

interface HouseSetup {
  world: World;
  batteries: Readonly<Record<string, Battery>>;
  historyDays: number;
}

export interface House {
  plant: Plant;
  /** Runs the house up to now, and has its sensors report. */
  refresh(): void;
  /** As `refresh`, with prices and forecast drawn from the world anew. */
  republish(): void;
}

function labelsOf(entityId: string): Attributes {
  return { attribution: "Simulated by Batcontrol Edge", friendly_name: nameOf(entityId) };
}

const SCRIPT_ATTRIBUTES = { mode: "queued", current: 0, ...labelsOf(ENTITIES.script) };

function oncePerDay<Value>(make: (day: number) => Value) {
  let kept: { day: number; value: Value } | null = null;
  return {
    of(day: number): Value {
      if (kept?.day !== day) kept = { day, value: make(day) };
      return kept.value;
    },
    forget() {
      kept = null;
    },
  };
}

function register(hub: Hub, { entityId, inverterId, statistic }: Sensor): void {
  if (statistic) hub.statistics.set(entityId, statistic);
  hub.registry.set(entityId, {
    platform: SIMULATOR,
    unique_id: entityId,
    original_name: nameOf(entityId),
    device_id: `simulated_${inverterId ?? "house"}`,
    config_entry_id: HOUSE_ENTRY_ID,
  });
}

/** Installs the house in the hub, as an integration would, with `historyDays` already lived. */
export function installHouse(hub: Hub, { world, batteries, historyDays }: HouseSetup): House {
  const { clock, config } = hub;
  const publisher = { world, timeZone: config.time_zone, historyDays };
  const prices = oncePerDay((day) => priceCurve(publisher, day));
  const forecast = oncePerDay((day) => solarForecast(publisher, day));
  const plant = createPlant(world, batteries, slotStart(clock.nowMs() - historyDays * DAY_MS, HOUR_MS));
  const sensors = [
    priceSensor(config.currency, () => prices.of(lastPricedDay(clock.nowMs(), publisher.timeZone))),
    ...houseSensors(),
    ...plant.inverters.flatMap(inverterSensors),
  ].map((sensor) => ({ ...sensor, labels: labelsOf(sensor.entityId) }));

  function refresh(): void {
    plant.runUntil(clock.nowMs());
    const present = plant.present();
    for (const { entityId, state, attributes, labels } of sensors) {
      hub.states.set(entityId, state(present), { ...attributes(), ...labels });
    }
    hub.states.set(ENTITIES.script, "off", SCRIPT_ATTRIBUTES);
  }

  for (const sensor of sensors) register(hub, sensor);
  hub.registry.set(ENTITIES.script, { platform: "script", unique_id: ENTITIES.script.replace("script.", "") });
  for (const [name, action] of scriptActions(plant, refresh)) hub.actions.set(name, action);
  config.components.push(SIMULATOR, "script", "sensor", "binary_sensor");
  hub.configEntries.push(
    { entry_id: HOUSE_ENTRY_ID, domain: SIMULATOR, title: "Simulated house" },
    { entry_id: FORECAST_ENTRY_ID, domain: SIMULATOR, title: "Simulated solar forecast" },
  );
  hub.energy.preferences = energyPreferences(plant.inverters, world.exportPrice);
  hub.energy.solarForecasts = () => ({
    [FORECAST_ENTRY_ID]: { wh_hours: forecast.of(localTime(clock.nowMs(), publisher.timeZone).day) },
  });
  plant.onStretch((stretch) => {
    for (const sensor of sensors) sensor.record?.(stretch);
  });
  refresh();

  return {
    plant,
    refresh,
    republish() {
      prices.forget();
      forecast.forget();
      refresh();
    },
  };
}
