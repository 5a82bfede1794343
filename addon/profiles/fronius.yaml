id: fronius
name: Fronius
source:
  integration: Home Assistant's fronius integration
  version: "2026.12.2"
tested_on_hardware: false
if_we_die: >-
  The guard lets go within 3 minutes. If Home Assistant is down too, the command stands, unless the integration's option
  to revert limits is on, which ends it within an hour.
notes:
  - Power goes in steps of 1 % of the battery's power limit reference.
  - For the fronius_modbus integration from HACS, use the script profile.
platforms: [fronius]
setup: Allow control over Modbus on the inverter, and set up Modbus in Home Assistant's Fronius integration.
entities:
  charge_limit: { domain: number, keys: [battery_charge_power_limit], unit: "%" }
  charge_limiting: { domain: switch, keys: [battery_charge_power_limit_enabled] }
  discharge_limit: { domain: number, keys: [battery_discharge_power_limit], unit: "%" }
  discharge_limiting: { domain: switch, keys: [battery_discharge_power_limit_enabled] }
  grid_charging: { domain: switch, keys: [battery_grid_charging] }
  full_power: { domain: sensor, keys: [battery_power_limit_reference], unit: W }
# The inverter refuses two limits that leave no power between them.
via_self_consumption: true

self_consumption:
  - { set: discharge_limiting, to: $found }
  - { set: charge_limiting, to: $found }
  - { set: grid_charging, to: $found }
  - { set: discharge_limit, to: $found }
  - { set: charge_limit, to: $found }

# The limits are signed: a discharge limit below zero is a least charging power, and the other way round.
modes:
  hold:
    steps:
      - { set: discharge_limit, to: 0 }
      - { set: discharge_limiting, to: true }
  grid_charge:
    steps:
      - { set: grid_charging, to: true }
      - { set: discharge_limit, to: $minus_power }
      - { set: discharge_limiting, to: true }
  limit_charge:
    steps:
      - { set: charge_limit, to: $power }
      - { set: charge_limiting, to: true }
  export:
    steps:
      - { set: charge_limit, to: $minus_power }
      - { set: charge_limiting, to: true }
