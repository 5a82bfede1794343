import { readFileSync, statSync } from "node:fs";

const KIB = 1024;
export const MIB = 1024 * KIB;

/** A user's file. The message of what it throws can follow "cannot be read:". A pipe or a device could block for ever. */
export function readOrdinaryFile(path: string, mostBytes: number): Buffer {
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file) throw new Error("there is no such file");
  if (file.isDirectory()) throw new Error("it is a folder");
  if (!file.isFile()) throw new Error("it is not an ordinary file");
  const limit = mostBytes < MIB ? `${mostBytes / KIB} KiB` : `${mostBytes / MIB} MiB`;
  if (file.size > mostBytes) throw new Error(`it is larger than ${limit}`);
  return readFileSync(path);
}
