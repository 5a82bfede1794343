import { format, parse } from "node:path";
import { messageOf, OwnerError } from "../../runtime/owner-error.ts";
import { type Scenario, warmUpSlots } from "../scenario.ts";
import { readHistory } from "./history.ts";
import { readSetup } from "./setup.ts";
import { readTextFile } from "./text.ts";

const MOST_CSV_MIB = 64;
const MOST_JSON_MIB = 1;

export interface HomeFiles {
  scenario: Scenario;
  currency: string;
}

export function setupPathOf(csvPath: string): string {
  const { dir, name } = parse(csvPath);
  return format({ dir, name, ext: ".json" });
}

function naming<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof OwnerError) throw new OwnerError(`${path}: ${error.fault.cause}`, error.fault.cure);
    throw error;
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new OwnerError(
      `It is not JSON: ${messageOf(error).replace(/\p{C}+/gu, " ")}.`,
      "Check its commas and quotes.",
    );
  }
}

/** HOME.csv, and HOME.json beside it. */
export function readHomeFiles(csvPath: string): HomeFiles {
  const setupPath = setupPathOf(csvPath);
  const csv = readTextFile(csvPath, MOST_CSV_MIB, "Give the path of a CSV file with the home's history.");
  const json = readTextFile(setupPath, MOST_JSON_MIB, "It describes the battery; docs/savings.md has an example.");
  const { currency, ...home } = naming(setupPath, () => readSetup(parseJson(json)));
  const { slotMs, slots } = naming(csvPath, () => readHistory(csv, home.timeZone));
  const shiftMs = (slotMs - ((slots[0]?.startMs ?? 0) % slotMs)) % slotMs;
  const aligned = slots.map((slot) => ({ ...slot, startMs: slot.startMs + shiftMs }));
  return { scenario: { ...home, slotMs, slots: aligned, firstScored: warmUpSlots(slotMs), shiftMs }, currency };
}
