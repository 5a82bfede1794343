import * as z from "zod";
import { actionRequest, describeActions, runAction } from "./actions.ts";
import type { Hub } from "./hub.ts";
import { checked, Refusal } from "./refusal.ts";
import { fullState } from "./states.ts";
import { metadataOf, periodRequest, statisticsDuring } from "./statistics.ts";
import { createTextHelper, listTextHelpers, textHelper } from "./text-helpers.ts";

type Command = (hub: Hub, fields: unknown) => unknown;

const user = { is_active: true, local_only: false, system_generated: false, credentials: [{ type: "homeassistant" }] };

const USERS = [
  {
    ...user,
    id: "simulated_owner",
    username: "owner",
    name: "Simulated owner",
    is_owner: true,
    group_ids: ["system-admin"],
  },
  {
    ...user,
    id: "simulated_user",
    username: "user",
    name: "Simulated user",
    is_owner: false,
    group_ids: ["system-users"],
  },
];

const UNSET_IN_REGISTRY = {
  name: null,
  original_name: null,
  translation_key: null,
  device_id: null,
  config_entry_id: null,
  disabled_by: null,
  hidden_by: null,
  entity_category: null,
};

const nothing = z.strictObject({});
const busEvent = z.strictObject({ event_type: z.string(), event_data: z.looseObject({}).default({}) });

function command<Fields>(schema: z.ZodType<Fields>, answer: (hub: Hub, fields: Fields) => unknown): Command {
  return (hub, fields) => answer(hub, checked(schema, fields));
}

function energyPreferences({ energy }: Hub): object {
  if (!energy.preferences) throw new Refusal("not_found", "No prefs");
  return energy.preferences;
}

/** The websocket commands that have one result. */
export const COMMANDS: ReadonlyMap<string, Command> = new Map(
  Object.entries({
    get_config: command(nothing, ({ config }) => config),
    get_states: command(nothing, ({ states }) => [...states.all.values()].map(fullState)),
    get_services: command(nothing, ({ actions }) => describeActions(actions)),
    call_service: command(actionRequest, ({ actions, fire }, request) =>
      runAction(actions, request, (call) => fire("call_service", call)),
    ),
    fire_event: command(busEvent, ({ fire }, { event_type, event_data }) => {
      fire(event_type, event_data);
      return {};
    }),
    "config/auth/list": command(nothing, () => USERS),
    "config/entity_registry/list": command(nothing, ({ registry }) =>
      [...registry].map(([entityId, entry]) => ({ ...UNSET_IN_REGISTRY, ...entry, entity_id: entityId })),
    ),
    "config_entries/get": command(z.strictObject({ domain: z.string().optional() }), ({ configEntries }, { domain }) =>
      configEntries
        .filter((entry) => entry.domain === (domain ?? entry.domain))
        .map((entry) => ({ ...entry, state: "loaded", disabled_by: null })),
    ),
    "energy/get_prefs": command(nothing, energyPreferences),
    "energy/solar_forecast": command(nothing, ({ energy }) => (energy.preferences ? energy.solarForecasts() : {})),
    "input_text/create": command(textHelper, createTextHelper),
    "input_text/list": command(nothing, listTextHelpers),
    "persistent_notification/get": command(nothing, ({ notifications }) => [...notifications.values()]),
    "recorder/statistics_during_period": command(periodRequest, ({ statistics, clock }, request) =>
      statisticsDuring(statistics, request, clock.nowMs()),
    ),
    "recorder/get_statistics_metadata": command(
      z.strictObject({ statistic_ids: z.array(z.string()).optional() }),
      ({ statistics }, { statistic_ids: ids }) =>
        [...statistics].filter(([id]) => ids?.includes(id) ?? true).map(metadataOf),
    ),
  }),
);
