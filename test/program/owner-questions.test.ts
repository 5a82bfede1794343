import { afterAll, beforeAll, expect, test } from "vitest";
import { MINUTE_MS } from "../../src/core/time.ts";
import { daily, march, plainWorld } from "../support/plain-world.ts";
import { startProgram } from "../support/program.ts";

// Frozen at 05:07 on a Tuesday in Berlin, with control off. Two batteries, 15 kWh in all, stand at their floor of 10 %.
// The house draws 600 W, and the sun gives 5 kW from 10:00 to 14:00. Tomorrow's prices are not out yet.
const importPrice = daily(0.3, [5, 5.5, 0.2], [7, 9, 0.5], [13, 14, 0.15], [15.25, 15.5, 0.12], [18, 20, 0.45]);

let program;
const ask = (name, args = {}) => program.ask(name, args);

beforeAll(async () => {
  program = await startProgram({
    at: march("05:00"),
    options: { control: { enabled: false } },
    home: { world: plainWorld({ importPrice, solarW: daily(0, [10, 14, 5000]) }), historyDays: 8 },
    prepare: (home) => ["garage", "cellar"].map((id) => home.setLevel(id, 10)),
  });
  await program.advance(7 * MINUTE_MS - 2000);
});
afterAll(() => program.stop());

test("Why is the battery not discharging right now?", async () => {
  const { summary, data } = await ask("get_decision");
  expect(summary).toMatch(
    /^The battery is at 10% and idle, with nothing to give, as it is at its floor; control is off, so it is only advice to /,
  );
  expect(data.measured).toMatchObject({ battery: "idle", likely_cause: "at_floor", grid_power_w: 600 });
});

test("Why this mode?", async () => {
  const { summary, data } = await ask("get_decision");
  expect(data).toMatchObject({ mode: "grid_charge", reason_code: "charging_for_later", decisive_rule: "least_cost" });
  expect(summary).toContain(
    "power costs €0.20 per kWh now and the stored energy will be used from 05:30, at €0.30 per kWh",
  );
});

test("What is a stored kWh worth?", async () => {
  const { stored_value_per_kwh } = (await ask("get_decision")).data.explanation;
  expect(stored_value_per_kwh).toBeGreaterThan(0.2 / 0.95);
  expect(stored_value_per_kwh).toBeLessThan(0.5);
});

test("Is it really doing that, or only advising?", async () => {
  expect((await ask("get_status")).data).toMatchObject({ applied: false, control_enabled: false, following: null });
  expect(program.home.actions).toEqual([]);
});

test("Who set this mode, and when does it look again?", async () => {
  const { data } = await ask("get_status");
  expect(data).toMatchObject({ decided_by: "planner", overrides: [], charge_goal: null, pause: null });
  expect(data.next_evaluation).toBeGreaterThan(march("05:07"));
  expect(data.next_evaluation).toBeLessThanOrEqual(march("05:10"));
});

test("How much is stored, and how much of it can I use?", async () => {
  const { summary, data } = await ask("get_battery");
  expect(summary).toBe("The battery is at 10%: it holds 1.5 kWh, of which 0 Wh can be used.");
  expect(data).toMatchObject({
    capacity_wh: 15_000,
    usable_capacity_wh: 13_500,
    free_capacity_wh: 13_500,
    max_charge_w: 6500,
  });
});

test("How much would the dearer hours need?", async () => {
  // 600 W from 05:30 until the sun comes at 10:00, through a discharge efficiency of 95 %.
  const { data } = await ask("get_battery");
  expect(data.reserved_energy_raw_wh).toBeCloseTo(2700 / 0.95, -2);
  expect(data.reserved_energy_wh).toBe(data.reserved_energy_raw_wh);
});

test("What does power cost right now?", async () => {
  const { summary, data } = await ask("get_current");
  expect(summary).toBe("Power costs €0.20 per kWh now, and the battery is at 10%.");
  expect(data).toMatchObject({ export_price_per_kwh: 0.08, currency: "EUR", price_until: march("05:15") });
});

test("When is power cheapest, as a clock time?", async () => {
  const { summary, data } = await ask("get_price_status");
  expect(summary).toContain("cheapest at 15:15, at €0.12 per kWh");
  expect(data.cheapest).toMatchObject({ time_start: march("15:15"), time_start_local: "2026-03-10 15:15" });
});

test("Which whole hour is cheapest?", async () => {
  expect((await ask("get_price_status")).data.cheapest_hour).toMatchObject({
    time_start: march("13:00"),
    price_per_kwh: 0.15,
  });
});

test("When is it dearest, and how big is the spread?", async () => {
  expect((await ask("get_price_status")).data).toMatchObject({
    dearest: { time_start: march("07:00") },
    spread_per_kwh: 0.38,
  });
});

test("Is now a cheap time?", async () => {
  // Five quarters are cheaper: the hour from 13:00, and 15:15.
  expect((await ask("get_price_status")).data).toMatchObject({ current_rank: 6, slot_count: 19 * 4 });
});

