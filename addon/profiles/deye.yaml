id: deye
name: Deye / Sunsynk
source:
  integration: davidrapan/ha-solarman
  version: 2026-05-03 (commit ac1d88b)
tested_on_hardware: false
if_we_die: >-
  No command expires. The guard lets go within 3 minutes. If Home Assistant is down too, the command stands until it is
  back.
notes:
  - A grid charge borrows all six time-of-use programs and puts them back, which is up to 30 stored writes.
  - Your own programs rule between commands, so they should not charge from the grid.
  - A hold sets the discharge current to 0 A, which may also keep the battery from covering a power cut.
  - There is no export, because the source shows no control for its power.
platforms: [solarman]
setup: Choose the deye_hybrid or deye_p3 definition in the Solarman integration.
entities:
  charge_limit: { domain: number, keys: [battery_max_charging_current], unit: A, protective: true }
  discharge_limit: { domain: number, keys: [battery_max_discharging_current], unit: A }
  grid_current: { domain: number, keys: [battery_grid_charging_current], unit: A, protective: true }
  grid_charging: { domain: switch, keys: [battery_grid_charging] }
  time_of_use: { domain: select, keys: [time_of_use] }
  work_mode: { domain: select, keys: [work_mode] }
  voltage: { domain: sensor, keys: [battery_voltage], unit: V }
  source_1: { domain: select, keys: [program_1_charging] }
  source_2: { domain: select, keys: [program_2_charging] }
  source_3: { domain: select, keys: [program_3_charging] }
  source_4: { domain: select, keys: [program_4_charging] }
  source_5: { domain: select, keys: [program_5_charging] }
  source_6: { domain: select, keys: [program_6_charging] }
  level_1: { domain: number, keys: [program_1_soc], unit: "%" }
  level_2: { domain: number, keys: [program_2_soc], unit: "%" }
  level_3: { domain: number, keys: [program_3_soc], unit: "%" }
  level_4: { domain: number, keys: [program_4_soc], unit: "%" }
  level_5: { domain: number, keys: [program_5_soc], unit: "%" }
  level_6: { domain: number, keys: [program_6_soc], unit: "%" }

self_consumption:
  - { set: grid_charging, to: $found }
  - { set: source_1, to: $found }
  - { set: source_2, to: $found }
  - { set: source_3, to: $found }
  - { set: source_4, to: $found }
  - { set: source_5, to: $found }
  - { set: source_6, to: $found }
  - { set: time_of_use, to: $found }
  - { set: level_1, to: $found }
  - { set: level_2, to: $found }
  - { set: level_3, to: $found }
  - { set: level_4, to: $found }
  - { set: level_5, to: $found }
  - { set: level_6, to: $found }
  - { set: grid_current, to: $found }
  - { set: discharge_limit, to: $found }
  - { set: charge_limit, to: $found }

modes:
  hold:
    steps:
      - { set: discharge_limit, to: 0 }
  grid_charge:
    steps:
      - { set: grid_current, to: $power }
      - { set: level_1, to: 100 }
      - { set: level_2, to: 100 }
      - { set: level_3, to: 100 }
      - { set: level_4, to: 100 }
      - { set: level_5, to: 100 }
      - { set: level_6, to: 100 }
      - { set: source_1, to: Grid }
      - { set: source_2, to: Grid }
      - { set: source_3, to: Grid }
      - { set: source_4, to: Grid }
      - { set: source_5, to: Grid }
      - { set: source_6, to: Grid }
      - { set: time_of_use, to: Week }
      - { set: grid_charging, to: true }
  limit_charge:
    steps:
      - { set: charge_limit, to: $power }
