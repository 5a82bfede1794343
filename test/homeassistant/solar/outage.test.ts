import { expect, onTestFinished, test } from "vitest";
import { MINUTE_MS } from "../../../src/core/time.ts";
import { startProgram } from "../../support/program.ts";

test("the cheap night is still used when the solar source fails at 23:00", async () => {
  const importPrice = (timeMs: number) => (new Date(timeMs).getUTCHours() < 4 ? 0.1 : 0.45);
  const program = await startProgram({
    at: "2026-12-10T22:30:00+01:00",
    home: { historyDays: 3, reportEveryMs: 5 * MINUTE_MS, world: { importPrice, carW: () => 0 } },
  });
  onTestFinished(program.stop);
  program.home.hub.energy.solarForecasts = () => ({});
  await program.advance(35 * MINUTE_MS);

  const { sources } = (await program.ask("get_health")).data;
  const solar = sources.find(({ id }) => id === "solar_forecast");
  expect([solar.state, Math.round(solar.age_seconds / 60)]).toEqual(["stale", 35]);
  const { periods } = (await program.ask("get_plan")).data;
  expect(periods.map(({ mode }) => mode)).toContain("grid_charge");
});
