import { readFileSync, statSync } from "node:fs";
import { messageOf, OwnerError } from "../../runtime/owner-error.ts";

const MIB = 1024 * 1024;
const MOST_QUOTED = 40;

export function readTextFile(path: string, mostMib: number, cure: string): string {
  try {
    const file = statSync(path, { throwIfNoEntry: false });
    if (!file) throw new Error("there is no such file");
    if (!file.isFile()) throw new Error("it is not an ordinary file");
    if (file.size > mostMib * MIB) throw new Error(`it is larger than ${mostMib} MiB`);
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    throw new OwnerError(`${path} cannot be read: ${messageOf(error)}.`, cure);
  }
}

/** A user's text in a message: short, and with nothing in it that a terminal would obey. */
export function quoted(text: string): string {
  return `"${text.slice(0, MOST_QUOTED).replace(/\p{C}/gu, "?")}${text.length > MOST_QUOTED ? "…" : ""}"`;
}

/** Rows are counted from 1, as the file's lines. */
export function rowError(row: number, cause: string, cure: string): OwnerError {
  return new OwnerError(`Row ${row}: ${cause}.`, cure);
}
