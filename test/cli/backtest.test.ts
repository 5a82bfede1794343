import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { backtest } from "../../src/cli/backtest.ts";
import { historyCsv, historySlots, SETUP } from "../support/history-file.ts";
import { scratchFolder } from "../support/scratch-folder.ts";
import { SHARED_ABSENT, SHARED_DIR, SHARED_SKIP_REASON } from "../support/shared-data.ts";

function home({ setup = JSON.stringify(SETUP), csv = historyCsv(historySlots()) } = {}) {
  const folder = scratchFolder();
  writeFileSync(join(folder, "home.csv"), csv);
  if (setup) writeFileSync(join(folder, "home.json"), setup);
  return { file: join(folder, "home.csv"), trace: join(folder, "trace.csv") };
}

function run(file, flags = {}, isTTY = false) {
  const printed = { stdout: "", stderr: "" };
  const stream = (name) => ({ isTTY, write: (text) => (printed[name] += text) });
  backtest(file, flags, { stdout: stream("stdout"), stderr: stream("stderr") });
  return printed;
}

describe("backtest", () => {
  it("prints the four costs, the share and the commands a day", () => {
    const { stdout, stderr } = run(home().file);
    // A day: 4 cheap and 16 dear hours bought, and four of surplus sold.
    const day = 4 * 0.4005 * 0.125 + (15 * 0.4005 + 1.234) * 0.4 - 0.8495 * (3 * 0.08 - 0.01);
    expect(stdout).toMatch(new RegExp(`No battery +${(2 * day).toFixed(2)} EUR`));
    expect(stdout).toMatch(
      /Self-consumption.*\n.*Our plan.*\n.*Perfect hindsight.*\nShare +[01]\.\d+.*\nCommands a day/,
    );
    expect(stderr).toBe("");
  });

  it("shows progress on a terminal, apart from the result", () => {
    const { stdout, stderr } = run(home().file, { json: true }, true);
    expect(stderr).toContain("] 50%");
    expect(JSON.parse(stdout).days).toBe(2);
  });

  it("gives the same with a byte order mark, and whatever optimum_cost says", () => {
    const other = home({
      setup: `\uFEFF${JSON.stringify({ ...SETUP, optimum_cost: -99 })}`,
      csv: `\uFEFF${historyCsv(historySlots())}`,
    });
    expect(run(other.file)).toEqual(run(home().file));
  });

  it("gives no share where there is nothing to be saved", () => {
    const flat = historySlots().map((slot) => ({ ...slot, solarWh: 0, solarForecastWh: 0, importPrice: 0.3 }));
    expect(JSON.parse(run(home({ csv: historyCsv(flat) }).file, { json: true }).stdout).share).toBeNull();
  });

  for (const from of ["2026-10-01T00:00:00Z", "2026-10-01T00:30:00Z"]) {
    it(`writes a trace that the referee prices alike, for hours from ${from}`, ({ skip }) => {
      skip(SHARED_ABSENT, SHARED_SKIP_REASON);
      const { file, trace } = home({ csv: historyCsv(historySlots(from)) });
      const ours = JSON.parse(run(file, { trace, json: true }).stdout);
      const theirs = JSON.parse(
        execFileSync(process.execPath, [join(SHARED_DIR, "backtest/referee.mjs"), file, trace]),
      );
      expect(ours.cost).toBeLessThan(ours.self_consumption_cost);
      for (const key of ["cost", "self_consumption_cost", "commands_per_day"])
        expect(ours[key]).toBeCloseTo(theirs[key], 3);
    });
  }

  it("does not write the trace over the history", () => {
    const { file } = home();
    expect(() => run(file, { trace: file })).toThrow("it is one of the files being read");
    expect(readFileSync(file, "utf8")).toBe(historyCsv(historySlots()));
  });

  it.each([
    ["home.json cannot be read: there is no such file", ""],
    ["home.json: It is not JSON", "{"],
    ["time_zone must be a time zone", JSON.stringify({ ...SETUP, time_zone: "Berlin" })],
    ["battery.charge_efficiency must be a number from 0.1 to 1", JSON.stringify(SETUP).replace("0.95", "95")],
    ["battery.capacity_wh must be a number from 100", JSON.stringify(SETUP).replace("5000", "5")],
  ])("says: %s", (message, setup) => {
    expect(() => run(home({ setup }).file)).toThrow(message);
  });
});
