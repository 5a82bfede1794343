import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { RULE_OF_REASON } from "../../src/core/decision.ts";
import { MODES } from "../../src/core/modes.ts";
import { answer, defineRead } from "../../src/operations/operation.ts";
import { startEndpoint, WRITES_ON } from "../support/endpoint.ts";

async function connect({ port }, key) {
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: key ? { authorization: `Bearer ${key}` } : {} };
  await client.connect(new StreamableHTTPClientTransport(new URL(`http://127.0.0.1:${port}/mcp`), { requestInit }));
  onTestFinished(() => client.close());
  await client.listTools();
  return client;
}

const ping = (id) => ({ jsonrpc: "2.0", id, method: "ping" });

test("a tool returns one envelope as structured content, as text, over REST and over the tool route", async () => {
  const endpoint = await startEndpoint();
  const result = await (await connect(endpoint)).callTool({ name: "batcontrol_get_status", arguments: { limit: 3 } });
  const envelope = {
    available: true,
    reason: null,
    summary: "All is well.",
    data: { inverters: ["garage", "cellar"], limit: 3 },
    links: [
      { type: "ui", url: "/#/now" },
      { type: "api", url: "/api/v1/status?limit=3" },
    ],
    simulated: false,
  };
  expect(result.structuredContent).toEqual(envelope);
  expect(JSON.parse(result.content[0].text)).toEqual(envelope);
  expect((await endpoint.rest("GET", "status?limit=3")).json).toEqual(envelope);
  for (const body of [{ limit: 3 }, { arguments: { limit: 3 } }]) {
    expect((await endpoint.rest("POST", "mcp/tools/batcontrol_get_status", { body })).json).toEqual(envelope);
  }
});

test("refusals fit the output schema that the client checks, and set isError", async () => {
  const endpoint = await startEndpoint({ options: WRITES_ON });
  const client = await connect(endpoint, endpoint.addKey("agent", "operator"));
  for (const [name, args, code] of [
    ["get_status", { limit: 673 }, "validation.input"],
    ["get_inverter", { inverter_id: "attic" }, "not_found"],
    ["set_override", { inverter_id: "garage", note: "busy" }, "conflict.state"],
    ["set_override", { inverter_id: "garage", dry_run: "yes" }, "validation.input"],
  ]) {
    expect(await client.callTool({ name: `batcontrol_${name}`, arguments: args })).toMatchObject({
      isError: true,
      structuredContent: { available: false, error_code: code, data: null },
    });
  }
});

test("an unknown tool is a protocol error, and so is one of the dashboard's own", async () => {
  const endpoint = await startEndpoint({ options: WRITES_ON });
  const key = endpoint.addKey("root", "admin");
  const unknown = await endpoint.tool("get_nothing", {}, { key });
  expect(unknown.json.error.code).toBe(-32602);
  expect((await endpoint.tool("list_keys", {}, { key })).text).toBe(unknown.text);
  expect((await endpoint.rest("POST", "mcp/tools/batcontrol_list_keys", { key })).status).toBe(404);
  expect(await endpoint.rows("calls")).toMatchObject(Array(3).fill({ tool: "unknown", status: "error" }));
});

test("callers who use the same request id at once each get their own answer", async () => {
  const slow = defineRead({
    ...{ name: "get_name", title: "", description: "", path: "name", page: "now" },
    input: z.strictObject({}),
    output: z.object({ name: z.string() }),
    run: (_input, { caller }) =>
      new Promise((resolve) => setTimeout(resolve, caller.name.length % 7, answer("", { name: caller.name }))),
  });
  const endpoint = await startEndpoint({ moreOperations: [slow] });
  const names = Array.from({ length: 40 }, (_, index) => "k".repeat(index + 1));
  const keys = names.map((name) => endpoint.addKey(name, "viewer"));
  const replies = await Promise.all(keys.map((key) => endpoint.tool("get_name", {}, { key })));
  expect(replies.map(({ json }) => [json.id, json.result.structuredContent.data.name])).toEqual(
    names.map((name) => [1, name]),
  );
});

test("a simulated home says so in the server's name, its instructions and every summary", async () => {
  const endpoint = await startEndpoint({ simulated: true, locale: { language: "de" } });
  const client = await connect(endpoint);
  expect(client.getServerVersion().name).toMatch(/simulated/);
  expect(client.getInstructions()).toMatch(/SIMULATED/);
  for (const path of ["status", "inverter/attic"]) {
    expect((await endpoint.rest("GET", path)).json).toMatchObject({ simulated: true });
    expect((await endpoint.rest("GET", path)).json.summary).toMatch(/^Simuliertes Haus: /);
  }
  const real = await connect(await startEndpoint());
  expect(`${JSON.stringify(real.getServerVersion())} ${real.getInstructions()}`).not.toMatch(/simulated/i);
});

test("the guide names every mode and reason code, and both prompts can be fetched", async () => {
  const client = await connect(await startEndpoint());
  const [{ text }] = (await client.readResource({ uri: "batcontrol://guide" })).contents;
  for (const code of [...MODES, ...Object.keys(RULE_OF_REASON)]) expect(text).toContain(`\`${code}\``);
  const { prompts } = await client.listPrompts();
  expect(prompts.map(({ name }) => name)).toEqual(["explain_plan", "diagnose_battery"]);
  for (const { name } of prompts)
    expect((await client.getPrompt({ name })).messages[0].content.text).toMatch(/batcontrol_get_/);
  await expect(client.getPrompt({ name: "other" })).rejects.toThrow(/no such prompt/);
  await expect(client.readResource({ uri: "batcontrol://other" })).rejects.toThrow(/no such resource/);
});

