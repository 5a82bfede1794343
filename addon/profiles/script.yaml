id: script
name: Script
source:
  integration: Home Assistant's script integration
  version: "2026.12.2"
tested_on_hardware: false
if_we_die: >-
  The command stands until your script ends it after duration_minutes. The guard runs the script with self_consumption
  within 3 minutes.
notes:
  - What each mode does is up to your script. Leave out those it cannot do with the option modes.
setup: Set the inverter's script option to a script that exists.
entities:
  script: { domain: script }
  readback: { domain: sensor }
settle_seconds: 0

self_consumption:
  - action: script.turn_on
    on: script
    data:
      entity_id: $entity
      variables: { inverter_id: $inverter_id, mode: self_consumption, power_w: 0, duration_minutes: 0 }
    reads: self_consumption
    reads_from: readback

modes:
  hold:
    expires_minutes: 15
    steps:
      - action: script.turn_on
        on: script
        data:
          entity_id: $entity
          variables: { inverter_id: $inverter_id, mode: hold, power_w: $power, duration_minutes: $duration }
        reads: hold
        reads_from: readback
  grid_charge:
    expires_minutes: 15
    steps:
      - action: script.turn_on
        on: script
        data:
          entity_id: $entity
          variables: { inverter_id: $inverter_id, mode: grid_charge, power_w: $power, duration_minutes: $duration }
        reads: grid_charge
        reads_from: readback
  limit_charge:
    expires_minutes: 15
    steps:
      - action: script.turn_on
        on: script
        data:
          entity_id: $entity
          variables: { inverter_id: $inverter_id, mode: limit_charge, power_w: $power, duration_minutes: $duration }
        reads: limit_charge
        reads_from: readback
  export:
    expires_minutes: 15
    steps:
      - action: script.turn_on
        on: script
        data:
          entity_id: $entity
          variables: { inverter_id: $inverter_id, mode: export, power_w: $power, duration_minutes: $duration }
        reads: export
        reads_from: readback
