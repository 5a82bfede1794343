configuration:
  inverters:
    name: Inverters
    description: One item for each battery. Leave the list empty to have them detected; what you set wins over detection.
    fields:
      id:
        name: Name
        description: A short name, such as garage, by which tools and keys refer to this inverter.
      soc_entity:
        name: Level sensor
        description: The sensor for the state of charge, in percent.
      power_entity:
        name: Power sensor
        description: The sensor for the battery's charging and discharging power.
      power_positive:
        name: Positive power means
        description: What the battery is doing while its power sensor is above zero. Detected if not set.
      capacity_wh:
        name: Capacity (Wh)
        description: What the battery holds from 0 to 100 %, in Wh. For 10 kWh, write 10000.
      max_charge_w:
        name: Highest charging power (W)
        description: The most that the battery can take, in W. For 5 kW, write 5000.
      max_discharge_w:
        name: Highest discharging power (W)
        description: The most that the battery can give, in W.
      min_soc_percent:
        name: Lowest level (%)
        description: The plan does not discharge below this. Use the inverter's own limit.
      max_soc_percent:
        name: Highest level (%)
        description: The plan does not charge above this.
      charge_efficiency_percent:
        name: Charging efficiency (%)
        description: The share of the charging energy that ends up stored.
      discharge_efficiency_percent:
        name: Discharging efficiency (%)
        description: The share of the stored energy that reaches the house.
      profile:
        name: Profile
        description: "How this inverter is commanded: by its brand, or by a script of your own. Detected if not set."
      script:
        name: Script
        description: For the profile script. It is run with the variables inverter_id, mode, power_w and duration_minutes.
      modes:
        name: Modes
        description:
          The modes that this inverter may be given besides self_consumption, separated by commas, such as hold,
          grid_charge.
      readback_entity:
        name: Read-back entity
        description: For the profile script. An entity whose state is the mode in force, to confirm each command.
      battery_voltage:
        name: Battery voltage (V)
        description: The battery's nominal voltage, for inverters whose limits are set in amperes.
      profile_entities:
        name: Entities of the profile
        description:
          Only where the profile does not find an entity by itself. Pairs of role=entity_id, separated by commas; the
          health report names the role.
  tariff:
    name: Tariff
    description: What a kWh costs and earns, in Home Assistant's currency.
    fields:
      price_entity:
        name: Price sensor
        description: The entity of your price integration. Detected if not set.
      price_unit:
        name: Unit of the price sensor
        description: Such as ct/kWh or EUR/MWh, where the sensor names none.
      fixed_price_per_kwh:
        name: Fixed price
        description:
          "One import price for each kWh, in place of a sensor: 0.32 is 32 cents. With time bands, the price outside
          them."
      time_of_use:
        name: Time bands
        description: Import prices by day and time, in place of a sensor. One band for each item, such as mon-fri 7:00-22:00 0.32.
      fees_per_kwh:
        name: Fees for each kWh
        description: Added to the import price before VAT. Set it if your sensor gives the bare market price.
      network_charges:
        name: Network charges by time
        description: Added to the import price before VAT. One band for each item, such as mon-fri 17:00-21:00 0.12.
      vat_percent:
        name: VAT (%)
        description: Added to the import price, fees and network charges. Leave it out if they include it.
      billed_hourly:
        name: Billed by the hour
        description: Your contract bills each hour at the mean of its quarter-hour prices.
      export_entity:
        name: Export price sensor
        description: The entity with the prices that you are paid for feeding in.
      export_price_per_kwh:
        name: Fixed export price
        description: "What you are paid for each kWh fed in: 0.08 is 8 cents. With export bands, the price outside them."
      export_time_of_use:
        name: Export time bands
        description: Export prices by day and time. One band for each item, such as 16:00-19:00 0.25.
      export_factor:
        name: Export factor
        description: "For an export price that follows the market: the market price is multiplied by this."
      export_offset_per_kwh:
        name: Export offset
        description: "For an export price that follows the market: added to each kWh after the factor. Negative for a fee."
  solar:
    name: Solar
    description: The solar forecast and the measured output. Both are taken from the Energy dashboard if not set.
    fields:
      forecast_entities:
        name: Forecast sensors
        description: The entities that carry the solar forecast. One for each roof is enough.
      power_entities:
        name: Output sensors
        description: The sensors for solar power now. They are added up.
  consumption:
    name: Consumption
    description: The house's consumption is learnt from Home Assistant's statistics.
    fields:
      entity:
        name: Consumption sensor
        description:
          A power or energy sensor for the whole house, the car included. Worked out from the Energy dashboard if not
          set.
      default_daily_wh:
        name: Daily consumption (Wh)
        description: Assumed only until there is a history to learn from.
  grid:
    name: Grid
    description: The meter and the limits of the grid connection.
    fields:
      power_entity:
        name: Grid power sensor
        description: The sensor for the power at the grid connection. Detected if not set.
      power_positive:
        name: Positive power means
        description: Which way power flows while that sensor is above zero. Detected if not set.
      import_limit_w:
        name: Import limit (W)
        description: Charging from the grid is slowed so that house and battery together stay below this.
      feed_in_limit_w:
        name: Feed-in limit (W)
        description: The most that you may feed in. The plan keeps room in the battery for sun that would be cut off.
  car:
    name: Car
    description: Keeps the battery from being emptied into an electric car.
    fields:
      charging_entity:
        name: Charging sensor
        description: An entity that is on while the car charges. Detected with evcc.
      meter_entity:
        name: Charger's meter
        description: The charger's meter, so that the car is left out of the learnt consumption.
  planner:
    name: Planner
    description: What the plan may do, and what it counts as a cost.
    fields:
      slot_minutes:
        name: Slot length (minutes)
        description: The length of one step of the plan.
      wear_cost_per_kwh:
        name: Wear for each kWh
        description: "What wear costs for each kWh discharged, in your currency: 0.02 is two cents."
      min_price_difference_per_kwh:
        name: Least price difference
        description: What a kWh charged from the grid must gain, beyond losses and wear, in your currency.
      backup_reserve_percent:
        name: Backup reserve (%)
        description: The level that is kept for a power cut.
      grid_charge_ceiling_percent:
        name: Ceiling for grid charging (%)
        description: Charging from the grid ends at this level. The sun may fill the rest.
      allow_export:
        name: Sell from the battery
        description: Lets the plan discharge into the grid when that pays. Check that your contract allows it.
      peak_shaving:
        name: Peak shaving
        description: Lets the plan slow the morning's charging, to keep room for sun that would be cut off or badly paid.
      not_full_before:
        name: Not full before
        description: A time such as 14:00, before which the sun should not have filled the battery.
  control:
    name: Control
    description: Whether the plan is only advice, or is sent to the inverter.
    fields:
      enabled:
        name: Control the battery
        description:
          Off, nothing is sent to any inverter. On, the plan is carried out, and a guard automation is installed in
          Home Assistant, which returns the inverter to self-consumption if this add-on stops.
      daily_write_budget:
        name: Commands a day
        description: For each inverter, to spare its memory. A command that is needed for safety is always sent.
  mcp:
    name: Assistants (MCP)
    description: Lets an assistant ask about the battery over the Model Context Protocol.
    fields:
      enabled:
        name: Serve MCP
        description: Opens the MCP endpoint, and offers it to Home Assistant under Devices & services.
      allow_writes:
        name: Allow changes
        description:
          Lets keys with the role operator or admin set overrides and charge goals, and admin keys change settings.
          Needs MCP to be on.
  voice:
    name: Voice
    description: What Home Assistant's own assistant gets over MCP.
    fields:
      role:
        name: Role
        description: A viewer can only ask. An operator can also set overrides and charge goals, if changes are allowed.
      all_tools:
        name: List all tools
        description: Off, the assistant is given a short list of tools, which keeps spoken commands quick.
  api:
    name: API
    description: Access for programs outside Home Assistant.
    fields:
      auth_token:
        name: Token
        description: A long random text of your choice that opens REST for reading, and MCP too while the MCP token is empty.
      mcp_auth_token:
        name: MCP token
        description: A long random text of your choice that opens only MCP, for reading.
      rate_limit_per_minute:
        name: Calls a minute
        description: The limit for each token or key.
      allowed_origins:
        name: Allowed origins
        description: Web pages that may call the API from a browser, such as https://home.example:8443.
  entities:
    name: Entities
    description: Our own entities in Home Assistant, for dashboards and automations.
    fields:
      enabled:
        name: Publish entities
        description: Publishes the mode, its reason, the next change and the savings, over MQTT if there is a broker.
      override_controls:
        name: Override controls
        description:
          Adds controls with which automations can override the plan. Needs MQTT, and MCP with writes allowed. Whoever
          can use the broker can use them.
      mqtt_url:
        name: MQTT broker
        description: Only for a broker that is not an add-on, such as mqtt://user:password@192.168.1.5:1883.
  log_level:
    name: Log level
    description: How much is written to the log.
network:
  8099/tcp:
    REST and MCP for programs outside Home Assistant. Needs a token or key, and is not encrypted. The dashboard and
    Assist work without it.
