import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { SHARED_DIR } from "../../test/support/shared-data.ts";

const FOLDER = join(SHARED_DIR, "backtest");

export const REFEREE_PATH = join(FOLDER, "referee.mjs");

/** The homes of the sample data. None where it is absent. */
export function sampleHomes(): { name: string; path: string }[] {
  if (!existsSync(REFEREE_PATH)) return [];
  return readdirSync(FOLDER)
    .filter((file) => file.endsWith(".csv"))
    .map((file) => ({ name: file.slice(0, -".csv".length), path: join(FOLDER, file) }));
}
