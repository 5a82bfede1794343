import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hindsightCost } from "../../src/backtest/hindsight.ts";
import { knowledgeOf, replay } from "../../src/backtest/replay.ts";
import { scoreOf } from "../../src/backtest/score.ts";
import { floorWh } from "../../src/core/battery.ts";
import { localTime } from "../../src/core/local-time.ts";
import { MODES, SELF_CONSUMPTION, sameCommand } from "../../src/core/modes.ts";
import { sumOf } from "../../src/core/numbers.ts";
import { seriesEndMs } from "../../src/core/series.ts";
import { HOUR_MS } from "../../src/core/time.ts";
import { generatedHome } from "../support/generated-home.ts";

const home = generatedHome({ days: 31, slotMs: HOUR_MS });

function commandsOf(scenario, count) {
  const replayed = replay(scenario);
  return Array.from({ length: count }, () => replayed.next().value.command);
}

const changed = (change) => ({
  ...home,
  slots: home.slots.map((slot, index) => ({ ...slot, ...change(slot, index - home.firstScored) })),
});

describe("a replay", () => {
  const unchanged = commandsOf(home, 48);

  it("gives the same commands up to and including a slot, whatever load and sun come from then on", () => {
    const blind = (from, loadWh, solarWh) => {
      const other = changed((_, index) => (index >= from ? { loadWh, solarWh } : {}));
      expect(commandsOf(other, from + 1)).toEqual(unchanged.slice(0, from + 1));
    };
    fc.assert(fc.property(fc.nat(30), fc.nat(9000), fc.nat(9000), blind), { seed: 3, numRuns: 12 });
  });

  it("does answer to load once it has been measured", () => {
    expect(
      commandsOf(
        changed((_, index) => (index >= 0 ? { loadWh: 4000 } : {})),
        48,
      ),
    ).not.toEqual(unchanged);
  });

  it("sees tomorrow's prices from 13:00, and not before", () => {
    const { day } = localTime(home.slots[home.firstScored].startMs, home.timeZone);
    const dearTomorrow = changed(({ startMs }) =>
      localTime(startMs, home.timeZone).day > day ? { importPrice: 9, exportPrice: 8 } : {},
    );
    // The first scored slot starts at 01:00 on the local clock.
    const commands = commandsOf(dearTomorrow, 20);
    expect(commands.slice(0, 12)).toEqual(unchanged.slice(0, 12));
    expect(commands.slice(12)).not.toEqual(unchanged.slice(12, 20));
  });

  it.each([
    // 13:00 in Berlin: hours from half past were moved to here from 12:30.
    { at: "2026-03-01T12:00Z", shiftMs: 0, pricedUntil: "2026-03-02T23:00Z" },
    { at: "2026-03-01T11:00Z", shiftMs: 0, pricedUntil: "2026-03-01T23:00Z" },
    { at: "2026-03-01T12:00Z", shiftMs: HOUR_MS / 2, pricedUntil: "2026-03-02T00:00Z" },
  ])("is handed nothing unknown at $at, with slots moved by $shiftMs ms", ({ at, shiftMs, pricedUntil }) => {
    const nowMs = Date.parse(at);
    const known = knowledgeOf({ ...home, shiftMs })(nowMs);
    expect([known.loadWh, known.solarWh].map(seriesEndMs)).toEqual([nowMs, nowMs]);
    expect([known.importPrice, known.exportPrice].map(seriesEndMs)).toEqual(Array(2).fill(Date.parse(pricedUntil)));
    expect(seriesEndMs(known.solarForecastWh)).toBe(nowMs + 48 * HOUR_MS);
  });

  it("settles at about six commands a day where prices invite many more, and still saves", () => {
    const calm = generatedHome({ days: 30, scoredDays: 26, slotMs: HOUR_MS });
    const slots = calm.slots.map((slot, index) => {
      const exportPrice = slot.exportPrice + 0.03 * Math.sin(index * 2.4);
      return { ...slot, exportPrice, importPrice: exportPrice + 0.02 };
    });
    const { trace, share } = scoreOf({ ...calm, slots }, () => {});
    const changed = trace.map(({ command }, index) => !sameCommand(command, trace[index - 1]?.command ?? command));
    expect(sumOf(changed.slice(0, 24), Number)).toBeGreaterThan(9);
    expect(sumOf(changed.slice(-10 * 24), Number) / 10).toBeLessThan(6.5);
    expect(share).toBeGreaterThan(0.6);
  });

  it("goes on from a given level and command as if it had never stopped", () => {
    const whole = [...replay(home)];
    const start = { ...whole[29], previous: whole[29].command, modes: MODES };
    expect([...replay({ ...home, firstScored: home.firstScored + 30 }, start)]).toEqual(whole.slice(30));
  });

  it("costs less than self-consumption and more than hindsight, even with no history to start from", () => {
    const fresh = generatedHome({ days: 10, scoredDays: 10, slotMs: HOUR_MS });
    const plain = { storedWh: floorWh(fresh), previous: SELF_CONSUMPTION, modes: ["self_consumption"] };
    const [planned, unplanned] = [replay(fresh), replay(fresh, plain)].map((run) =>
      sumOf([...run], ({ cost }) => cost),
    );
    const best = hindsightCost(fresh);
    expect(planned).toBeGreaterThan(best);
    expect((unplanned - planned) / (unplanned - best)).toBeGreaterThan(0.5);
  });
});
