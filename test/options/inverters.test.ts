import { expect, test } from "vitest";
import { inverterIdOf } from "../../src/options/inverters.ts";
import { parseOptions } from "../../src/options/load.ts";

test.each([
  ["roof-east", "roof-east"],
  ["roof_east", "roof_east"],
  [" Küche Süd ", "kuche_sud"],
  ["a - b/../c-", "a_b_c"],
])("the id %j is used as %j", (typed, id) => {
  expect(inverterIdOf(typed)).toBe(id);
});

test.each([
  [[{ id: "Garage" }, { id: " garage " }], /id in item 2.*two are read as garage/],
  [[{ id: "???" }], /id in item 1.*must hold a letter/],
  [[{ soc_entity: "sensor.a" }, { soc_entity: "sensor.a" }], /soc_entity in item 2.*count twice/],
  [[{ min_soc_percent: 80, max_soc_percent: 80 }], /min_soc_percent in item 1.*below max_soc_percent/],
])("the inverters %j are an error in the options", (inverters, message) => {
  expect(() => parseOptions({ inverters })).toThrow(message);
});
