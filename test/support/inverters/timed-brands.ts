import { LinkError } from "../../../src/homeassistant/link.ts";
import { fakeDevice } from "./device.ts";

// Inverters whose forced commands run on a timer. Names, options and ranges are those in each integration's source.

export function huawei(link, clock, serial?) {
  const device = fakeDevice(link, clock, "huawei_solar", serial);
  const naming = { uniqueId: `${serial}_forcible_charge_discharge_write`, translationKey: "forcible_charge_summary" };
  device.sensor("storage_state_of_capacity", 50, "%");
  device.sensor("summary", "Stopped", undefined, naming);
  device.select("storage_working_mode_settings", "maximise_self_consumption", [
    "maximise_self_consumption",
    "fully_fed_to_grid",
    "time_of_use_luna2000",
  ]);
  device.number("storage_maximum_charging_power", 4500, [0, 5000, 1], "W");
  device.number("storage_maximum_discharging_power", 4800, [0, 5000, 1], "W");
  let forced = { watts: null, summary: "Stopped" };
  const stop = () => {
    forced = { watts: null, summary: "Stopped" };
  };
  const countdown = device.timer(stop);
  const act = (name, run) => {
    const other = link.actions[name];
    link.actions[name] = (data) => (data.device_id === device.registry[0].deviceId ? run(data) : other(data));
  };
  const force = (verb, sign) => (data) => {
    if (!Number.isInteger(data.power) || data.power > 5000 || data.duration < 1 || data.duration > 1440) {
      throw new LinkError("home_assistant_error", "Power cannot be more than 5000W");
    }
    forced = { watts: sign * data.power, summary: `${verb} at ${data.power}W for ${data.duration} minutes` };
    countdown(data.duration * 60);
  };
  act("huawei_solar.forcible_charge", force("Charging", 1));
  act("huawei_solar.forcible_discharge", force("Discharging", -1));
  act("huawei_solar.stop_forcible_charge", stop);
  // Left alone, the summary is a quarter of an hour behind.
  link.actions["homeassistant.update_entity"] = () => device.set("summary", forced.summary);
  const behaviour = () => ({
    forcedW: forced.watts,
    mayDischarge: device.amount("storage_maximum_discharging_power") > 0,
    chargeLimitW: device.amount("storage_maximum_charging_power"),
  });
  return { ...device, behaviour };
}

export function solax(link, clock, serial?) {
  const device = fakeDevice(link, clock, "solax_modbus", serial);
  const controls = ["Power Control", "Grid Control", "Battery Control", "Self Use", "Feedin Priority", "No Discharge"];
  device.sensor("battery_capacity", 50, "%");
  device.sensor("battery_voltage_charge", 230.4, "V");
  device.select("remotecontrol_power_control", "Disabled", ["Disabled", ...controls.map((name) => `Enabled ${name}`)]);
  device.number("remotecontrol_active_power", 0, [-30000, 30000, 100], "W");
  device.number("remotecontrol_duration", 20, [0, 28800, 1], "s");
  device.number("remotecontrol_autorepeat_duration", 0, [0, 172800, 1], "s");
  device.number("battery_charge_max_current", 20, [0, 30, 0.1], "A");
  device.add("button", "remotecontrol_trigger", "unknown");
  let repeating = false;
  const stop = () => {
    repeating = false;
  };
  const countdown = device.timer(stop);
  device.onWrite("remotecontrol_trigger", () => {
    repeating = device.get("remotecontrol_power_control") !== "Disabled";
    countdown(device.amount("remotecontrol_autorepeat_duration"));
  });
  link.onConnectionChange(stop);
  const active = (control) => repeating && device.get("remotecontrol_power_control") === control;
  const behaviour = () => ({
    forcedW: active("Enabled Battery Control") ? device.amount("remotecontrol_active_power") : null,
    mayDischarge: !active("Enabled No Discharge"),
    chargeLimitW: device.amount("battery_charge_max_current") * 230.4,
  });
  return { ...device, behaviour };
}

