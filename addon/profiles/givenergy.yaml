id: givenergy
name: GivEnergy
source:
  integration: britkat1980/giv_tcp
  version: 2025-11-10 (commit b6a3ba8)
tested_on_hardware: false
if_we_die: >-
  GivTCP ends a forced charge or export within 60 minutes, if it is still running itself. The guard lets go within 3
  minutes, and lifts a hold or a charge limit.
notes:
  - The mode stays yours. Keep it on Eco.
  - GivTCP starts a forced charge or export at full power, so that lasts some seconds before the rate is set.
  - During an export GivTCP lowers the inverter's own reserve to 4 %.
platforms: [mqtt]
setup: Switch on GivTCP's MQTT discovery for Home Assistant.
entities:
  force_charge: { domain: select, keys: [force_charge] }
  force_export: { domain: select, keys: [force_export] }
  # The inverter stores a rate as a whole percentage of the battery's capacity.
  charge_rate: { domain: number, keys: [battery_charge_rate], unit: W, tolerance: 200, protective: true }
  discharge_rate: { domain: number, keys: [battery_discharge_rate], unit: W, tolerance: 200, protective: true }
# When a forced command ends, GivTCP puts back the rate that it saw at its start.
via_self_consumption: true

self_consumption:
  - { set: force_charge, to: Cancel, reads: Normal }
  - { set: force_export, to: Cancel, reads: Normal }
  - { set: discharge_rate, to: $found, always: true }
  - { set: charge_rate, to: $found, always: true }

modes:
  hold:
    steps:
      - { set: discharge_rate, to: 0, always: true }
  grid_charge:
    expires_minutes: 60
    leaves_settings: true
    fixed_power: true
    steps:
      - { set: force_charge, to: "60", reads: Running, always: true }
      - { set: charge_rate, to: $power, always: true }
  limit_charge:
    steps:
      - { set: charge_rate, to: $power }
  export:
    expires_minutes: 60
    leaves_settings: true
    fixed_power: true
    steps:
      - { set: force_export, to: "60", reads: Running, always: true }
      - { set: discharge_rate, to: $power, always: true }
