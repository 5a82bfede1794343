import { expect, test } from "vitest";
import { createDirectives, effectiveSetting } from "../../src/controller/directives.ts";
import { HOUR_MS } from "../../src/core/time.ts";
import { parseOptions } from "../../src/options/load.ts";
import { openDatabase } from "../../src/store/database.ts";
import { createDocuments } from "../../src/store/documents.ts";

function started(documents, planner = {}) {
  const options = parseOptions({ planner }).planner;
  const directives = createDirectives(documents, options);
  directives.reload();
  return { directives, reserve: () => effectiveSetting("backup_reserve_percent", options, directives.at(0)) };
}

test("a setting outlives a restart, but not an edit of its option", () => {
  const documents = createDocuments(openDatabase(":memory:"));
  started(documents).directives.store({ settings: [{ name: "backup_reserve_percent", value: 40, optionValue: 0 }] });
  expect(started(documents).reserve()).toBe(40);
  expect(started(documents, { backup_reserve_percent: 20 }).reserve()).toBe(20);
  expect(started(documents).reserve()).toBe(0);
});

test("an override holds only between its setting and its end, wherever the clock jumps", () => {
  const { directives } = started(createDocuments(openDatabase(":memory:")));
  const command = { mode: "grid_charge", powerW: 1000 };
  directives.store({
    overrides: [{ inverterId: "a", command, setAtMs: 10 * HOUR_MS, untilMs: 11 * HOUR_MS, setBy: "key" }],
  });
  directives.reload();
  expect([2, 10, 10.9, 11].map((hour) => directives.at(hour * HOUR_MS).overrides.length)).toEqual([0, 1, 1, 0]);
});

test("an override that sells ends when the options no longer allow selling", () => {
  const documents = createDocuments(openDatabase(":memory:"));
  const command = { mode: "export", powerW: 1000 };
  started(documents).directives.store({
    overrides: [{ inverterId: "a", command, setAtMs: 0, untilMs: HOUR_MS, setBy: "key" }],
  });
  const standing = (allow_export) => started(documents, { allow_export }).directives.at(1).overrides.length;
  expect([standing(true), standing(false)]).toEqual([1, 0]);
});
