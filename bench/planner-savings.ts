import { pathToFileURL } from "node:url";
import { readHomeFiles } from "../src/backtest/files/home.ts";
import { hindsightCost } from "../src/backtest/hindsight.ts";
import { replay } from "../src/backtest/replay.ts";
import { round, sumOf } from "../src/core/numbers.ts";
import { SHARED_SKIP_REASON } from "../test/support/shared-data.ts";
import { REFEREE_PATH, sampleHomes } from "./support/homes.ts";
import { check } from "./support/targets.ts";

// What the planner saves over a year in each sample home, scored by a referee that has physics of its own.

/** The shares of the plain ensemble that is published with the sample data. */
const SHARES_TO_BEAT: Record<string, number> = {
  "be-real-forecast-2025": 0.85,
  "de-heatpump-ev-2026": 0.61,
  "de-no-pv-2022": 0.95,
  "fr-emhass-2024": 0.73,
  "us-california-tou": 0.8,
};

const homes = sampleHomes();
if (homes.length === 0) {
  console.log(`Skipped: ${SHARED_SKIP_REASON}.`);
  process.exit(0);
}
const referee = await import(pathToFileURL(REFEREE_PATH).href);

function scored({ name, path }: { name: string; path: string }) {
  console.log(`Replaying ${name}`);
  const { scenario } = readHomeFiles(path);
  const replayed = [...replay(scenario)];
  const score = referee.score(referee.readScenario(path), (index: number) => {
    const command = replayed[index - scenario.firstScored]?.command;
    return { mode: command?.mode, power: command?.powerW };
  });
  const gap = score.self_consumption_cost - score.optimum_cost;
  return {
    name,
    share: Number(score.share),
    commandsPerDay: Number(score.commands_per_day),
    saved: score.self_consumption_cost - score.cost,
    hindsightError: Math.abs(hindsightCost(scenario) - score.optimum_cost) / gap,
    modelError: Math.abs(sumOf(replayed, ({ cost }) => cost) - score.cost),
  };
}

const results = homes.map(scored);
console.table(
  results.map((result) => ({
    home: result.name,
    share: round(result.share, 3),
    "to beat": SHARES_TO_BEAT[result.name],
    saved: round(result.saved, 2),
    "commands a day": round(result.commandsPerDay, 1),
    "hindsight error, % of gap": round(100 * result.hindsightError, 2),
  })),
);

const most = (figure: (result: (typeof results)[number]) => number) => Math.max(...results.map(figure));
const meanShare = sumOf(results, ({ share }) => share) / results.length;
const behind = results.filter(({ name, share }) => share < (SHARES_TO_BEAT[name] ?? 0));
const commands = most((result) => result.commandsPerDay);
const hindsightPercent = 100 * most((result) => result.hindsightError);
const modelError = most((result) => result.modelError);
check(`mean share ${round(meanShare, 3)}`, "0.82 or more", meanShare >= 0.82);
check(`${behind.length} homes below the share to beat`, "none", behind.length === 0);
check(`up to ${round(commands, 1)} commands a day`, "at most 6", commands <= 6);
check(`hindsight off by up to ${round(hindsightPercent, 2)} % of the gap`, "at most 2 %", hindsightPercent <= 2);
check(`our cost and the referee's differ by up to ${round(modelError, 6)}`, "under 0.01", modelError < 0.01);
