name: Batcontrol Edge
version: 0.1.0
slug: batcontrol_edge
description: Plans your home battery against prices, sun and consumption, and can say why.
arch:
  - aarch64
  - amd64
init: false
# Longer than the service's timeout-kill, within which we hand the inverter back.
timeout: 35
homeassistant_api: true
ingress: true
panel_icon: mdi:home-battery
panel_title: Batcontrol
# A discovered add-on's tools follow its panel. Writes are for administrators all the same.
panel_admin: false
discovery:
  - mcp
services:
  - mqtt:want
ports:
  8099/tcp: null
# A live SQLite database cannot be copied file by file. A restore starts from the snapshot.
backup_pre: /usr/bin/batcontrol-edge snapshot --data /data
backup_exclude:
  - batcontrol.db*
  - server.lock
  - damaged
  - snapshots/previous.db
  - snapshots/before-migration.db
  - snapshots/unfinished-*
# From here on, `npm run generate:options` writes this file from src/options/.
options:
  inverters: []
  tariff:
    time_of_use: []
    network_charges: []
    billed_hourly: false
    export_time_of_use: []
  solar:
    forecast_entities: []
    power_entities: []
  consumption:
    default_daily_wh: 10000
  grid: {}
  car: {}
  planner:
    slot_minutes: "15"
    wear_cost_per_kwh: 0.02
    min_price_difference_per_kwh: 0
    backup_reserve_percent: 0
    grid_charge_ceiling_percent: 100
    allow_export: false
    peak_shaving: true
  control:
    enabled: false
    daily_write_budget: 48
  mcp:
    enabled: false
    allow_writes: false
  voice:
    role: viewer
    all_tools: false
  api:
    auth_token: ""
    mcp_auth_token: ""
    rate_limit_per_minute: 600
    allowed_origins: []
  entities:
    enabled: true
    override_controls: false
    mqtt_url: ""
  log_level: info
schema:
  inverters:
    - id: str?
      soc_entity: str?
      power_entity: str?
      power_positive: list(charging|discharging)?
      capacity_wh: float(100,1000000)?
      max_charge_w: float(50,500000)?
      max_discharge_w: float(50,500000)?
      min_soc_percent: float(0,99)?
      max_soc_percent: float(1,100)?
      charge_efficiency_percent: float(50,100)?
      discharge_efficiency_percent: float(50,100)?
      profile: list(huawei|sungrow|solax|deye|goodwe|solaredge|foxess|sigenergy|fronius|givenergy|victron|script)?
      script: str?
      modes: str?
      readback_entity: str?
      battery_voltage: float(12,1500)?
      profile_entities: str?
  tariff:
    price_entity: str?
    price_unit: str?
    fixed_price_per_kwh: float(-100000,100000)?
    time_of_use:
      - str?
    fees_per_kwh: float(-100000,100000)?
    network_charges:
      - str?
    vat_percent: float(0,100)?
    billed_hourly: bool?
    export_entity: str?
    export_price_per_kwh: float(-100000,100000)?
    export_time_of_use:
      - str?
    export_factor: float(-10,10)?
    export_offset_per_kwh: float(-100000,100000)?
  solar:
    forecast_entities:
      - str?
    power_entities:
      - str?
  consumption:
    entity: str?
    default_daily_wh: float(100,1000000)?
  grid:
    power_entity: str?
    power_positive: list(import|export)?
    import_limit_w: float(100,1000000)?
    feed_in_limit_w: float(0,1000000)?
  car:
    charging_entity: str?
    meter_entity: str?
  planner:
    slot_minutes: list(15|30|60)?
    wear_cost_per_kwh: float(0,1000)?
    min_price_difference_per_kwh: float(0,1000)?
    backup_reserve_percent: float(0,100)?
    grid_charge_ceiling_percent: float(0,100)?
    allow_export: bool?
    peak_shaving: bool?
    not_full_before: str?
  control:
    enabled: bool?
    daily_write_budget: float(1,1000)?
  mcp:
    enabled: bool?
    allow_writes: bool?
  voice:
    role: list(viewer|operator)?
    all_tools: bool?
  api:
    auth_token: password?
    mcp_auth_token: password?
    rate_limit_per_minute: float(1,100000)?
    allowed_origins:
      - str?
  entities:
    enabled: bool?
    override_controls: bool?
    mqtt_url: password?
  log_level: list(debug|info|warn|error)?
