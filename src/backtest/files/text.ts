import { messageOf, OwnerError } from "../../runtime/owner-error.ts";
import { MIB, readOrdinaryFile } from "../../runtime/read-file.ts";

export function readTextFile(path: string, mostMib: number, cure: string): string {
  try {
    return new TextDecoder().decode(readOrdinaryFile(path, mostMib * MIB));
  } catch (error) {
    throw new OwnerError(`${path} cannot be read: ${messageOf(error)}.`, cure);
  }
}

/** Rows are counted from 1, as the file's lines. */
export function rowError(row: number, cause: string, cure: string): OwnerError {
  return new OwnerError(`Row ${row}: ${cause}.`, cure);
}