export function solaredge(link, clock, serial?) {
  const device = fakeDevice(link, clock, "solaredge_modbus_multi", serial);
  const modes = [
    "Solar Power Only (Off)",
    "Charge from Clipped Solar Power",
    "Charge from Solar Power",
    "Charge from Solar Power and Grid",
    "Discharge to Maximize Export",
    "Discharge to Minimize Import",
    "Maximize Self Consumption",
  ];
  const controlModes = ["Disabled", "Maximize Self Consumption", "Time of Use", "Backup Only", "Remote Control"];
  device.sensor("B1_battery_soe", 50, "%");
  device.select("storage_control_mode", "Remote Control", controlModes);
  device.select("ac_charge_policy", "Disabled", [
    "Disabled",
    "Always Allowed",
    "Fixed Energy Limit",
    "Percent of Production",
  ]);
  device.select("storage_default_mode", modes[6], modes);
  device.select("storage_command_mode", modes[6], modes);
  device.number("storage_command_timeout", 1800, [0, 86400, 1], "s");
  device.number("storage_ac_charge_limit", 0, [0, 100, 1], "%");
  device.number("storage_charge_limit", 5000, [0, 1_000_000, 1], "W");
  device.number("storage_discharge_limit", 5000, [0, 1_000_000, 1], "W");
  const countdown = device.timer(() => device.set("storage_command_mode", device.get("storage_default_mode")));
  device.onWrite("storage_command_mode", (mode) => {
    device.set("storage_command_mode", mode);
    countdown(device.amount("storage_command_timeout"));
  });
  function behaviour() {
    const [chargeLimitW, dischargeLimitW] = [
      device.amount("storage_charge_limit"),
      device.amount("storage_discharge_limit"),
    ];
    const mode = device.get("storage_command_mode");
    const charges = mode === modes[3] && device.get("ac_charge_policy") === "Always Allowed";
    const exportW = mode === modes[4] ? -dischargeLimitW : null;
    return { forcedW: charges ? chargeLimitW : exportW, mayDischarge: dischargeLimitW > 0, chargeLimitW };
  }
  return { ...device, behaviour };
}

export function givenergy(link, clock, serial?) {
  const device = fakeDevice(link, clock, "mqtt", serial);
  const delays = "Normal Running Cancel 2 5 10 15 30 45 60 75 90 105 120 135 150 165 180".split(" ");
  const [capacityWh, fullW] = [9520, 3600];
  device.sensor("SOC", 50, "%");
  device.number("Force_Charge_Num", 0, [0, 240, 1], undefined);
  device.number("Battery_Charge_Rate_AC", 100, [0, 100, 1], "%");
  for (const [force, rate] of [
    ["Force_Charge", "Battery_Charge_Rate"],
    ["Force_Export", "Battery_Discharge_Rate"],
  ]) {
    device.select(force, "Normal", delays);
    device.number(rate, fullW, [0, fullW, 1], "W");
    device.onWrite(rate, (watts) => {
      const stored = Math.floor((Math.floor((watts / capacityWh) * 100) * capacityWh) / 100);
      device.set(rate, watts < fullW ? stored : fullW);
    });
    let rateBefore = null;
    const countdown = device.timer(() => {
      device.set(rate, rateBefore);
      device.set(force, "Normal");
    });
    device.onWrite(force, (choice) => {
      const running = device.get(force) === "Running";
      // GivTCP queues the end as a job.
      if (choice === "Cancel") return running && countdown(2);
      if (!running) rateBefore = device.get(rate);
      device.set(rate, fullW);
      device.set(force, "Running");
      return countdown(Number(choice) * 60);
    });
  }
  function behaviour() {
    const [chargeLimitW, dischargeW] = [device.amount("Battery_Charge_Rate"), device.amount("Battery_Discharge_Rate")];
    const exportW = device.get("Force_Export") === "Running" ? -dischargeW : null;
    const forcedW = device.get("Force_Charge") === "Running" ? chargeLimitW : exportW;
    return { forcedW, mayDischarge: dischargeW > 0, chargeLimitW };
  }
  return { ...device, behaviour };
}

/** An owner's script that ends its command after `duration_minutes`, and reports its mode. */
export function script(link, clock, serial?) {
  const device = fakeDevice(link, clock, "script", serial);
  device.sensor("level", 50, "%");
  device.add("script", "battery", "off", { mode: "single" });
  device.add("input_select", "mode", "self_consumption");
  let powerW = 0;
  const countdown = device.timer(() => device.set("mode", "self_consumption"));
  const other = link.actions["script.turn_on"];
  link.actions["script.turn_on"] = ({ entity_id, variables }) => {
    if (entity_id !== device.id("battery")) return other?.({ entity_id, variables });
    if (device.get("battery") !== "off") return undefined;
    powerW = variables.power_w;
    countdown(variables.duration_minutes * 60 || null);
    return device.set("mode", variables.mode);
  };
  link.actions["script.turn_off"] = ({ entity_id }) => link.setState(entity_id, "off");
  const behaviour = () => ({
    forcedW: { grid_charge: powerW, export: -powerW }[device.get("mode")] ?? null,
    mayDischarge: device.get("mode") !== "hold",
    chargeLimitW: device.get("mode") === "limit_charge" ? powerW : 5000,
  });
  return { ...device, behaviour, options: { script: device.id("battery"), readback_entity: device.id("mode") } };
}
