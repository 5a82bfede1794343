import { expect, test } from "vitest";
import { inverterIdOf } from "../../src/options/inverters.ts";

test.each([
  ["roof-east", "roof-east"],
  ["roof_east", "roof_east"],
  [" Küche Süd ", "kuche_sud"],
  ["a - b/../c-", "a_b_c"],
])("the id %j is used as %j", (typed, id) => {
  expect(inverterIdOf(typed)).toBe(id);
});
