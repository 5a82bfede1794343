import { LinkError } from "../../../src/homeassistant/link.ts";

/**
 * The entities of one inverter on a fake link. As in Home Assistant, a number outside its range and an unknown option
 * are refused, and a call to an entity that is away does nothing.
 */
export function fakeDevice(link, clock, platform: string, serial = "A1") {
  const registry = [];
  const hooks = new Map();
  const ids = new Map<string, string>();

  function add(domain, key, state, attributes = {}, { uniqueId = `${serial}_${key}`, translationKey = null } = {}) {
    const entityId = `${domain}.${serial}_${key}`.toLowerCase();
    const [deviceId, configEntryId] = platform === "template" ? [null, null] : [`device_${serial}`, `entry_${serial}`];
    registry.push({ entityId, platform, uniqueId, translationKey, deviceId, configEntryId, disabled: false });
    ids.set(key, entityId);
    link.setState(entityId, state, attributes);
  }

  const device = {
    registry,
    add,
    id: (key) => ids.get(key),
    get: (key) => link.state(ids.get(key))?.state,
    amount: (key) => Number(device.get(key)),
    set: (key, state) => link.setState(ids.get(key), state),
    select: (key, state, options, naming?) => add("select", key, state, { options }, naming),
    number: (key, state, [min, max, step], unit, naming?) =>
      add("number", key, state, { min, max, step, unit_of_measurement: unit }, naming),
    sensor: (key, state, unit, naming?) => add("sensor", key, state, { unit_of_measurement: unit }, naming),
    /** Replaces what a write to this entity does. */
    onWrite: (key, handler) => void hooks.set(ids.get(key), handler),
    snapshot: () => Object.fromEntries([...ids.keys()].map((key) => [key, device.get(key)])),
    /** A countdown that starts anew with each call. */
    timer(expire: () => void) {
      let cancel = () => {};
      return (seconds: number | null) => {
        cancel();
        if (seconds !== null) cancel = clock.after(seconds * 1000, expire);
      };
    },
  };

  const handle = (action, stateFrom) => {
    const other = link.actions[action];
    link.actions[action] = (data) => {
      const entity = link.state(data.entity_id);
      if (![...ids.values()].includes(data.entity_id)) return other?.(data);
      if (!entity || entity.state === "unavailable") return undefined;
      const value = stateFrom(data, entity.attributes);
      return (hooks.get(data.entity_id) ?? ((state) => link.setState(data.entity_id, state)))(value);
    };
  };
  const refuse = (message) => {
    throw new LinkError("service_validation_error", message);
  };
  handle("select.select_option", ({ option }, { options }) =>
    options.includes(option) ? option : refuse("No such option"),
  );
  handle("number.set_value", ({ value }, { min, max }) =>
    value >= min && value <= max ? value : refuse("Out of range"),
  );
  handle("switch.turn_on", () => "on");
  handle("switch.turn_off", () => "off");
  handle("button.press", () => null);
  return device;
}
