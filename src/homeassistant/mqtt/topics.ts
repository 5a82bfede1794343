import { DEVICE_ID } from "../entities/entity.ts";

const DISCOVERY_PREFIX = "homeassistant";

export const TOPICS = {
  discovery: `${DISCOVERY_PREFIX}/device/${DEVICE_ID}/config`,
  /** Where Home Assistant says "online" once it listens for discovery. */
  birth: `${DISCOVERY_PREFIX}/status`,
  availability: `${DEVICE_ID}/availability`,
  command: `${DEVICE_ID}/command`,
  state: (key: string) => `${DEVICE_ID}/state/${key}`,
};
