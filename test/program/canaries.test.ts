import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { asUser, startEndpoint, WRITES_ON } from "../support/endpoint.ts";
import { startAddonProgram } from "../support/small-program.ts";
import { OPERATIONS } from "./access-matrix-rules.ts";

const TOOLS = Object.entries(OPERATIONS).filter(([, { panelOnly }]) => !panelOnly);
const RESOURCES = ["config", "health", "plan", "changes", "guide"];

function filesHolding(folder, text) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return paths.filter((path) => readFileSync(join(folder, path)).includes(text));
}

/** A log that strikes nothing out, so that the test sees what the code itself would have written. */
function rawLog() {
  const entries = [];
  const write = (...parts) =>
    entries.push(JSON.stringify(parts, (_, part) => (part instanceof Error ? part.stack : part)));
  return { entries, log: { debug: write, info: write, warn: write, error: write } };
}

test("no token or key is in a log, a response or a stored file, but for the voice key in its own", async () => {
  const api = { auth_token: "canary-rest-token", mcp_auth_token: "canary-mcp-token" };
  const { log, entries } = rawLog();
  const { program, supervisor, voicePath } = await startAddonProgram({ mcp: { allow_writes: true }, api }, { log });
  const { http } = program;
  const owner = (body) => asUser("simulated_owner", { body });
  const create = () => http.rest("PUT", "keys/agent", owner({ role: "admin", idempotency_key: "a" }));
  const { key } = (await create()).json.data;
  const voiceKey = voicePath.slice("/mcp/".length);
  const secrets = [...Object.values(api), "canary-wrong-token", key, supervisor.token, program.home.token];

  const replies = [await create()];
  for (const secret of [...secrets, voiceKey]) {
    const how = { key: secret };
    for (const [name, { args }] of TOOLS) replies.push(await http.tool(name, args, how));
    for (const name of RESOURCES) replies.push(await http.rpc("resources/read", { uri: `batcontrol://${name}` }, how));
    for (const path of [
      "config",
      "info",
      "session",
      "openapi.json",
      secret,
      `inverter/${secret}`,
      `status?token=${secret}`,
    ]) {
      replies.push(await http.rest("GET", path, how));
    }
    replies.push(await http.rpc("tools/list", {}, { path: `/mcp/${secret}` }));
    replies.push(await http.rest("POST", "auth/service-accounts/validate", { body: { api_key: secret } }));
    replies.push(await http.send("POST", "/mcp", { key, body: `{"token": ${secret}}` }));
  }
  for (const [name, { method, path }] of Object.entries(OPERATIONS)) {
    if (method === "GET" && name !== "get_voice_key") replies.push(await http.rest("GET", path, owner()));
  }
  await program.advance(10_000);

  const sent = replies.map(({ headers, text }) => JSON.stringify(headers) + text).join("\n");
  expect(sent).toContain("idempotent_replay");
  expect(entries.join()).toContain("Announced");
  for (const secret of [...secrets, voiceKey]) {
    const found = [sent.includes(secret), entries.join().includes(secret), filesHolding(program.dataDir, secret)];
    expect(found, secret).toEqual([false, false, secret === voiceKey ? ["voice.key"] : []]);
  }
});

test("no argument is in a log or in the database, whether its call was made, refused or unknown", async () => {
  const endpoint = await startEndpoint({ options: WRITES_ON });
  const how = { key: endpoint.addKey("agent", "operator") };
  await endpoint.tool("get_status", { note: "canary" }, how);
  await endpoint.tool("get_status", { canary: "canary", limit: "canary" }, how);
  await endpoint.tool("get_inverter", { inverter_id: "canary" }, how);
  await endpoint.tool("set_charge_goal", { note: "canary", idempotency_key: "canary" }, how);
  await endpoint.tool("canary", {}, how);
  expect(await endpoint.rows("calls")).toHaveLength(5);
  expect([endpoint.database.serialize().includes("canary"), endpoint.lines.join().includes("canary")]).toEqual([
    false,
    false,
  ]);
});

test("an exception's text is in no response, and in the log under the reference given, less the arguments", async () => {
  const read = ({ note }) => {
    throw new Error(`canary-exception with ${JSON.stringify(note)}`);
  };
  const endpoint = await startEndpoint({ hooks: { read } });
  const args = { note: 'canary-"argument"' };
  const overMcp = await endpoint.tool("get_status", args);
  const overRest = await endpoint.rest("GET", `status?${new URLSearchParams(args)}`);
  expect([overMcp.status, overRest.status]).toEqual([200, 500]);
  for (const { text, json } of [overMcp, overRest]) {
    const { available, reason } = json.result?.structuredContent ?? json;
    expect([available, text.includes("canary")]).toEqual([false, false]);
    const [reference] = reason.match(/\b[0-9a-f]{8}\b/);
    expect(endpoint.lines.find((line) => line.includes(reference))).toMatch(/canary-exception with \\"\[argument\]/);
  }
  expect(await endpoint.rows("calls")).toMatchObject(Array(2).fill({ status: "error", error_class: "internal" }));
});

test("an exception outside any call is masked too", async () => {
  const endpoint = await startEndpoint();
  endpoint.database.exec("DROP TABLE service_keys");
  const { status, text } = await endpoint.rest("GET", "status", { key: "any" });
  expect([status, text.includes("service_keys"), endpoint.lines.join().includes("service_keys")]).toEqual([
    500,
    false,
    true,
  ]);
});
