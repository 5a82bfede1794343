import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { HOUR_MS } from "../../../src/core/time.ts";
import { startProgram } from "../../support/program.ts";

let program: Awaited<ReturnType<typeof startProgram>>;

beforeAll(async () => {
  program = await startProgram({
    savings: true,
    at: "2026-03-10T17:00:00Z",
    options: { control: { enabled: false } },
    home: { historyDays: 4 },
  });
});
afterAll(() => program.stop());

describe("get_best_window", () => {
  it("needs no argument, and does not count on a plan that is only advice", async () => {
    const { data, summary } = await program.ask("get_best_window");
    expect(data).toMatchObject({ energy_wh: 2000, follows_plan: false, time_end: data.time_start + 2 * HOUR_MS });
    expect(data.cost).toBeLessThanOrEqual(data.cost_if_started_now);
    expect(summary).toMatch(/^The cheapest time is /);
  });

  it("takes a clock time as the deadline", async () => {
    const { data } = await program.ask("get_best_window", { duration_minutes: 180, energy_wh: 30_000, by: "7:00" });
    expect(data.searched_until).toBe(Date.parse("2026-03-11T06:00:00Z"));
    expect(data.time_end).toBeLessThanOrEqual(data.searched_until);
    expect(data.cost).toBeLessThan(data.cost_if_started_now);
  });

  it.each([{ by: "19:00" }, { by: "soon" }, { energy_wh: 2 }])("refuses %j", async (input) => {
    expect(await program.ask("get_best_window", input)).toMatchObject({ error_code: "validation.input" });
  });
});

describe("get_what_if", () => {
  it("prices an override, and does not set it", async () => {
    const { data } = await program.ask("get_what_if", {
      inverter_id: "garage",
      mode: "grid_charge",
      duration_minutes: 60,
    });
    expect(data.extra_cost).toBeGreaterThan(0);
    expect(data.soc_percent).toBeGreaterThan(data.soc_percent_without);
    expect(program.app.controller.directives.at(program.clock.nowMs()).overrides).toEqual([]);
  });

  it("says whether a goal can be reached", async () => {
    expect((await program.ask("get_what_if", { soc_percent: 90, by: "7:00" })).data.goal_reached).toBe(true);
    const { data, summary } = await program.ask("get_what_if", { soc_percent: 100, by: "18:02" });
    expect(data.goal_reached).toBe(false);
    expect(summary).toContain("would reach only");
  });

  it.each([{}, { mode: "hold" }, { soc_percent: 80, by: "7:00", mode: "hold" }])("refuses %j", async (input) => {
    expect(await program.ask("get_what_if", input)).toMatchObject({ error_code: "validation.input" });
  });
});

it("finds that planning would have paid in the simulated home's past days", async () => {
  const counted = async () => {
    const { data } = await program.ask("get_savings", { period: "all" });
    return data?.still_counting === false && data;
  };
  const data = await vi.waitUntil(counted, { timeout: 60_000, interval: 200 });
  expect(data.counted_hours).toBeGreaterThan(90);
  expect(data.battery_saving).toBeGreaterThan(0);
  expect(data.estimated_planning_saving).toBeGreaterThan(0);
});

it("lists each of the two spoken tools in 750 bytes", async () => {
  const { tools } = (await program.http.rpc("tools/list", {})).json.result;
  for (const name of ["batcontrol_get_best_window", "batcontrol_get_savings"]) {
    const { description, inputSchema } = tools.find((tool) => tool.name === name);
    expect(JSON.stringify({ name, description, inputSchema }).length).toBeLessThanOrEqual(750);
  }
});
