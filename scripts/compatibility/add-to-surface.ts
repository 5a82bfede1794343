import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { presentSurface, RELEASED_SURFACE } from "../../test/compatibility/surface.ts";

// Adds what is new, and takes nothing away.
const released = existsSync(RELEASED_SURFACE) ? readFileSync(RELEASED_SURFACE, "utf8").trimEnd().split("\n") : [];
const all = [...new Set([...released, ...(await presentSurface())])].sort();
writeFileSync(RELEASED_SURFACE, `${all.join("\n")}\n`);
console.log(`Added ${all.length - released.length} lines to ${RELEASED_SURFACE}.`);
