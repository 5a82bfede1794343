import { VERSION } from "../../runtime/package.ts";
import {
  DEVICE_ID,
  DEVICE_NAME,
  type Device,
  entityIdOf,
  type OwnEntity,
  takesCommands,
  uniqueIdOf,
} from "../entities/entity.ts";
import { commandTemplate } from "./commands.ts";
import { TOPICS } from "./topics.ts";

function componentOf(entity: OwnEntity, ticket: string) {
  return {
    platform: entity.domain,
    unique_id: uniqueIdOf(entity),
    default_entity_id: entityIdOf(entity),
    name: entity.name,
    ...entity.traits,
    state_topic: TOPICS.state(entity.key),
    value_template: "{{ value_json.state }}",
    json_attributes_topic: TOPICS.state(entity.key),
    json_attributes_template: "{{ value_json.attributes | tojson }}",
    ...(entity.domain === "binary_sensor" && { payload_on: "on", payload_off: "off" }),
    ...(takesCommands(entity) && {
      command_topic: TOPICS.command,
      command_template: commandTemplate(entity.key, ticket),
    }),
  };
}

/** The whole device in one message. A component with nothing but its platform is removed. */
export function discoveryMessage({ entities, retired }: Device, ticket: string): string {
  return JSON.stringify({
    device: { identifiers: [DEVICE_ID], name: DEVICE_NAME, model: "Battery planner", sw_version: VERSION },
    origin: { name: DEVICE_NAME, sw_version: VERSION },
    availability_topic: TOPICS.availability,
    components: Object.fromEntries([
      ...retired.map(({ key, domain }) => [key, { platform: domain }]),
      ...entities.map((entity) => [entity.key, componentOf(entity, ticket)]),
    ]),
  });
}

export function stateMessage({ state, attributes = {} }: OwnEntity): string {
  return JSON.stringify({ state, attributes });
}
