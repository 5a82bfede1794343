import { LinkError } from "../../../src/homeassistant/link.ts";
import { fakeDevice } from "./device.ts";

// Inverters that keep a command until told otherwise. Names, options and ranges are those in each integration's source.

export function sungrow(link, clock, serial?) {
  const device = fakeDevice(link, clock, "template", serial);
  const uid = (key) => ({ uniqueId: `uid_${key}` });
  const emsModes = ["Self-consumption mode (default)", "Forced mode", "External EMS", "VPP"];
  const commands = ["Stop (default)", "Forced charge", "Forced discharge"];
  device.sensor("battery_level", 50, "%");
  device.select("ems_mode", emsModes[0], emsModes, uid("ems_mode"));
  device.select("command", commands[0], commands, uid("battery_forced_charge_discharge"));
  device.number("power", 0, [0, 5000, 100], "W", uid("battery_forced_charge_discharge_power"));
  device.number("max_charge", 4560, [10, 5000, 100], "W", uid("battery_max_charge_power"));
  device.number("max_discharge", 4200, [10, 5000, 100], "W", uid("battery_max_discharge_power"));
  const behaviour = () => ({
    forcedW:
      device.get("ems_mode") === "Forced mode"
        ? [0, 1, -1][commands.indexOf(device.get("command"))] * device.amount("power")
        : null,
    mayDischarge: device.amount("max_discharge") > 10,
    chargeLimitW: device.amount("max_charge"),
  });
  return { ...device, behaviour };
}

export function deye(link, clock, serial?) {
  const device = fakeDevice(link, clock, "solarman", serial);
  const named = (key, domain) => ({ uniqueId: `entry_${serial}_${key}_${domain}`, translationKey: key });
  const amps = (key, state) => device.number(key, state, [0, 240, 1], "A", named(key, "number"));
  const select = (key, state, options) => device.select(key, state, options, named(key, "select"));
  const programs = [1, 2, 3, 4, 5, 6];
  device.sensor("battery", 50, "%", named("battery", "sensor"));
  device.sensor("battery_voltage", 52.3, "V", named("battery_voltage", "sensor"));
  amps("battery_max_charging_current", 100);
  amps("battery_max_discharging_current", 110);
  amps("battery_grid_charging_current", 80);
  device.add("switch", "battery_grid_charging", "off", {}, named("battery_grid_charging", "switch"));
  select("work_mode", "Zero Export To CT", ["Export First", "Zero Export To Load", "Zero Export To CT"]);
  select("time_of_use", "Weekdays", ["Disabled", "Weekdays", "Weekend", "Week"]);
  for (const program of programs) {
    select(`program_${program}_charging`, "Disabled", ["Disabled", "Grid", "Generator", "Both"]);
    device.number(`program_${program}_soc`, 10 + program, [0, 100, 1], "%", named(`program_${program}_soc`, "number"));
  }
  const charges = () =>
    device.get("battery_grid_charging") === "on" &&
    device.get("time_of_use") === "Week" &&
    programs.every((n) => device.get(`program_${n}_charging`) === "Grid" && device.amount(`program_${n}_soc`) > 50);
  const behaviour = () => ({
    forcedW: charges() ? device.amount("battery_grid_charging_current") * 52.3 : null,
    mayDischarge: device.amount("battery_max_discharging_current") > 0,
    chargeLimitW: device.amount("battery_max_charging_current") * 52.3,
  });
  return { ...device, behaviour };
}

export function goodwe(link, clock, serial?) {
  const device = fakeDevice(link, clock, "goodwe", serial);
  const named = (key) => ({ uniqueId: `goodwe-${key}-${serial}`, translationKey: key });
  const modes =
    "auto charge_pv discharge_pv import_ac export_ac conserve off_grid battery_standby buy_power sell_power charge_battery discharge_battery";
  device.sensor("battery_soc", 50, "%", named("battery_soc"));
  device.select("ems_mode", "auto", modes.split(" "), named("ems_mode"));
  device.number("ems_power_limit", 10000, [0, 20000, 100], "W", named("ems_power_limit"));
  const behaviour = () => ({
    forcedW:
      { charge_battery: 1, discharge_battery: -1 }[device.get("ems_mode")] * device.amount("ems_power_limit") || null,
    mayDischarge: device.get("ems_mode") !== "battery_standby",
    chargeLimitW: 5000,
  });
  return { ...device, behaviour };
}

