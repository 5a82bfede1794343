id: huawei
name: Huawei
source:
  integration: wlcrs/huawei_solar
  version: 2.1.2 (commit 1fd5bd5)
tested_on_hardware: false
if_we_die: >-
  A forced charge or export ends in the inverter within 15 minutes, even if Home Assistant is down too. A hold or a
  charge limit stays until the guard lifts it.
notes:
  - The working mode stays yours. Keep it on Maximise self consumption.
platforms: [huawei_solar]
setup: Reconfigure the Huawei Solar integration with "elevate permissions".
entities:
  # The integration reads this one only every 15 minutes.
  forcible: { domain: sensor, keys: [forcible_charge_summary], refresh: true }
  work_mode: { domain: select, keys: [storage_working_mode_settings] }
  charge_limit: { domain: number, keys: [storage_maximum_charging_power], unit: W, protective: true }
  discharge_limit: { domain: number, keys: [storage_maximum_discharging_power], unit: W }

self_consumption:
  - { action: huawei_solar.stop_forcible_charge, on: forcible, data: { device_id: $device }, reads: Stopped }
  - { set: discharge_limit, to: $found }
  - { set: charge_limit, to: $found }

modes:
  hold:
    steps:
      - { set: discharge_limit, to: 0 }
  grid_charge:
    expires_minutes: 15
    fixed_power: true
    steps:
      - action: huawei_solar.forcible_charge
        on: forcible
        data: { device_id: $device, power: $power, duration: $duration }
        power_at_most: charge_limit
        reads: Charging at {power}W for
  limit_charge:
    steps:
      - { set: charge_limit, to: $power }
  export:
    expires_minutes: 15
    fixed_power: true
    steps:
      - action: huawei_solar.forcible_discharge
        on: forcible
        data: { device_id: $device, power: $power, duration: $duration }
        power_at_most: discharge_limit
        reads: Discharging at {power}W for
