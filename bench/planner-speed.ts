import loadHighs from "highs";
import { readHomeFiles } from "../src/backtest/files/home.ts";
import { knowledgeOf } from "../src/backtest/replay.ts";
import type { Scenario } from "../src/backtest/scenario.ts";
import { buildForecast } from "../src/core/forecast/build.ts";
import { MODES, SELF_CONSUMPTION } from "../src/core/modes.ts";
import { round } from "../src/core/numbers.ts";
import { makePlan } from "../src/core/planner/plan.ts";
import type { PlanRequest } from "../src/core/planner/types.ts";
import { HORIZON_MS, MINUTE_MS } from "../src/core/time.ts";
import { generatedHome } from "../test/support/generated-home.ts";
import { sampleHomes } from "./support/homes.ts";
import { linearProgram } from "./support/linear-program.ts";
import { check } from "./support/targets.ts";

// The CPU time of a whole plan (28 futures, outlook and alternatives), against one HiGHS solve of one forecast.
const MOMENTS = 100;
/** Both sides are compiled as they run, so both get the same rounds before the one that counts. */
const ROUNDS = 3;
const QUARTER_MS = 15 * MINUTE_MS;

const highs = await loadHighs();

function cpuMs(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function median(values: readonly number[]): number {
  return values.toSorted((one, other) => one - other)[values.length >> 1] ?? Number.NaN;
}

/** The same two days, ten times over, so that the long horizon is as hard as the short one throughout. */
function tenfold(request: PlanRequest): PlanRequest {
  const { forecast } = request;
  const rounds = Array.from({ length: 10 }, (_, count) => count * HORIZON_MS);
  const slots = rounds.flatMap((laterMs) =>
    forecast.slots.map((slot) => ({ ...slot, startMs: slot.startMs + laterMs, endMs: slot.endMs + laterMs })),
  );
  const futures = forecast.futures.map((future) => ({
    ...future,
    surplusWh: Float64Array.from(rounds.flatMap(() => [...future.surplusWh])),
  }));
  return { ...request, forecast: { ...forecast, slots, futures } };
}

function casesOf(scenario: Scenario) {
  const { battery, rules } = scenario;
  const knownAt = knowledgeOf(scenario);
  const slots = scenario.slots.slice(scenario.firstScored, -HORIZON_MS / QUARTER_MS);
  const stride = Math.ceil(slots.length / MOMENTS) | 1;
  return slots
    .filter((_, index) => index % stride === 0)
    .map(({ startMs: nowMs }, index) => {
      const inputs = knownAt(nowMs);
      const forecast = buildForecast(inputs);
      if (!forecast) throw new Error("The home has no prices.");
      const socPercent = 10 + ((index * 37) % 90);
      const request = { nowMs, forecast, battery, rules, socPercent, modes: MODES, previous: SELF_CONSUMPTION };
      return { inputs, request, long: tenfold(request), program: linearProgram(request) };
    });
}

function solve(program: string): void {
  const { Status } = highs.solve(program);
  if (Status !== "Optimal") throw new Error(`HiGHS ended with "${Status}".`);
}

function timed(name: string, scenario: Scenario) {
  const cases = casesOf(scenario);
  const medianMs = (work: (item: (typeof cases)[number]) => unknown) =>
    median(cases.map((item) => cpuMs(() => work(item))));
  const oneRound = () => ({
    name,
    forecastMs: medianMs(({ inputs }) => buildForecast(inputs)),
    planMs: medianMs(({ request }) => makePlan(request)),
    longMs: medianMs(({ long }) => makePlan(long)),
    highsMs: medianMs(({ program }) => solve(program)),
  });
  for (let warming = 1; warming < ROUNDS; warming++) oneRound();
  return oneRound();
}

const samples = sampleHomes()
  .map(({ name, path }) => ({ name, scenario: readHomeFiles(path).scenario }))
  .filter(({ scenario }) => scenario.slotMs === QUARTER_MS);
const homes = [{ name: "generated", scenario: generatedHome({ days: 60, slotMs: QUARTER_MS }) }, ...samples];
const results = homes.map(({ name, scenario }) => timed(name, scenario));
console.table(
  results.map(({ name, forecastMs, planMs, longMs, highsMs }) => ({
    home: name,
    "forecast, ms": round(forecastMs, 2),
    "192-slot plan, ms": round(planMs, 2),
    "1,920-slot plan, ms": round(longMs, 2),
    "HiGHS, ms": round(highsMs, 2),
  })),
);

const slowestMs = Math.max(...results.map(({ planMs }) => planMs));
const lead = Math.min(...results.map(({ planMs, highsMs }) => highsMs / planMs));
const growth = Math.max(...results.map(({ planMs, longMs }) => longMs / planMs));
check(`a plan takes up to ${round(slowestMs, 2)} ms`, "at most 3 ms", slowestMs <= 3);
check(`at least ${round(lead, 1)} times as fast as HiGHS`, "5 or more", lead >= 5);
check(`ten times the horizon costs up to ${round(growth, 1)} times as much`, "at most 15", growth <= 15);
