import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };

export const VERSION: string = manifest.version;

/** A path inside the installed package. This module runs from both src/runtime/ and dist/. */
export function packagePath(...parts: string[]): string {
  const parent = dirname(dirname(fileURLToPath(import.meta.url)));
  return join(existsSync(join(parent, "package.json")) ? parent : dirname(parent), ...parts);
}
