import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { addKey } from "../support/endpoint.ts";
import { startProgram } from "../support/program.ts";

// The public contract, written out here so that the code cannot drift from it.
const READ_ROUTES = {
  get_status: "status",
  get_battery: "battery",
  get_current: "current",
  get_price_status: "price/status",
  get_price_forecast: "forecast/price",
  get_solar_forecast: "forecast/production",
  get_consumption_forecast: "forecast/consumption",
  get_net_consumption_forecast: "forecast/net_consumption",
  get_solar: "solar",
  get_peak_shaving: "peak-shaving",
  list_inverters: "inverters",
  get_inverter: "inverter/garage",
  get_decision: "decision",
  list_decisions: "decision/history",
  get_config: "config",
  get_version: "version",
  get_plan: "plan",
  get_best_window: "best-window?duration_minutes=90&energy_wh=1500",
  get_what_if: "what-if?soc_percent=80&by=18:00",
  get_savings: "savings",
  get_health: "diagnostics",
  list_activity: "privacy/mcp-activity",
  list_changes: "audit",
};
const WRITES = [
  "set_override",
  "clear_override",
  "set_charge_goal",
  "clear_charge_goal",
  "set_setting",
  "clear_setting",
];
const ARGUMENTS = {
  get_inverter: { inverter_id: "garage" },
  get_best_window: { duration_minutes: 90, energy_wh: 1500 },
  get_what_if: { soc_percent: 80, by: "18:00" },
};
const PAGED = [
  "get_price_forecast",
  "get_solar_forecast",
  "get_consumption_forecast",
  "get_net_consumption_forecast",
  "list_decisions",
];
const prefixed = (name) => `batcontrol_${name}`;

describe.each(["en", "de"])("in a home that speaks %s", (language) => {
  let program;
  let key;
  let tools;

  beforeAll(async () => {
    program = await startProgram({
      options: { mcp: { allow_writes: true } },
      home: { language, historyDays: 8 },
      savings: true,
    });
    key = addKey(program.app.database, "owner", "admin");
    tools = (await program.http.rpc("tools/list", {}, { key })).json.result.tools;
  });
  afterAll(() => program.stop());

  test("the tools are exactly those of the contract", () => {
    expect(tools.map(({ name }) => name).sort()).toEqual([...Object.keys(READ_ROUTES), ...WRITES].map(prefixed).sort());
  });

  test("get and list are annotated as reads, and set and clear are not", () => {
    for (const { name, annotations } of tools) {
      const reads = /^batcontrol_(get|list)_/.test(name);
      expect(annotations, name).toMatchObject({ readOnlyHint: reads, openWorldHint: false });
      if (reads) expect(annotations, name).toMatchObject({ destructiveHint: false, idempotentHint: true });
    }
  });

  test("each description states the unit, the sign, the time base and what the tool does not know", () => {
    for (const { name, description } of tools) {
      for (const part of [/Units: \S/, /Sign: \S/, /Time: \S/, /Does not know:? \S/])
        expect(description, name).toMatch(part);
    }
  });

  test("inputs are flat, bounded and never nullable", () => {
    for (const { name, inputSchema } of tools) {
      for (const [argument, schema] of Object.entries(inputSchema.properties ?? {})) {
        expect(["string", "boolean", "integer", "number"], `${name} ${argument}`).toContain(schema.type);
        if (schema.type === "integer" || schema.type === "number")
          expect(schema.maximum - schema.minimum).toBeLessThan(1e8);
      }
    }
  });

  test.each(Object.entries(READ_ROUTES))(
    "%s fits its schema, speaks a sentence, and has its twin at %s",
    async (name, route) => {
      const { structuredContent, content, isError } = (await program.http.tool(name, ARGUMENTS[name] ?? {}, { key }))
        .json.result;
      expect([isError ?? false, structuredContent.available]).toEqual([false, true]);
      expect(JSON.parse(content[0].text)).toEqual(structuredContent);
      const { output } = program.app.dispatcher.operations.find((operation) => operation.name === name);
      expect(output.parse(structuredContent.data)).toEqual(structuredContent.data);
      expect(structuredContent.summary).toMatch(/^[\p{Lu}\d].*\.$/u);
      expect(structuredContent.summary).not.toMatch(/undefined|NaN|null|\d{10}/);
      if (language === "de") expect(structuredContent.summary).not.toMatch(/\b(the|is|and)\b/i);
      const twin = await program.http.rest("GET", route, { key });
      expect(twin.status).toBe(200);
      // The call through MCP has itself added to the caller's activity.
      if (name !== "list_activity") expect(twin.json).toEqual(structuredContent);
    },
  );

  test.each(PAGED)("%s refuses a page out of range, and never clamps it", async (name) => {
    for (const page of [{ limit: 0 }, { limit: 673 }, { offset: -1 }]) {
      expect(await program.ask(name, page, key)).toMatchObject({ available: false, error_code: "validation.input" });
    }
  });
});
