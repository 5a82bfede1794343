id: victron
name: Victron
source:
  integration: Home Assistant's victron_gx integration
  version: 2026.12.2, with victron-mqtt 2026.11.6
tested_on_hardware: false
if_we_die: >-
  No command expires. The guard lets go within 3 minutes. If Home Assistant is down too, the command stands until it is
  back.
notes:
  - There is no grid charge and no export, because the setpoints in the source steer the grid and not the battery.
  - A hold stops the inverter, so sun on the DC side goes to the battery and not to the house.
  - The charge limit needs DVCC. Dynamic ESS must be off.
platforms: [victron_gx, victron_mqtt]
setup: These entities need a system with the ESS assistant.
entities:
  inverter_limit: { domain: number, keys: [system_ess_max_inverter_power_limit], unit: W }
  charge_limit: { domain: number, keys: [system_ess_max_charge_current], unit: A, protective: true }
  voltage: { domain: sensor, keys: [system_dc_battery_voltage], unit: V }

self_consumption:
  - { set: inverter_limit, to: $found }
  - { set: charge_limit, to: $found }

modes:
  hold:
    steps:
      - { set: inverter_limit, to: 0 }
  limit_charge:
    steps:
      - { set: charge_limit, to: $power }
