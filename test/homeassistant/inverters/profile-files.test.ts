import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { toNote } from "../../../src/homeassistant/inverters/guard-note.ts";
import { roleOf } from "../../../src/homeassistant/inverters/profile.ts";
import { loadProfile, parseProfile } from "../../../src/homeassistant/inverters/profile-files.ts";
import { PROFILES } from "../../../src/options/inverters.ts";
import { OwnerError } from "../../../src/runtime/owner-error.ts";
import { packagePath } from "../../../src/runtime/package.ts";
import { placesIn } from "../../support/fuzzing.ts";

const textOf = (id) => readFileSync(packagePath("addon", "profiles", `${id}.yaml`), "utf8");

function readsOrRefuses(text) {
  try {
    expect(PROFILES).toContain(parseProfile(text, "test.yaml").id);
  } catch (error) {
    expect(error).toBeInstanceOf(OwnerError);
    expect(error.message).toMatch(/^The inverter profile test\.yaml cannot be used: \S/);
  }
}

describe("the shipped profiles", () => {
  it("are those that the options offer", () => {
    expect(readdirSync(packagePath("addon", "profiles")).sort()).toEqual(PROFILES.map((id) => `${id}.yaml`).sort());
  });

  it.each(PROFILES)("%s is in the manual, claims no hardware test, and fits the guard's note", (id) => {
    const profile = loadProfile(id);
    expect(profile).toMatchObject({ id, tested_on_hardware: false });
    const manual = readFileSync(packagePath("docs", "inverters.md"), "utf8");
    expect(manual).toContain(`\`${id}\``);
    expect(manual).toContain(profile.source.version);
    const found = Object.fromEntries(profile.self_consumption.map((step) => [roleOf(step), "Generator"]));
    expect(toNote(profile, found).length).toBeLessThanOrEqual(255);
  });
});

describe("the profile reader", () => {
  it.each([
    ["  - { set: power, to: $found }\n", "", "self_consumption does not undo power"],
    ["set: power, to: $power", "set: powr, to: $power", "powr is no entity"],
    ["set: power, to: $power", "set: constructor, to: $power", "constructor is no entity"],
    ["to: auto", "to: 5", "ems_mode cannot be set to 5"],
    ["unit: W", "unit: A", "power needs the entity voltage"],
    ["to: auto", 'to: "{{ 1 }}"', "self_consumption.0"],
    ["platforms:", "platform:", "platform"],
    ["name: GoodWe", "name: [", "line"],
  ])("refuses %j changed to %j", (from, to, why) => {
    expect(() => parseProfile(textOf("goodwe").replace(from, to), "goodwe.yaml")).toThrow(why);
  });

  it.each([
    ["nothing", ""],
    ["deep nesting", "[".repeat(9000)],
    ["a huge file", "#".repeat(30_000)],
    ["a list that holds itself", "&a [*a]"],
  ])("refuses %s", (_what, text) => {
    expect(() => parseProfile(text, "test.yaml")).toThrow(OwnerError);
  });

  it("reads or clearly refuses any damaged text", () => {
    const damage = fc.tuple(fc.constantFrom(...PROFILES), fc.nat(), fc.nat(30), fc.string({ unit: "binary-ascii" }));
    const check = ([id, position, cut, inserted]) => {
      const text = textOf(id);
      const at = position % text.length;
      readsOrRefuses(text.slice(0, at) + inserted + text.slice(at + cut));
    };
    fc.assert(fc.property(damage, check), { seed: 5, numRuns: 150 });
  });

  it("reads or clearly refuses any value in any place", () => {
    const odd = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom("$found", "$power", "constructor", "__proto__"),
    );
    const check = (id, position, value) => {
      const data = parse(textOf(id));
      const places = placesIn(data);
      const [holder, key] = places[position % places.length];
      holder[key] = value;
      readsOrRefuses(JSON.stringify(data));
    };
    fc.assert(fc.property(fc.constantFrom(...PROFILES), fc.nat(), odd, check), { seed: 5, numRuns: 150 });
  });
});
