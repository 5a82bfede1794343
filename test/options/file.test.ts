import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseOptions, readOptionsFile } from "../../src/options/load.ts";
import { scratchFolder } from "../support/scratch-folder.ts";

function load(content: string | Buffer) {
  const path = join(scratchFolder(), "options");
  writeFileSync(path, content);
  return parseOptions(readOptionsFile(path));
}

test.each([
  ["YAML", "mcp:\n  enabled: on # for the kitchen\nplanner:\n  not_full_before: 7:00\n"],
  ["YAML from Windows", "\ufeff---\r\nmcp:\r\n  enabled: yes\r\nplanner:\r\n  not_full_before: 7.00\r\n"],
  ["YAML from a web page", "mcp:\r\u00a0\u00a0enabled:\u00a0true\rplanner:\r\u00a0\u00a0not_full_before: 7:00"],
  ["JSON with tabs", '{\n\t"mcp": {\n\t\t"enabled": true\n\t},\n\t"planner": {"not_full_before": "7:00"}\n}'],
  ["JSON with a last comma", '{"mcp":{"enabled":true,},"planner":{"not_full_before":420},}'],
])("%s is read", (_, content) => {
  expect(load(content)).toMatchObject({ mcp: { enabled: true }, planner: { not_full_before: 420 } });
});

test("a file that is empty or all comment gives the defaults", () => {
  expect([load(""), load("# nothing yet\n")]).toEqual([parseOptions({}), parseOptions({})]);
});

test("figures keep the spelling that YAML would lose", () => {
  expect(load("api:\n  auth_token: 00123456789012345678901").api.auth_token).toBe("00123456789012345678901");
  expect(load("planner:\n  not_full_before: 14.30").planner.not_full_before).toBe(870);
  expect(() => load("grid:\n  feed_in_limit_w: 7.000")).toThrow("can mean 7000 or 7");
});

test("two inverters can share settings through an anchor", () => {
  const { inverters } = load("inverters:\n  - &first { id: a, capacity_wh: 5000 }\n  - { <<: *first, id: b }");
  expect(inverters.map(({ id, capacity_wh }) => [id, capacity_wh])).toEqual([
    ["a", 5000],
    ["b", 5000],
  ]);
});

test.each([
  ["mcp:\n\tenabled: true", /line 2.*spaces, not tabs/],
  ["```yaml\nmcp: {}\n```", /line 1.*backticks/],
  ['// mine\n{\n  "mcp": {}\n}', /line 1.*comment with "#"/],
  ["mcp: {}\nmcp: {}", /line 2.*set twice/],
  ["mcp: {}\n---\nmcp: {}", /Remove the "---"/],
  ['{"mcp": {"enabled": true}', /line 1.*commas/],
  ["api:\n  auth_token: !secret edge", /line 2.*Tags such as !secret/],
  ["mcp: &loop\n  enabled: *loop", /inside its own anchor/],
])("%j is refused with its line and cure", (content, message) => {
  expect(() => load(content)).toThrow(message);
});

test.each([
  '"hunter2',
  "*hunter2",
  "&hunter2",
  "!hunter2",
  "@hunter2",
  "|hunter2",
  '"\\hunter2"',
  "a: hunter2",
  "{{hunter2}}",
  "<<: hunter2",
])("a token written as %s is refused and not quoted", (token) => {
  expect(() => load(`api:\n  auth_token: ${token}\n`)).toThrow(/^(?!.*unter2).*line \d/);
});

test("size, nesting and aliases have limits", () => {
  expect(() => load(`# ${"x".repeat(65_536)}`)).toThrow("larger than 64 KiB");
  expect(() => load(`mcp: ${"[".repeat(9)}${"]".repeat(9)}`)).toThrow("at most 8 levels");
  expect(() => load(`${"[".repeat(20_000)}${"]".repeat(20_000)}`)).toThrow("at most 8 levels");
  for (const opener of ["[", "{a: ", "- ", "? "]) expect(() => load(opener.repeat(16_000))).toThrow("at most 8 levels");
  expect(() => load(`a: &a 1\nb: [${"*a,".repeat(51)}]`)).toThrow("at most 50 aliases");
  const doubling = Array.from({ length: 24 }, (_, step) => `a${step + 1}: &a${step + 1} [*a${step}, *a${step}]`);
  expect(() => load(["a0: &a0 [x]", ...doubling].join("\n"))).toThrow("cannot be expanded");
});

test("a missing file, a folder and a file that is not UTF-8 are named", () => {
  const folder = scratchFolder();
  expect(() => readOptionsFile(join(folder, "none.yaml"))).toThrow(/none\.yaml cannot be read: .*no such file/);
  expect(() => readOptionsFile(folder)).toThrow("it is a folder");
  expect(() => load(Buffer.from("\ufeffmcp: {}", "utf16le"))).toThrow("saved as UTF-8");
});
