import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runInspect } from "../../src/cli/inspect.ts";
import { scratchFolder } from "../support/scratch-folder.ts";
import { PRICE_ATTRIBUTES, PRICE_RESPONSES, rowsFrom, SOLAR_PAYLOADS } from "../support/source-payloads.ts";

const MIDNIGHT = "2026-12-25T00:00+01:00";
const ROWS = rowsFrom(MIDNIGHT, [0.1, -0.02]);
const PRINTED = [
  { start: "2026-12-24T23:00:00Z", end: "2026-12-25T00:00:00Z", value: 0.1 },
  { start: "2026-12-25T00:00:00Z", end: "2026-12-25T01:00:00Z", value: -0.02 },
];

function inspect(kind: string, content, flags = {}) {
  const path = join(scratchFolder(), "saved");
  writeFileSync(path, typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  return runInspect(kind, path, { timeZone: "Europe/Berlin", json: true, ...flags }, Date.parse(MIDNIGHT));
}

const printed = (kind: string, content, flags?) => JSON.parse(inspect(kind, content, flags).output);

const state = { entity_id: "sensor.price", state: "0.1", attributes: PRICE_ATTRIBUTES["EPEX Spot"](ROWS) };
const response = PRICE_RESPONSES.nordpool(ROWS);

test.each([
  ["a state", state],
  ["a list of one state", [state]],
  ["attributes alone", state.attributes],
  ["a bare response", response],
  ["a bare response with no unit", PRICE_RESPONSES.energyzero(ROWS)],
  ["a websocket result", { id: 7, type: "result", success: true, result: { context: {}, response } }],
  ["a REST reply", { changed_states: [], service_response: response }],
  ["a request with its reply", { data: { areas: ["FI"] }, response: { SE3: [], ...response } }],
  ["JSON from Windows", `\uFEFF${JSON.stringify(state, null, "\t").replaceAll("\n", "\r\n")}`],
  [
    "attributes from the developer tools",
    `unit: kWh
raw_today:
  - start: '2026-12-25T00:00:00+01:00'
    end: "2026-12-25T01:00:00+01:00"
    value: 10
  - start: 2026-12-25 01:00:00+01:00
    end: 2026-12-25 02:00:00+01:00
    value: -2,0
raw_tomorrow:
unit_of_measurement: ct/kWh
friendly_name: Price`,
  ],
])("%s is read", (_, content) => {
  expect(printed("price", content)).toEqual(PRINTED);
});

test("a list copied from the states table is dated today, with a note, or by --date", () => {
  const copied = `today: ${Array(24).fill("0.25").join(", ")}\ntomorrow: \nunit_of_measurement: EUR/kWh`;
  expect(inspect("price", copied).notes).toEqual([expect.stringContaining("today is taken as 2026-12-25")]);
  expect(printed("price", copied, { date: "2026-07-01" })[0].start).toBe("2026-06-30T22:00:00Z");
});

test("the table is on the local clock, shows gaps, and a note counts the rows left out", () => {
  const { output, notes } = inspect("price", PRICE_ATTRIBUTES["EPEX Spot"](rowsFrom(MIDNIGHT, [0.1, null, 0.3])), {
    json: false,
  });
  expect(
    output
      .split("\n")
      .slice(1, 4)
      .map((line) => line.replace(/ +/g, " ")),
  ).toEqual(["2026-12-25 00:00-01:00 0.1", "2026-12-25 01:00-02:00 no value", "2026-12-25 02:00-03:00 0.3"]);
  expect(notes).toEqual([expect.stringContaining(": 1.")]);
});

test("several forecasts are added with a note, or one is chosen", () => {
  const reply = {
    east: SOLAR_PAYLOADS.dashboard(rowsFrom(MIDNIGHT, [100, 200])),
    west: SOLAR_PAYLOADS.dashboard(rowsFrom(MIDNIGHT, [1, 2], 1_800_000)),
  };
  expect(printed("solar", reply).map((row) => row.value)).toEqual([51, 52, 200]);
  expect(inspect("solar", reply).notes).toEqual([expect.stringContaining("separate roofs")]);
  expect(printed("solar", reply, { area: "east" }).map((row) => row.value)).toEqual([100, 200]);
});

test("--unit answers the question for a unit", () => {
  const unitless = { attributes: PRICE_RESPONSES.zonneplan(rowsFrom(MIDNIGHT, [10, -2])) };
  expect(() => inspect("price", unitless)).toThrow("--unit");
  expect(printed("price", unitless, { unit: "ct/kWh" })).toEqual(PRINTED);
});

test.each([
  ["price", "", {}, "no state and no response"],
  ["price", "a: [1,\nb: }", {}, "line 2"],
  ["price", "[".repeat(50_000), {}, "32 levels"],
  ["price", "result: &a\n  result: *a", {}, "no state and no response"],
  ["price", Buffer.from("\uFEFF{}", "utf16le"), {}, "saved as UTF-8"],
  ["price", { state: "unavailable", attributes: {} }, {}, "was unavailable"],
  ["price", { success: false, error: { message: "Service not found" } }, {}, "Service not found"],
  ["price", { SE3: [], FI: [] }, {}, "--area"],
  ["price", response, { area: "SE3" }, "--area"],
  ["price", SOLAR_PAYLOADS.dashboard(ROWS), {}, "no list of prices"],
  ["solar", state, {}, "no solar forecast"],
  ["wind", state, {}, "price or solar"],
  ["price", state, { timeZone: "Berlin" }, "no time zone"],
  ["price", state, { date: "2026-02-30" }, "no date"],
])("bad input %# gets a message with its cause", (kind, content, flags, cause) => {
  expect(() => inspect(kind, content, flags)).toThrow(cause);
});