test("Does that cover the next 24 hours?", async () => {
  const { summary, data } = await ask("get_price_status");
  expect(data).toMatchObject({ window_complete: false, window_hours: 19, published_until: march("00:00", 11) });
  expect(summary).toContain("published only up to midnight");
});

test("Are tomorrow's prices real?", async () => {
  const { summary, data } = await ask("get_price_forecast");
  expect(data.slots.find((slot) => slot.estimated).time_start).toBe(march("00:00", 11));
  expect(summary).toContain("with estimates from midnight");
});

test("Is that 150 W or 150 Wh?", async () => {
  const { data } = await ask("get_consumption_forecast", { limit: 1 });
  expect(data).toMatchObject({ unit: "Wh", slot_minutes: 15, consumption_basis: "history" });
  expect(data.slots[0].value).toBeCloseTo(150, -0.5);
  expect(data.slots[0].power_w).toBeCloseTo(600, -1);
});

test("How much will the house use in the next 24 hours?", async () => {
  const { summary, data } = await ask("get_consumption_forecast");
  expect(data.returned_count).toBe(96);
  expect(summary).toBe("From 05:00 to 05:00 tomorrow the house is expected to use 14.4 kWh.");
});

test("Is there a surplus at noon, and which sign has it?", async () => {
  const { summary, data } = await ask("get_net_consumption_forecast", { offset: 28, limit: 4 });
  expect(data.slots[0].time_start).toBe(march("12:00"));
  expect(data.slots[0].power_w).toBeCloseTo(-4400, -2);
  expect(summary).toContain("a surplus of 4.4 kWh");
});

test("Is the sun shining, and how much comes today and tomorrow?", async () => {
  const { data } = await ask("get_solar");
  expect(data).toMatchObject({ producing: false, production_w: 0, next_surplus: march("10:00") });
  expect(data.rest_of_today_wh).toBeCloseTo(20_000, -3);
  expect(data.tomorrow_wh).toBeCloseTo(20_000, -3);
});

test("Will there be sun that the battery cannot take?", async () => {
  const { data } = await ask("get_solar");
  const roomWh = (150 * (100 - data.soc_at_next_surplus_percent)) / 0.95;
  expect(data.unstorable_surplus_wh).toBeGreaterThanOrEqual(4 * 4400 - roomWh - 100);
  expect(data.lowest_soc_percent).toBe(10);
});

test("Is peak shaving holding the charge back, or the car?", async () => {
  const { data } = await ask("get_peak_shaving");
  expect(data).toMatchObject({
    active: false,
    reason_code: "no_surplus",
    suspended_by_car: false,
    charge_limit_w: null,
  });
});

test("Is the mode flapping?", async () => {
  const { summary, data } = await ask("list_decisions");
  expect(data).toMatchObject({ mode_changes_last_24h: 0, flapping: false });
  expect(summary).toContain("not flapping");
});

test("What is the plan for the morning peak?", async () => {
  const { data } = await ask("get_plan");
  const at = (clock) =>
    data.periods.find((period) => period.time_start <= march(clock) && march(clock) < period.time_end);
  expect(at("07:30")).toMatchObject({ mode: "self_consumption", reason_code: "covering_house" });
  expect(at("07:30").battery_wh).toBeLessThan(0);
  expect(data.periods.slice(1).map((period) => period.time_start)).toEqual(
    data.periods.slice(0, -1).map((period) => period.time_end),
  );
  expect(data.periods.reduce((total, period) => total + period.cost, 0)).toBeCloseTo(data.expected_cost, 2);
});

test("What about the day after tomorrow?", async () => {
  const lastPage = (await ask("get_solar_forecast", { offset: 190, limit: 10 })).data;
  expect(lastPage).toMatchObject({ total_count: 192, returned_count: 2, has_more: false, next_offset: null });
  const beyond = await ask("get_solar_forecast", { offset: 300 });
  expect(beyond.data.slots).toEqual([]);
  expect(beyond.summary).toBe("The forecast ends at 05:00 on 12 March, before the slots asked for.");
});

test("Which inverters are there, and how is the small one?", async () => {
  expect((await ask("list_inverters")).summary).toBe("There are 2 inverters: garage and cellar.");
  const { data } = await ask("get_inverter", { inverter_id: "cellar" });
  expect(data).toMatchObject({ capacity_wh: 5000, stored_energy_wh: 500, override: null, control: { state: "off" } });
});

test("What did it decide at 05:02, and last night?", async () => {
  expect((await ask("get_decision", { at: "5:02" })).summary).toMatch(
    /^As recorded at 05:0\d: The advice is to charge/,
  );
  expect(await ask("get_decision", { at: "yesterday 23:00" })).toMatchObject({ available: false, data: null });
  expect(await ask("get_decision", { at: "tomorrow 9:00" })).toMatchObject({ error_code: "validation.input" });
});

test("Which thresholds and which clock does it go by?", async () => {
  expect((await ask("get_config")).data).toMatchObject({
    effective: { wear_cost_per_kwh: 0.02 },
    overridden_settings: [],
  });
  expect((await ask("get_version")).data).toMatchObject({ time_zone: "Europe/Berlin", slot_minutes: 15 });
});
