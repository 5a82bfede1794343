id: sungrow
name: Sungrow
source:
  integration: mkaiser/Sungrow-SHx-Inverter-Modbus-Home-Assistant
  version: 2026-05-04 (commit 63beec6)
tested_on_hardware: false
if_we_die: >-
  No command expires. The guard lets go within 3 minutes. If Home Assistant is down too, the command stands until it is
  back.
notes:
  - A hold still lets 10 W out, which is the lowest limit that the inverter takes.
platforms: [template]
setup: Use a version of modbus_sungrow.yaml that has select and number entities.
entities:
  ems_mode: { domain: select, keys: [uid_ems_mode] }
  forced: { domain: select, keys: [uid_battery_forced_charge_discharge] }
  forced_power: { domain: number, keys: [uid_battery_forced_charge_discharge_power], unit: W }
  charge_limit: { domain: number, keys: [uid_battery_max_charge_power], unit: W, protective: true }
  discharge_limit: { domain: number, keys: [uid_battery_max_discharge_power], unit: W }

self_consumption:
  - { set: ems_mode, to: Self-consumption mode (default) }
  - { set: forced, to: Stop (default) }
  - { set: forced_power, to: $found }
  - { set: discharge_limit, to: $found }
  - { set: charge_limit, to: $found }

modes:
  hold:
    steps:
      - { set: discharge_limit, to: 10 }
  grid_charge:
    fixed_power: true
    steps:
      - { set: forced_power, to: $power }
      - { set: forced, to: Forced charge }
      - { set: ems_mode, to: Forced mode }
  limit_charge:
    steps:
      - { set: charge_limit, to: $power }
  export:
    fixed_power: true
    steps:
      - { set: forced_power, to: $power }
      - { set: forced, to: Forced discharge }
      - { set: ems_mode, to: Forced mode }
