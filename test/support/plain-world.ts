import { onTestFinished } from "vitest";
import { localTime } from "../../src/core/local-time.ts";
import { startProgram } from "./program.ts";

function berlinHour(timeMs) {
  return localTime(timeMs, "Europe/Berlin").minuteOfDay / 60;
}

/** A daily pattern from rows of [from hour, until hour, value]. The first row that fits wins. */
export function daily(otherwise, ...bands) {
  return (timeMs) =>
    bands.find(([from, until]) => berlinHour(timeMs) >= from && berlinHour(timeMs) < until)?.[2] ?? otherwise;
}

/** "05:07" on Tuesday 10 March 2026 in Berlin, as epoch milliseconds. */
export function march(clock, day = 10) {
  return Date.parse(`2026-03-${day}T${clock}:00+01:00`);
}

/** Every day alike, so that the right answers can be worked out on paper. */
export function plainWorld(changes = {}) {
  const world = { loadW: daily(600), carW: daily(0), solarW: daily(0), importPrice: daily(0.3), ...changes };
  return { solarForecastW: world.solarW, ...world };
}

/** The program in a plain world with both batteries at one level, stopped when the test ends. */
export async function startPlain({ clock = "02:00", level = 50, world = {}, ...setup } = {}) {
  const program = await startProgram({
    at: march(clock),
    home: { world: plainWorld(world), historyDays: 8 },
    ...setup,
    async prepare(home) {
      for (const id of ["garage", "cellar"]) home.setLevel(id, level);
      await setup.prepare?.(home);
    },
  });
  onTestFinished(program.stop);
  return program;
}

/** Cheap until 04:00 and dear in a heavy evening: at 02:00 the plan is to charge. */
export const CHEAP_NIGHT = { importPrice: daily(0.4, [2, 4, 0.1]), loadW: daily(600, [17, 22, 2000]) };
