import * as sdk2 from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { addKey } from "../support/endpoint.ts";
import { startSmallProgram } from "../support/small-program.ts";
import { OPERATIONS } from "./access-matrix-rules.ts";

let program;

beforeAll(async () => {
  program = await startSmallProgram({ mcp: { allow_writes: true } });
});
afterAll(() => program.stop());

describe.each([
  ["1.x", { Client, StreamableHTTPClientTransport }, {}],
  ["2.x", sdk2, {}],
  ["2.x, asking for the newest revision first,", sdk2, { versionNegotiation: { mode: "auto" } }],
])("the SDK's %s client", (_version, sdk, clientOptions) => {
  let keys = 0;

  async function connect(inverterIds) {
    const key = addKey(program.app.database, `${_version} ${keys++}`, "admin", inverterIds);
    const client = new sdk.Client({ name: "test", version: "1" }, clientOptions);
    const url = new URL(`http://127.0.0.1:${program.app.port}/mcp`);
    await client.connect(
      new sdk.StreamableHTTPClientTransport(url, { requestInit: { headers: { "x-api-key": key } } }),
    );
    onTestFinished(() => client.close());
    return { client, key };
  }

  test("lists every tool and calls it, and finds each result and each refusal true to its schema", async () => {
    const { client } = await connect();
    const { tools } = await client.listTools();
    expect(tools).toHaveLength(29);
    for (const { name } of tools) {
      const { args } = OPERATIONS[name.replace("batcontrol_", "")];
      expect((await client.callTool({ name, arguments: args })).structuredContent.available, name).toBe(true);
      expect((await client.callTool({ name, arguments: { misspelt: 1 } })).isError, name).toBe(true);
    }
  });

  test("reads each resource, within the key's scope", async () => {
    const [whole, limited] = [await connect(), await connect(["garage"])];
    await program.ask("set_override", { inverter_id: "cellar", mode: "hold", duration_minutes: 30 }, whole.key);
    await program.advance(2000);
    const readAll = async ({ client }) => {
      const { resources } = await client.listResources();
      expect(resources.map(({ name }) => name)).toEqual(["config", "health", "plan", "changes", "guide"]);
      return (await Promise.all(resources.map(({ uri }) => client.readResource({ uri })))).map(
        ({ contents }) => contents[0].text,
      );
    };
    const texts = await readAll(whole);
    expect(texts.slice(0, 4).map((text) => JSON.parse(text).available)).toEqual([true, true, true, true]);
    expect(texts.join()).toContain("cellar");
    expect((await readAll(limited)).join()).not.toContain("cellar");
  });
});

test("the prompts and instructions name only tools that exist", async () => {
  const how = { key: addKey(program.app.database, "reader", "viewer") };
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const replies = [
    await program.http.rpc("initialize", hello, how),
    await program.http.rpc("prompts/get", { name: "explain_plan" }, how),
    await program.http.rpc("prompts/get", { name: "diagnose_battery" }, how),
  ];
  const tools = await program.http.toolNames(how);
  for (const { text } of replies) expect(tools).toEqual(expect.arrayContaining(text.match(/batcontrol_\w+/g)));
});

test("no schema holds noise, or what Home Assistant's client cannot convert", async () => {
  const key = addKey(program.app.database, "lister", "admin");
  const { text, json } = await program.http.rest("GET", "mcp/tools", { key });
  expect(text).not.toMatch(/9007199254740991|"\$schema"|"\$ref"|"propertyNames"/);
  const inputs = JSON.stringify(json.tools.map(({ inputSchema }) => inputSchema));
  expect(inputs).not.toMatch(/"(anyOf|oneOf|allOf|prefixItems|pattern|format|null)"/);
});

test("the OpenAPI document has each twin with its arguments, and each of its routes is served", async () => {
  const key = addKey(program.app.database, "generator", "viewer");
  const { paths } = (await program.http.rest("GET", "openapi.json", { key })).json;
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map((entry) => [path, ...entry]),
  );
  const tools = Object.keys(OPERATIONS).filter((name) => !OPERATIONS[name].panelOnly);
  expect(routes.flatMap(([, , { operationId }]) => operationId ?? []).sort()).toEqual(
    tools.map((name) => `batcontrol_${name}`).sort(),
  );
  for (const [path, method, { parameters }] of routes) {
    const declared = parameters
      .filter((parameter) => parameter.in === "path" && parameter.schema)
      .map(({ name }) => `{${name}}`);
    expect(declared, path).toEqual(path.match(/\{\w+\}/g) ?? []);
    const filled = path.replace("{id}", "garage").replace("{name}", "get_status");
    expect((await program.http.send(method.toUpperCase(), filled, { key })).status, path).toBeOneOf([200, 400, 403]);
  }
  const { schema } = paths["/api/v1/inverter/{id}/override"].put.requestBody.content["application/json"];
  expect(Object.keys(schema.properties)).toEqual(["mode", "power_w", "duration_minutes", "dry_run", "idempotency_key"]);
  expect(schema.required).toEqual(["mode", "duration_minutes"]);
  expect(paths["/api/v1/charge-goal"].put.requestBody.required).toBe(true);
  expect(paths["/api/v1/auth/service-accounts/validate"].post.requestBody).toMatchObject({
    required: true,
    content: { "application/json": { schema: { required: ["api_key"] } } },
  });
});