test("the endpoint has no sessions, no stream and no redirect", async () => {
  const endpoint = await startEndpoint();
  const pong = await endpoint.send("POST", "/mcp", { body: ping("a") });
  expect(pong.json).toEqual({ jsonrpc: "2.0", id: "a", result: {} });
  expect(pong.headers["mcp-session-id"]).toBeUndefined();
  expect(await endpoint.send("GET", "/mcp")).toMatchObject({ status: 405, headers: { allow: "POST" } });
  expect((await endpoint.send("POST", "/mcp/", { body: ping(1) })).status).toBe(404);
  const notification = { jsonrpc: "2.0", method: "notifications/initialized" };
  expect(await endpoint.send("POST", "/mcp", { body: notification })).toMatchObject({ status: 202, text: "" });
});

test("what is no JSON-RPC, or of an unknown revision, gets a protocol error", async () => {
  const endpoint = await startEndpoint();
  for (const [how, code] of [
    [{ body: "{" }, -32700],
    [{}, -32600],
    [{ body: { method: "ping" } }, -32600],
    [{ body: [] }, -32600],
    [{ body: Array.from({ length: 21 }, (_, id) => ping(id)) }, -32600],
    [{ body: ping(1), headers: { "mcp-protocol-version": "1999-01-01" } }, -32600],
  ]) {
    expect(await endpoint.send("POST", "/mcp", how)).toMatchObject({ status: 400, json: { error: { code } } });
  }
  expect((await endpoint.rpc("no/such")).json.error.code).toBe(-32601);
});

test("a tool call whose arguments are no object is refused clearly, and audited", async () => {
  const endpoint = await startEndpoint();
  const { result } = (await endpoint.tool("get_status", ["x"])).json;
  expect(result).toMatchObject({
    isError: true,
    structuredContent: { reason: "The arguments must be a JSON object." },
  });
  expect(await endpoint.rows("calls")).toMatchObject([
    { tool: "batcontrol_get_status", error_class: "validation.input" },
  ]);
  expect((await endpoint.rpc("tools/call", {})).json.error.code).toBe(-32602);
});

test("a batch is answered whole, and each of its messages counts against the rate limit", async () => {
  const endpoint = await startEndpoint({ options: { api: { rate_limit_per_minute: 3 } } });
  const batch = () => endpoint.send("POST", "/mcp", { body: [ping(1), ping(2)] });
  expect((await batch()).json.map(({ id }) => id)).toEqual([1, 2]);
  expect((await batch()).status).toBe(429);
});

test("the calls of a batch take turns with other work", async () => {
  const order = [];
  const read = () => {
    order.push("call");
    setImmediate(() => order.push("other work"));
  };
  const endpoint = await startEndpoint({ hooks: { read } });
  const call = (id) => ({ jsonrpc: "2.0", id, method: "tools/call", params: { name: "batcontrol_get_status" } });
  await endpoint.send("POST", "/mcp", { body: [call(1), call(2)] });
  expect(order.slice(0, 3)).toEqual(["call", "other work", "call"]);
});

test("with MCP off, all of its paths answer 404 to everyone", async () => {
  const endpoint = await startEndpoint({ options: { mcp: { enabled: false, allow_writes: true } } });
  const key = endpoint.addKey("root", "admin");
  for (const path of ["/mcp", "/mcp/", "/mcp/a/b", "/api/v1/mcp/tools", "/api/v1/mcp/tools/batcontrol_get_status"]) {
    for (const method of ["GET", "POST", "DELETE"]) {
      expect((await endpoint.send(method, path, { key })).status).toBe(404);
      expect((await endpoint.send(method, path)).status).toBe(404);
    }
  }
});

test.each([
  [false, false, []],
  [false, true, []],
  [true, false, ["mcp.v1"]],
  [true, true, ["mcp.v1", "mcp.write.v1"]],
])(
  "with mcp.enabled %s and mcp.allow_writes %s, the capabilities are %j",
  async (enabled, allow_writes, capabilities) => {
    const endpoint = await startEndpoint({ options: { mcp: { enabled, allow_writes } } });
    expect((await endpoint.rest("GET", "info")).json.capabilities).toEqual(capabilities);
  },
);

test("an exception inside the SDK's handlers is logged, and its text is not sent", async () => {
  const endpoint = await startEndpoint();
  vi.spyOn(endpoint.dispatcher, "allowed").mockImplementation(() => {
    throw new Error("canary");
  });
  const { status, text } = await endpoint.rpc("tools/list", {});
  expect([status, text.includes("canary"), endpoint.lines.join().includes("canary")]).toEqual([500, false, true]);
});

test("when MCP cannot start, the log says so and REST goes on", async () => {
  vi.doMock("../../src/http/mcp/protocol.ts", () => ({ startProtocol: () => Promise.reject(new Error("broken")) }));
  onTestFinished(() => vi.doUnmock("../../src/http/mcp/protocol.ts"));
  const endpoint = await startEndpoint();
  expect(endpoint.lines.join()).toMatch(/MCP could not be started/);
  expect((await endpoint.rpc("ping")).status).toBe(503);
  expect((await endpoint.rest("GET", "status")).status).toBe(200);
  expect((await endpoint.rest("GET", "info")).json.capabilities).toEqual([]);
});
