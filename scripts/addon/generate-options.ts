import { readFileSync, writeFileSync } from "node:fs";
import { parse } from "yaml";
import { OPTIONS_OUTLINE } from "../../src/options/load.ts";
import { packagePath } from "../../src/runtime/package.ts";
import { withOptions } from "./manifest.ts";
import { translationsSchema, withTables } from "./manual.ts";

const read = (path: string) => readFileSync(packagePath(path), "utf8");

writeFileSync(packagePath("config.yaml"), withOptions(read("config.yaml"), OPTIONS_OUTLINE));

const { configuration } = translationsSchema.parse(parse(read("translations/en.yaml")));
writeFileSync(packagePath("docs/options.md"), withTables(read("docs/options.md"), OPTIONS_OUTLINE, configuration));
