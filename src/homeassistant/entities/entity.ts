export const DEVICE_ID = "batcontrol_edge";
export const DEVICE_NAME = "Batcontrol Edge";

const MAX_STATE_LENGTH = 255;
const OWN_ENTITY_ID = new RegExp(`^(sensor|binary_sensor|select|number)\\.${DEVICE_ID}_`);

export interface EntityName {
  domain: "sensor" | "binary_sensor" | "select" | "number";
  /** Public: the end of its entity id. */
  key: string;
}

/** One of our entities, as it is now. Selects and numbers take commands, and so exist over MQTT alone. */
export interface OwnEntity extends EntityName {
  /** Without the device's name. */
  name: string;
  /** In Home Assistant's words, which are the same in a discovery message and among a state's attributes. */
  traits: Readonly<Record<string, string | number | readonly string[]>>;
  /** `null` is unknown. */
  state: string | number | null;
  attributes?: Readonly<Record<string, unknown>>;
}

export interface Device {
  entities: readonly OwnEntity[];
  /** Those that an earlier run may have announced, and that are to go. */
  retired: readonly EntityName[];
}

export function uniqueIdOf({ key }: EntityName): string {
  return `${DEVICE_ID}_${key}`;
}

export function entityIdOf(entity: EntityName): string {
  return `${entity.domain}.${uniqueIdOf(entity)}`;
}

export function isOwnEntityId(entityId: string): boolean {
  return OWN_ENTITY_ID.test(entityId);
}

export function takesCommands({ domain }: EntityName): boolean {
  return domain === "select" || domain === "number";
}

/** Core counts code points, and turns a longer state into "unknown". */
export function fittedState(text: string): string {
  const characters = [...text];
  return characters.length <= MAX_STATE_LENGTH ? text : `${characters.slice(0, MAX_STATE_LENGTH - 1).join("")}…`;
}
