import { expect, test } from "vitest";
import { PROFILES } from "../../../src/options/inverters.ts";
import { describedHome, KWH, PERCENT, WATTS } from "../../support/described-home.ts";

const KW = { unit_of_measurement: "kW" };
const WH = { unit_of_measurement: "Wh" };

/** Each battery is at 55 % and charges at 1,200 W. Rows are [unique id, state, attributes, device]. */
const INTEGRATIONS = [
  [
    "huawei",
    "huawei_solar",
    [10_000, 5000, 4000],
    [
      ["HV1_storage_state_of_capacity", 55, PERCENT],
      ["HV1_storage_unit_1_state_of_capacity", 54, PERCENT],
      ["HV1_storage_charge_discharge_power", 1200, WATTS],
      ["HV1_storage_rated_capacity", 10_000, WH],
      ["HV1_storage_maximum_charge_power", 5000, WATTS],
      ["HV1_storage_maximum_discharging_power", 0, { ...WATTS, max: 4000 }],
    ],
  ],
  [
    "sungrow",
    "modbus",
    [9600, 6000, 6000],
    [
      ["sg_battery_level", 55, PERCENT],
      ["sg_battery_level_nom", 60, PERCENT],
      ["sg_battery_power", -1200, WATTS],
      ["uid_battery_capacity_high_precision", 9.6, KWH],
      ["sg_bdc_rated_power", 6000, WATTS],
    ],
  ],
  [
    "solax",
    "solax_modbus",
    [11_600, null, null],
    [
      ["SolaX_battery_capacity", 55, PERCENT],
      ["SolaX_battery_power_charge", 1200, WATTS],
      ["SolaX_bms_battery_capacity", 11_600, WH],
    ],
  ],
  [
    "deye",
    "solarman",
    [null, null, null],
    [
      ["entry_battery_sensor", 55, PERCENT],
      ["entry_battery_soh_sensor", 99, PERCENT],
      ["entry_battery_power_sensor", -1200, WATTS],
    ],
  ],
  [
    "goodwe",
    "goodwe",
    [null, null, null],
    [
      ["goodwe-battery_soc-9010K", 55, PERCENT],
      ["goodwe-pbattery1-9010K", -1200, WATTS],
    ],
  ],
  [
    "solaredge",
    "solaredge_modbus_multi",
    [9700, 5000, 5000],
    [
      ["SE10K_7E_dc_power", 3000, WATTS, "inverter"],
      ["SE10K_7E_B1_battery_soe", 55, PERCENT],
      ["SE10K_7E_B1_dc_power", 1200, WATTS],
      ["SE10K_7E_B1_dc_power_inverted", -1200, WATTS],
      ["SE10K_7E_B1_max_energy", 9.7, KWH],
      ["SE10K_7E_B1_max_charge_power", 5000, WATTS],
      ["SE10K_7E_B1_max_discharge_power", 5000, WATTS],
    ],
  ],
  [
    "foxess",
    "foxess_modbus",
    [null, null, null],
    [
      ["foxess_modbus_battery_soc", 55, PERCENT],
      ["foxess_modbus_min_soc", 10, PERCENT],
      ["foxess_modbus_invbatpower", -1.2, KW],
    ],
  ],
  [
    "sigenergy",
    "sigen",
    [16_120, 8400, 9600],
    [
      ["entry_plant_ess_soc", 55, PERCENT],
      ["entry_plant_ess_power", 1.2, KW],
      ["entry_plant_ess_rated_energy_capacity", 16.12, KWH],
      ["entry_plant_ess_rated_charging_power", 8.4, KW],
      ["entry_plant_ess_rated_discharging_power", 9.6, KW],
    ],
  ],
  [
    "fronius",
    "fronius",
    [7680, null, null],
    [
      ["P03-state_of_charge", 55, PERCENT],
      ["P03-capacity_maximum", 7680, WH],
      ["solar_net_1-power_flow-power_battery", -1200, WATTS, "solar net"],
    ],
  ],
  [
    "givenergy",
    "mqtt",
    [9520, null, null],
    [
      ["GivTCP_CE12_SOC", 55, PERCENT],
      ["GivTCP_DX34_Battery_SOC", 56, PERCENT, "pack"],
      ["GivTCP_CE12_Battery_Power", -1200, WATTS],
      ["GivTCP_CE12_Battery_Capacity_kWh", 9.52, {}, "details"],
    ],
  ],
  [
    "victron",
    "victron_gx",
    [null, null, null],
    [
      ["c061_system_0_system_dc_battery_soc", 55, PERCENT],
      ["c061_battery_512_battery_soc", 55, PERCENT, "shunt"],
      ["c061_system_0_system_dc_battery_power", 1200, WATTS],
    ],
  ],
];

test("every brand with a profile is tried here", () => {
  expect(INTEGRATIONS.map(([profile]) => profile)).toEqual(PROFILES.filter((profile) => profile !== "script"));
});

test.each(INTEGRATIONS)("%s is recognised by its unique ids alone", async (profile, platform, ratings, rows) => {
  const entities = rows.map(([unique_id, state, attributes, device_id = "battery"], index) => [
    `${"max" in attributes ? "number" : "sensor"}.umbenannt_${index}${/kWh$/.test(unique_id) ? "_kwh" : ""}`,
    state,
    attributes,
    { platform, unique_id, device_id, config_entry_id: "entry" },
  ]);
  const phone = ["sensor.pixel_battery_level", 80, PERCENT, { platform: "mobile_app", device_id: "pixel" }];
  const { home, setup } = await describedHome({ entities: [...entities, phone] });
  const [{ capacityWh, maxChargeW, maxDischargeW, ...inverter }] = setup.inverters;
  expect(home.live().inverters).toMatchObject([{ id: "battery", socPercent: 55, powerW: 1200 }]);
  expect(inverter).toMatchObject({ profile: { value: profile }, deviceId: "battery", configEntryId: "entry" });
  expect([capacityWh.value, maxChargeW.value, maxDischargeW.value]).toEqual(ratings);
});
