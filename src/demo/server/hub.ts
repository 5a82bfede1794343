import { randomBytes } from "node:crypto";
import type { Clock } from "../../core/clock.ts";
import { createListeners, type Listeners } from "../../core/listeners.ts";
import type { Action } from "./actions.ts";
import { createStates, type States } from "./states.ts";
import type { Statistic } from "./statistics.ts";

interface Place {
  time_zone: string;
  currency: string;
  language: string;
  latitude: number;
}

interface RegistryEntry {
  platform: string;
  unique_id: string;
  original_name?: string;
  device_id?: string;
  config_entry_id?: string;
}

interface Notification {
  notification_id: string;
  title: string | null;
  message: string;
  created_at: string;
}

/** All that the simulated Home Assistant holds. It knows nothing of batteries. */
export interface Hub {
  clock: Clock;
  token: string;
  config: Place & { location_name: string; version: string; state: string; components: string[] };
  states: States;
  /** By entity id. */
  registry: Map<string, RegistryEntry>;
  configEntries: { entry_id: string; domain: string; title: string }[];
  actions: Map<string, Action>;
  statistics: Map<string, Statistic>;
  energy: { preferences: object | null; solarForecasts(): object };
  notifications: Map<string, Notification>;
  automations: Map<string, object>;
  fire(eventType: string, data: unknown): void;
  onEvent: Listeners<{ eventType: string; data: unknown }>["add"];
}

/** The release that the contract suite compares this simulation with. */
const VERSION = "2026.12.2";
const COMPONENTS = [
  "api",
  "automation",
  "config",
  "energy",
  "http",
  "input_text",
  "persistent_notification",
  "recorder",
];

export function createHub(clock: Clock, place: Place): Hub {
  const events = createListeners<{ eventType: string; data: unknown }>();
  return {
    clock,
    token: randomBytes(24).toString("hex"),
    config: {
      ...place,
      location_name: "Simulated home",
      version: VERSION,
      state: "RUNNING",
      components: [...COMPONENTS],
    },
    states: createStates(clock),
    registry: new Map(),
    configEntries: [],
    actions: new Map(),
    statistics: new Map(),
    energy: { preferences: null, solarForecasts: () => ({}) },
    notifications: new Map(),
    automations: new Map(),
    fire: (eventType, data) => events.emit({ eventType, data }),
    onEvent: events.add,
  };
}

export function slugOf(name: string): string {
  return (name.toLowerCase().match(/[a-z0-9]+/g) ?? ["unnamed"]).join("_");
}

export function addEntity({ registry, fire }: Hub, entityId: string, entry: RegistryEntry): void {
  if (registry.has(entityId)) return;
  registry.set(entityId, entry);
  fire("entity_registry_updated", { action: "create", entity_id: entityId });
}
