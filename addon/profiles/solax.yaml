id: solax
name: SolaX
source:
  integration: wills106/homeassistant-solax-modbus
  version: 2026.08.2 (commit 27875b3b)
tested_on_hardware: false
if_we_die: >-
  A hold, a forced charge or an export ends within 15 minutes, and within seconds if Home Assistant is down too. A
  charge limit stays until the guard lifts it.
notes:
  - For Gen4 and Gen5. The integration must poll more often than its remote control duration, 20 seconds by default.
  - The charge limit is a stored setting, and wears the inverter's memory. The other modes do not.
platforms: [solax_modbus]
setup: Remote control needs a Gen4 or Gen5 inverter.
entities:
  control: { domain: select, keys: [remotecontrol_power_control] }
  power: { domain: number, keys: [remotecontrol_active_power], unit: W }
  repeat: { domain: number, keys: [remotecontrol_autorepeat_duration], unit: s }
  trigger: { domain: button, keys: [remotecontrol_trigger] }
  charge_limit: { domain: number, keys: [battery_charge_max_current], unit: A, protective: true }
  voltage: { domain: sensor, keys: [battery_voltage_charge, battery_1_voltage_charge], unit: V }

self_consumption:
  - { set: control, to: Disabled }
  - { press: trigger }
  - { set: power, to: $found }
  - { set: repeat, to: $found }
  - { set: charge_limit, to: $found }

modes:
  hold:
    expires_minutes: 15
    steps:
      - { set: control, to: Enabled No Discharge }
      - { set: repeat, to: $duration }
      - { press: trigger }
  grid_charge:
    expires_minutes: 15
    fixed_power: true
    steps:
      - { set: power, to: $power }
      - { set: control, to: Enabled Battery Control }
      - { set: repeat, to: $duration }
      - { press: trigger }
  limit_charge:
    steps:
      - { set: charge_limit, to: $power }
  export:
    expires_minutes: 15
    fixed_power: true
    steps:
      - { set: power, to: $minus_power }
      - { set: control, to: Enabled Battery Control }
      - { set: repeat, to: $duration }
      - { press: trigger }
