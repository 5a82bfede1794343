import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { withReference } from "../../scripts/api/page.ts";
import { packagePath } from "../../src/runtime/package.ts";

test("docs/api.md is what `npm run generate:api` writes", () => {
  const page = readFileSync(packagePath("docs", "api.md"), "utf8");
  expect(page).toContain("### batcontrol_get_decision");
  expect(page).toBe(withReference(page));
});
