import { readFileSync, writeFileSync } from "node:fs";
import { packagePath } from "../../src/runtime/package.ts";
import { withReference } from "./page.ts";

const path = packagePath("docs", "api.md");

writeFileSync(path, withReference(readFileSync(path, "utf8")));
