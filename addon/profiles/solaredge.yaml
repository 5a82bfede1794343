id: solaredge
name: SolarEdge
source:
  integration: WillCodeForCats/solaredge-modbus-multi
  version: 3.3.6 (commit f0ab4b1)
tested_on_hardware: false
if_we_die: >-
  A forced charge or export ends in the inverter within 60 minutes, even if Home Assistant is down too. The charge and
  discharge limits may stay until the guard puts them back.
notes:
  - Storage Control Mode must be Remote Control, and Storage Default Mode must be Maximize Self Consumption.
  - The integration warns that frequent writes wear the inverter's flash. Consider a lower daily_write_budget.
platforms: [solaredge_modbus_multi]
setup: Switch on storage control in the integration's options, and set Storage Control Mode to Remote Control.
entities:
  control_mode: { domain: select, keys: [storage_control_mode] }
  default_mode: { domain: select, keys: [storage_default_mode] }
  command: { domain: select, keys: [storage_command_mode] }
  ac_charging: { domain: select, keys: [ac_charge_policy] }
  timeout: { domain: number, keys: [storage_command_timeout], unit: s }
  charge_limit: { domain: number, keys: [storage_charge_limit], unit: W, protective: true }
  discharge_limit: { domain: number, keys: [storage_discharge_limit], unit: W, protective: true }
requires:
  - { entity: control_mode, is: Remote Control }
  - { entity: default_mode, is: Maximize Self Consumption }

self_consumption:
  - { set: command, to: Maximize Self Consumption }
  - { set: ac_charging, to: $found }
  - { set: discharge_limit, to: $found }
  - { set: charge_limit, to: $found }
  - { set: timeout, to: $found }

# Every mode restarts the timeout, since the source does not say whether the limits outlast it.
modes:
  hold:
    expires_minutes: 60
    leaves_settings: true
    steps:
      - { set: timeout, to: $duration }
      - { set: command, to: Maximize Self Consumption, always: true }
      - { set: discharge_limit, to: 0 }
  grid_charge:
    expires_minutes: 60
    leaves_settings: true
    fixed_power: true
    steps:
      - { set: timeout, to: $duration }
      - { set: ac_charging, to: Always Allowed }
      - { set: charge_limit, to: $power }
      - { set: command, to: Charge from Solar Power and Grid, always: true }
  limit_charge:
    expires_minutes: 60
    leaves_settings: true
    steps:
      - { set: timeout, to: $duration }
      - { set: command, to: Maximize Self Consumption, always: true }
      - { set: charge_limit, to: $power }
  export:
    expires_minutes: 60
    leaves_settings: true
    fixed_power: true
    steps:
      - { set: timeout, to: $duration }
      - { set: discharge_limit, to: $power }
      - { set: command, to: Discharge to Maximize Export, always: true }
