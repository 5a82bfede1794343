id: goodwe
name: GoodWe
source:
  integration: mletenay/home-assistant-goodwe-inverter
  version: 0.9.9.30 (commit 40e2998)
tested_on_hardware: false
if_we_die: >-
  No command expires. The guard lets go within 3 minutes. If Home Assistant is down too, the command stands until it is
  back.
notes:
  - A hold is standby, which stores no surplus. So it is lifted while the meter shows that the sun covers the house.
  - There is no charge limit, because the integration has no control for one.
platforms: [goodwe]
setup: Install the GoodWe integration from HACS. The one in Home Assistant itself has no EMS mode.
entities:
  ems_mode: { domain: select, keys: [ems_mode] }
  power: { domain: number, keys: [ems_power_limit], unit: W }

self_consumption:
  - { set: ems_mode, to: auto }
  - { set: power, to: $found }

modes:
  hold:
    fixed_power: true
    steps:
      - { set: ems_mode, to: battery_standby }
  grid_charge:
    fixed_power: true
    steps:
      - { set: power, to: $power }
      - { set: ems_mode, to: charge_battery }
  export:
    fixed_power: true
    steps:
      - { set: power, to: $power }
      - { set: ems_mode, to: discharge_battery }
