id: foxess
name: FoxESS
source:
  integration: nathanmarlor/foxess_modbus
  version: 2026-06-24 (commit 90046fe)
tested_on_hardware: false
if_we_die: >-
  The integration keeps a command alive until the guard lets go, within 3 minutes. If Home Assistant is down too, a
  charge falls back to Back-up and an export to Feed-in First, until the guard runs.
notes:
  - The power of a forced charge or export is that at the inverter's AC side, so the sun adds to or takes from it.
platforms: [foxess_modbus]
setup: Not every model and connection has these entities. See the integration's table of supported features.
entities:
  work_mode: { domain: select, keys: [work_mode] }
  charge_power: { domain: number, keys: [force_charge_power], unit: kW }
  discharge_power: { domain: number, keys: [force_discharge_power], unit: kW }
  charge_limit: { domain: number, keys: [max_charge_current], unit: A, protective: true }
  discharge_limit: { domain: number, keys: [max_discharge_current], unit: A }
  voltage: { domain: sensor, keys: [invbatvolt, invbatvolt_1], unit: V }

self_consumption:
  - { set: work_mode, to: Self Use }
  - { set: charge_power, to: $found }
  - { set: discharge_power, to: $found }
  - { set: discharge_limit, to: $found }
  - { set: charge_limit, to: $found }

modes:
  hold:
    steps:
      - { set: discharge_limit, to: 0 }
  grid_charge:
    fixed_power: true
    steps:
      - { set: charge_power, to: $power }
      - { set: work_mode, to: Force Charge }
  limit_charge:
    steps:
      - { set: charge_limit, to: $power }
  export:
    fixed_power: true
    steps:
      - { set: discharge_power, to: $power }
      - { set: work_mode, to: Force Discharge }
