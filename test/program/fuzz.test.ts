import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { OPTIONS_OUTLINE } from "../../src/options/load.ts";
import { leavesOf } from "../../src/options/outline.ts";
import { blowsFrom, damaged, notFiniteIn } from "../support/fuzzing.ts";
import { march } from "../support/plain-world.ts";
import { startProgram } from "../support/program.ts";
import { PRICE_ATTRIBUTES, rowsFrom, SOLAR_PAYLOADS } from "../support/source-payloads.ts";

// Each reader is fuzzed beside its own tests. Here what the readers let through goes on into a plan.

const MIDNIGHT_MS = march("00:00");
const SMALL = { at: march("02:00"), home: { historyDays: 1 } };
const HOURLY = { slot_minutes: 60 };

/** Returns whether there is a plan. */
function expectSoundOutlook({ app, logLines }) {
  expect(logLines.filter((line) => line.includes("ERROR"))).toEqual([]);
  const { planned } = app.controller.outlook();
  expect(notFiniteIn([planned?.request.forecast, planned?.result, app.controller.current()])).toEqual([]);
  return planned !== null;
}

test("no damaged price or solar payload makes the planner fail, or puts a NaN into a plan", async () => {
  const options = {
    planner: HOURLY,
    tariff: { price_entity: "sensor.price" },
    solar: { forecast_entities: ["sensor.sun"] },
  };
  const program = await startProgram({ ...SMALL, options });
  onTestFinished(program.stop);
  const payloads = (writers, usual) => {
    const value = fc.oneof({ arbitrary: usual, weight: 10 }, fc.constantFrom(0, 1e-300, 1e9, -1e9, 1e300));
    return fc
      .tuple(
        fc.constantFrom(...Object.values(writers)),
        fc.array(value, { minLength: 24, maxLength: 24 }),
        blowsFrom(MIDNIGHT_MS, 4),
      )
      .map(([write, values, blows]) => damaged(write(rowsFrom(MIDNIGHT_MS, values)), blows));
  };
  const prices = payloads(
    PRICE_ATTRIBUTES,
    fc.integer({ min: -20, max: 60 }).map((cents) => cents / 100),
  );
  const costs = new Set();
  for (const [price, sun] of fc.sample(fc.tuple(prices, payloads(SOLAR_PAYLOADS, fc.nat(6000))), {
    seed: 8,
    numRuns: 40,
  })) {
    program.home.setEntity("sensor.price", "0.3", price);
    program.home.setEntity("sensor.sun", "1", sun);
    await program.advance(2000);
    if (expectSoundOutlook(program)) costs.add(program.app.controller.outlook().planned.result.plan.expectedCost);
  }
  expect(costs.size).toBeGreaterThan(30);
});

/** Every number of a group of options, each left out or at an end of its range. */
function extremesOf(group, except = []) {
  const numbers = leavesOf(OPTIONS_OUTLINE).filter(
    ({ path, field }) => path[0] === group && field.outline.kind === "number" && !except.includes(path.at(-1)),
  );
  const ends = numbers.map(({ path, field: { outline } }) => {
    const key = path.at(-1);
    // Fewer watts are refused, as kilowatts typed by mistake.
    const lowest = /_wh?$/.test(key) && outline.lowest > 0 ? Math.max(100, outline.lowest) : outline.lowest;
    return [key, fc.constantFrom(lowest, outline.highest)];
  });
  return fc.record(Object.fromEntries(ends), { requiredKeys: [] });
}

test("options at the ends of their ranges give a plan, and no NaN in it", async () => {
  const program = await startProgram({ ...SMALL, options: { planner: HOURLY } });
  onTestFinished(program.stop);
  const levels = fc
    .constantFrom([0, 1], [0, 100], [99, 100])
    .map(([min_soc_percent, max_soc_percent]) => ({ min_soc_percent, max_soc_percent }));
  const inverterLike = (typed) =>
    fc.tuple(extremesOf("inverters"), levels).map((parts) => Object.assign({}, typed, ...parts));
  const extremes = fc.record({
    inverters: fc.tuple(...program.home.options.inverters.map(inverterLike)),
    planner: fc
      .tuple(extremesOf("planner"), fc.boolean())
      .map(([ends, allow_export]) => ({ ...ends, ...HOURLY, allow_export })),
    // A fixed price may not stand beside a price entity or a formula.
    tariff: extremesOf("tariff", ["fixed_price_per_kwh", "export_price_per_kwh"]),
    grid: extremesOf("grid"),
    consumption: extremesOf("consumption"),
  });
  for (const options of fc.sample(extremes, { seed: 8, numRuns: 12 })) {
    await program.stopApp();
    await program.startApp(options);
    expect(expectSoundOutlook(program), JSON.stringify(options)).toBe(true);
  }
});
