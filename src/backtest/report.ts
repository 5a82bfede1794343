import { round } from "../core/numbers.ts";
import type { Scenario } from "./scenario.ts";
import type { Score } from "./score.ts";

export function jsonReport(score: Score, currency: string): string {
  const report = {
    currency,
    days: round(score.days, 2),
    no_battery_cost: round(score.noBatteryCost, 4),
    self_consumption_cost: round(score.selfConsumptionCost, 4),
    cost: round(score.planCost, 4),
    hindsight_cost: round(score.hindsightCost, 4),
    share: round(score.share, 4),
    commands_per_day: round(score.commandsPerDay, 2),
  };
  return `${JSON.stringify(report, null, 2)}\n`;
}

export function textReport(score: Score, currency: string): string {
  const fixed = (value: number, decimals: number) => round(value, decimals).toFixed(decimals);
  const line = (label: string, figure: string, note: string) =>
    `${label.padEnd(24)}${figure.padStart(12)} ${note}`.trimEnd();
  const cost = (label: string, amount: number) => line(label, fixed(amount, 2), currency);
  const lines = [
    `Grid bill and wear over ${round(score.days, 1)} days`,
    cost("  No battery", score.noBatteryCost),
    cost("  Self-consumption", score.selfConsumptionCost),
    cost("  Our plan", score.planCost),
    cost("  Perfect hindsight", score.hindsightCost),
    score.share === null
      ? line("Share", "none", "(hindsight saves nothing over self-consumption)")
      : line("Share", fixed(score.share, 3), "of what hindsight saves over self-consumption"),
    line("Commands a day", fixed(score.commandsPerDay, 1), ""),
  ];
  return `${lines.join("\n")}\n`;
}

export function traceCsv({ trace }: Score, { shiftMs = 0 }: Scenario): string {
  const rows = trace.map(({ startMs, command }) => {
    const start = new Date(startMs - shiftMs).toISOString().replace(".000", "");
    return `${start},${command.mode},${command.powerW}\n`;
  });
  return `start,mode,power_w\n${rows.join("")}`;
}
