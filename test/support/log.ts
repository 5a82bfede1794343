import { createLog } from "../../src/runtime/log.ts";

/** The real logger, writing into `lines`. */
export function memoryLog(secrets: string[] = []) {
  const lines: string[] = [];
  return { lines, log: createLog({ level: "debug", secrets, write: (line) => lines.push(line) }) };
}
