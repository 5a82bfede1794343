import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fieldLines, presentSurface, RELEASED_SURFACE } from "./surface.ts";

test("no released tool, argument, result field, route, option, flag or entity is gone or has another type", async () => {
  const present = new Set(await presentSurface());
  const released = readFileSync(RELEASED_SURFACE, "utf8").trimEnd().split("\n");
  expect(new Set(released.map((line) => line.split(" ")[0]))).toEqual(
    new Set(["command", "entity", "envelope", "option", "route", "tool"]),
  );
  expect(released.filter((line) => !present.has(line))).toEqual([]);
});

const price = { type: "number" };
const mode = { type: "string", enum: ["hold", "export"] };
const rows = (properties) => fieldLines("data", { type: "array", items: { type: "object", properties } });

test.each([
  ["a new field", { price, mode, more: price }, []],
  ["a new value", { price, mode: { ...mode, enum: [...mode.enum, "more"] } }, []],
  ["a removed field", { mode }, ["data[].price: number"]],
  ["a removed value", { price, mode: { ...mode, enum: ["hold"] } }, ["data[].mode = export"]],
  ["a field that may now be null", { mode, price: { anyOf: [price, { type: "null" }] } }, ["data[].price: number"]],
])("%s breaks only the promises that it should", (_change, properties, broken) => {
  expect(rows({ price, mode }).filter((line) => !rows(properties).includes(line))).toEqual(broken);
});
