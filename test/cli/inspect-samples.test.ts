import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { runInspect } from "../../src/cli/inspect.ts";
import { scratchFolder } from "../support/scratch-folder.ts";
import { SHARED_ABSENT, SHARED_DIR, SHARED_SKIP_REASON } from "../support/shared-data.ts";

const FOLDER = join(SHARED_DIR, "entity-samples");
const names = SHARED_ABSENT ? [] : readdirSync(FOLDER).filter((name) => /^(?:price|solar)-/.test(name));

test("there are sample payloads to read", ({ skip }) => {
  skip(SHARED_ABSENT, SHARED_SKIP_REASON);
  expect(names.length).toBeGreaterThan(0);
});

test.each(names)("%s gives its expected series, as JSON and with its input alone as YAML", (name) => {
  const path = join(FOLDER, name);
  const { input, expected, time_zone: timeZone } = JSON.parse(readFileSync(path, "utf8"));
  const yamlPath = join(scratchFolder(), "input.yaml");
  writeFileSync(yamlPath, stringify(input));
  for (const file of [path, yamlPath]) {
    const { output } = runInspect(name.slice(0, 5), file, { timeZone, json: true }, 0);
    expect(JSON.parse(output)).toEqual(expected);
  }
});
