id: sigenergy
name: Sigenergy
source:
  integration: TypQxQ/Sigenergy-Local-Modbus
  version: 1.2.7 (commit 51d505c)
tested_on_hardware: false
if_we_die: >-
  No command expires. The guard lets go within 3 minutes. If Home Assistant is down too, the command stands until it is
  back.
notes:
  - Remote EMS must be switched on, with its control mode on Maximum Self Consumption.
  - >-
    Owners report that the limits apply only in the command modes. So a hold is a charge at 0 kW, which stores no
    surplus and is lifted while the meter shows that the sun covers the house. There is no charge limit.
platforms: [sigen]
setup: Turn off the integration's read-only mode, enable the plant's control entities, and switch Remote EMS on.
entities:
  remote: { domain: switch, keys: [plant_remote_ems_enable] }
  ems_mode: { domain: select, keys: [plant_remote_ems_control_mode] }
  charge_limit: { domain: number, keys: [plant_ess_max_charging_limit], unit: kW }
  discharge_limit: { domain: number, keys: [plant_ess_max_discharging_limit], unit: kW }
requires:
  - { entity: remote, is: "on" }

self_consumption:
  - { set: ems_mode, to: Maximum Self Consumption }
  - { set: discharge_limit, to: $found }
  - { set: charge_limit, to: $found }

modes:
  hold:
    fixed_power: true
    steps:
      - { set: charge_limit, to: 0 }
      - { set: ems_mode, to: Command Charging (PV First) }
  grid_charge:
    fixed_power: true
    steps:
      - { set: charge_limit, to: $power }
      - { set: ems_mode, to: Command Charging (PV First) }
  export:
    fixed_power: true
    steps:
      - { set: discharge_limit, to: $power }
      - { set: ems_mode, to: Command Discharging (PV First) }
