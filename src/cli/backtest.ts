import { appendFileSync, statSync, writeFileSync } from "node:fs";
import { readHomeFiles, setupPathOf } from "../backtest/files/home.ts";
import { jsonReport, textReport, traceCsv } from "../backtest/report.ts";
import { scoreOf } from "../backtest/score.ts";
import { messageOf, OwnerError } from "../runtime/owner-error.ts";

const BAR_CELLS = 30;
const CLEAR_LINE = "\r\u001b[K";

interface Output {
  isTTY?: boolean;
  write(text: string): unknown;
}

function progressBar(output: Output): (part: number) => void {
  let shown = -1;
  return (part) => {
    const percent = Math.floor(part * 100);
    if (!output.isTTY || percent === shown) return;
    shown = percent;
    const bar = "#".repeat(Math.floor(part * BAR_CELLS)).padEnd(BAR_CELLS, "-");
    output.write(part < 1 ? `${CLEAR_LINE}[${bar}] ${percent}%` : CLEAR_LINE);
  };
}

function writingTrace(path: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw new OwnerError(`The trace cannot be written to ${path}: ${messageOf(error)}.`, "Give --trace another path.");
  }
}

/** Fails now rather than after the replay, and leaves what is in the file. */
function checkTracePath(path: string, inputs: readonly string[]): void {
  writingTrace(path, () => {
    const target = statSync(path, { throwIfNoEntry: false });
    const isTarget = (input: string) => statSync(input).ino === target?.ino && statSync(input).dev === target.dev;
    if (inputs.some(isTarget)) throw new Error("it is one of the files being read");
    appendFileSync(path, "");
  });
}

export function backtest(
  file: string,
  { trace, json }: { trace?: string; json?: boolean },
  { stdout, stderr }: { stdout: Output; stderr: Output } = process,
): void {
  const { scenario, currency } = readHomeFiles(file);
  if (trace !== undefined) checkTracePath(trace, [file, setupPathOf(file)]);
  const score = scoreOf(scenario, progressBar(stderr));
  stdout.write((json ? jsonReport : textReport)(score, currency));
  if (trace !== undefined) writingTrace(trace, () => writeFileSync(trace, traceCsv(score, scenario)));
}