export function foxess(link, clock, serial?) {
  const device = fakeDevice(link, clock, "foxess_modbus", serial);
  device.sensor("battery_soc", 50, "%");
  device.sensor("invbatvolt", 210.5, "V");
  device.select("work_mode", "Self Use", ["Self Use", "Feed-in First", "Back-up", "Force Charge", "Force Discharge"]);
  device.number("force_charge_power", 6, [0, 6, 0.001], "kW");
  device.number("force_discharge_power", 6, [0, 6, 0.001], "kW");
  device.number("max_charge_current", 25, [0, 50, 0.1], "A");
  device.number("max_discharge_current", 35, [0, 50, 0.1], "A");
  // The inverter's watchdog runs out while Home Assistant is away.
  link.onConnectionChange((connected) => {
    const fallback = { "Force Charge": "Back-up", "Force Discharge": "Feed-in First" }[device.get("work_mode")];
    if (!connected && fallback) device.set("work_mode", fallback);
  });
  const behaviour = () => ({
    forcedW:
      {
        "Force Charge": 1000 * device.amount("force_charge_power"),
        "Force Discharge": -1000 * device.amount("force_discharge_power"),
      }[device.get("work_mode")] ?? null,
    mayDischarge: device.amount("max_discharge_current") > 0 && device.get("work_mode") !== "Back-up",
    chargeLimitW: device.amount("max_charge_current") * 210.5,
  });
  return { ...device, behaviour };
}

export function sigenergy(link, clock, serial?) {
  const device = fakeDevice(link, clock, "sigen", serial);
  device.sensor("plant_ess_soc", 50, "%");
  device.add("switch", "plant_remote_ems_enable", "on");
  device.select("plant_remote_ems_control_mode", "Maximum Self Consumption", [
    "PCS Remote Control",
    "Standby",
    "Maximum Self Consumption",
    "Command Charging (Grid First)",
    "Command Charging (PV First)",
    "Command Discharging (PV First)",
    "Command Discharging (ESS First)",
  ]);
  device.number("plant_ess_max_charging_limit", 100, [0, 100, 0.001], "kW");
  device.number("plant_ess_max_discharging_limit", 100, [0, 100, 0.001], "kW");
  function behaviour() {
    const mode = device.get("plant_remote_ems_control_mode");
    const charges = mode.startsWith("Command Charging");
    const exportW = mode.startsWith("Command Discharging")
      ? -1000 * device.amount("plant_ess_max_discharging_limit")
      : null;
    const chargeW = 1000 * device.amount("plant_ess_max_charging_limit") || null;
    return { forcedW: charges ? chargeW : exportW, mayDischarge: !charges, chargeLimitW: 5000 };
  }
  return { ...device, behaviour };
}

export function fronius(link, clock, serial?) {
  const device = fakeDevice(link, clock, "fronius", serial);
  const named = (key) => ({ uniqueId: `${serial}-modbus-${key}` });
  const limits = ["battery_charge_power_limit", "battery_discharge_power_limit"];
  device.sensor("state_of_charge", 50, "%");
  device.sensor("battery_power_limit_reference", 7680, "W", named("battery_power_limit_reference"));
  device.add("switch", "battery_grid_charging", "off", {}, named("battery_grid_charging"));
  const percent = (key) => (device.get(`${key}_enabled`) === "on" ? device.amount(key) : 100);
  for (const limit of limits) {
    device.number(limit, 100, [-100, 100, 1], "%", named(limit));
    device.add("switch", `${limit}_enabled`, "off", {}, named(`${limit}_enabled`));
    for (const key of [limit, `${limit}_enabled`]) {
      device.onWrite(key, (value) => {
        const before = device.get(key);
        device.set(key, value);
        if (percent(limits[0]) >= -percent(limits[1])) return;
        device.set(key, before);
        throw new LinkError("service_validation_error", "The limits leave no power between them");
      });
    }
  }
  function behaviour() {
    const [chargeLimitW, dischargeLimitW] = limits.map((limit) => percent(limit) * 76.8);
    const charges = dischargeLimitW < 0 && device.get("battery_grid_charging") === "on";
    const exportW = chargeLimitW < 0 ? chargeLimitW : null;
    return { forcedW: charges ? -dischargeLimitW : exportW, mayDischarge: dischargeLimitW > 0, chargeLimitW };
  }
  return { ...device, behaviour };
}

export function victron(link, clock, serial?) {
  const device = fakeDevice(link, clock, "victron_gx", serial);
  const named = (key) => ({ uniqueId: `${serial}_system_0_${key}`, translationKey: key });
  const [inverter, current] = ["system_ess_max_inverter_power_limit", "system_ess_max_charge_current"];
  device.sensor("system_dc_battery_soc", 50, "%", named("system_dc_battery_soc"));
  device.sensor("system_dc_battery_voltage", 53.1, "V", named("system_dc_battery_voltage"));
  device.number(inverter, -1, [-1, 300000, 50], "W", named(inverter));
  device.number(current, -1, [-1, 10000, 1], "A", named(current));
  const behaviour = () => ({
    forcedW: null,
    mayDischarge: device.amount(inverter) !== 0,
    chargeLimitW: device.amount(current) < 0 ? 5000 : device.amount(current) * 53.1,
  });
  return { ...device, behaviour };
}
