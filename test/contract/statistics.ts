import { expect, it } from "vitest";
import { DAY_MS, HOUR_MS, MINUTE_MS, slotStart } from "../../src/core/time.ts";
import { ENTITIES, inverterEntities } from "../support/simulated-home.ts";
import { type Bench, refusalOf } from "./subject.ts";

const iso = (timeMs: number) => new Date(timeMs).toISOString();

export function statisticsContract(bench: Bench) {
  const yesterdayMs = () => slotStart(bench.home.hub.clock.nowMs() - DAY_MS, HOUR_MS);
  const ask = (ids: string[], more: object = {}) =>
    bench.client.send({
      type: "recorder/statistics_during_period",
      statistic_ids: ids,
      period: "hour",
      start_time: iso(yesterdayMs()),
      end_time: iso(yesterdayMs() + 2 * HOUR_MS),
      ...more,
    });

  /** From the world, not from the recorder. */
  function meanHouseW(startMs: number, lengthMs: number): number {
    const { loadW, carW } = bench.home.world;
    const times = Array.from({ length: lengthMs / MINUTE_MS }, (_, minute) => startMs + minute * MINUTE_MS);
    return times.reduce((total, timeMs) => total + loadW(timeMs) + carW(timeMs), 0) / times.length;
  }

  it.each([
    ["hour", HOUR_MS],
    ["5minute", 5 * MINUTE_MS],
  ])("gives a mean for each %s, from the start up to the end, in epoch milliseconds", async (period, lengthMs) => {
    const starts = Array.from({ length: (2 * HOUR_MS) / lengthMs }, (_, index) => yesterdayMs() + index * lengthMs);
    expect(await ask([ENTITIES.housePower], { period, types: ["mean"] })).toEqual({
      [ENTITIES.housePower]: starts.map((start) => ({
        start,
        end: start + lengthMs,
        mean: expect.closeTo(meanHouseW(start, lengthMs), 3),
      })),
    });
  });

  it.each(["hour", "5minute"])("gives changes for each %s that add up to the house's load", async (period) => {
    const batteries = ["garage", "cellar"].map(inverterEntities);
    const sources = [ENTITIES.gridImport, ENTITIES.solarEnergy, ...batteries.map(({ discharged }) => discharged)];
    const sinks = [ENTITIES.gridExport, ...batteries.map(({ charged }) => charged)];
    const rows = await ask([...sources, ...sinks], { period, types: ["change"], units: { energy: "Wh" } });
    const totalWh = (ids: string[]) => ids.flatMap((id) => rows[id]).reduce((total, { change }) => total + change, 0);
    expect(totalWh(sources) - totalWh(sinks)).toBeCloseTo(2 * meanHouseW(yesterdayMs(), 2 * HOUR_MS), 2);
  });

  it("converts power, and leaves a level as it is", async () => {
    const { level } = inverterEntities("garage");
    const own = await ask([ENTITIES.housePower, level], { types: ["mean"] });
    const converted = await ask([ENTITIES.housePower, level], {
      types: ["mean"],
      units: { power: "kW", energy: "Wh" },
    });
    expect(converted[ENTITIES.housePower][0].mean).toBeCloseTo(own[ENTITIES.housePower][0].mean / 1000, 6);
    expect(converted[level]).toEqual(own[level]);
  });

  it("answers null for a column that does not fit the sensor", async () => {
    const rows = await ask([ENTITIES.gridImport, ENTITIES.housePower], { types: ["change", "state", "mean"] });
    const [start, end, number] = [yesterdayMs(), yesterdayMs() + HOUR_MS, expect.any(Number)];
    expect(rows[ENTITIES.gridImport][0]).toEqual({ start, end, change: number, state: number, mean: null });
    expect(rows[ENTITIES.housePower][0]).toEqual({ start, end, change: null, state: null, mean: number });
  });

  it("leaves out a column that fits none of the sensors", async () => {
    const types = ["change", "state", "mean"];
    const keysOf = async (id: string) => Object.keys((await ask([id], { types }))[id][0]).sort();
    expect(await keysOf(ENTITIES.gridImport)).toEqual(["change", "end", "start", "state"]);
    expect(await keysOf(ENTITIES.housePower)).toEqual(["end", "mean", "start"]);
  });

  it("leaves out a row that began before the start", async () => {
    const rows = await ask([ENTITIES.housePower], { start_time: iso(yesterdayMs() + MINUTE_MS) });
    expect(rows[ENTITIES.housePower].map(({ start }) => start)).toEqual([yesterdayMs() + HOUR_MS]);
  });

  it("reaches five weeks back", async () => {
    const rows = await ask([ENTITIES.gridImport], { start_time: iso(0), end_time: undefined, types: ["change"] });
    expect(rows[ENTITIES.gridImport].length).toBeGreaterThanOrEqual(35 * 24);
  });

  it("leaves out an id that is unknown or has no rows", async () => {
    expect(await ask(["sensor.absent"])).toEqual({});
    expect(await ask([ENTITIES.gridImport], { start_time: iso(0), end_time: iso(DAY_MS) })).toEqual({});
  });

  it.each([
    ["invalid_format", { statistic_ids: [] }],
    ["invalid_format", { period: "minute" }],
    ["invalid_format", { units: { energy: "barrels" } }],
    ["invalid_start_time", { start_time: "soon" }],
    ["invalid_end_time", { end_time: "later" }],
  ])("answers %s to %j", async (code, wrong) => {
    expect(await refusalOf(ask([ENTITIES.gridImport], wrong))).toBe(code);
  });

  it("describes the statistics that exist", async () => {
    const described = (id: string) =>
      bench.client.send({ type: "recorder/get_statistics_metadata", statistic_ids: [id] });
    expect(await described("sensor.absent")).toEqual([]);
    expect(await described(ENTITIES.gridImport)).toMatchObject([
      {
        statistic_id: ENTITIES.gridImport,
        has_sum: true,
        mean_type: 0,
        statistics_unit_of_measurement: "kWh",
        unit_class: "energy",
      },
    ]);
    expect(await described(ENTITIES.gridPower)).toMatchObject([
      {
        statistic_id: ENTITIES.gridPower,
        has_sum: false,
        mean_type: 1,
        statistics_unit_of_measurement: "W",
        unit_class: "power",
      },
    ]);
  });
}
