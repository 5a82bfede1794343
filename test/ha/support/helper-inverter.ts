const SELECTS = {
  ems_mode: ["Self-consumption mode (default)", "Forced mode", "External EMS", "VPP"],
  battery_forced_charge_discharge: ["Stop (default)", "Forced charge", "Forced discharge"],
};

const NUMBERS = {
  battery_forced_charge_discharge_power: 0,
  battery_max_charge_power: 10,
  battery_max_discharge_power: 10,
};

const each = (source, make) => Object.entries(source).map(([key, value]) => make(key, value));

const forwarded = (helper, action, field) => ({
  state: `{{ states('${helper}') }}`,
  [action]: [{ action: `${helper.split(".")[0]}.${action}`, data: { entity_id: helper, [field]: `{{ ${field} }}` } }],
});

const BATTERY_POWER = `{% set sign = {'Forced charge': 1, 'Forced discharge': -1}.get(states('select.battery_forced_charge_discharge'), 0) %}
{{ sign * states('number.battery_forced_charge_discharge_power') | int(0) if is_state('select.ems_mode', 'Forced mode') else 0 }}`;

/**
 * An inverter with the entities of the Sungrow package, whose commands never expire. Helpers stand for its registers.
 * They outlast a restart of Core, except the EMS mode: that falls back, as it does behind a watchdog.
 */
export const HELPER_INVERTER = {
  input_select: Object.fromEntries(
    each(SELECTS, (key, options) => [key, { options, initial: key === "ems_mode" ? options[0] : undefined }]),
  ),
  input_number: Object.fromEntries(each(NUMBERS, (key, min) => [key, { min, max: 5000 }])),
  template: [
    {
      select: each(SELECTS, (key, options) => ({
        name: key,
        unique_id: `uid_${key}`,
        options: `{{ ${JSON.stringify(options)} }}`,
        ...forwarded(`input_select.${key}`, "select_option", "option"),
      })),
      number: each(NUMBERS, (key, min) => ({
        name: key,
        unique_id: `uid_${key}`,
        ...{ min, max: 5000, step: 100, unit_of_measurement: "W" },
        ...forwarded(`input_number.${key}`, "set_value", "value"),
      })),
      sensor: [
        { name: "battery_level", unique_id: "level", unit_of_measurement: "%", state: "50" },
        { name: "battery_power", unique_id: "power", unit_of_measurement: "W", state: BATTERY_POWER },
      ],
    },
  ],
};

export const HELPER_INVERTER_OPTIONS = {
  id: "garage",
  profile: "sungrow",
  soc_entity: "sensor.battery_level",
  power_entity: "sensor.battery_power",
  power_positive: "charging",
  capacity_wh: 10_000,
  max_charge_w: 5000,
  max_discharge_w: 5000,
};
