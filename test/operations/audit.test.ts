import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS } from "../../src/core/time.ts";
import { createCallStore } from "../../src/store/calls.ts";
import { asUser, PANEL, startEndpoint, WRITES_ON } from "../support/endpoint.ts";

const count = ({ database }, table) => database.prepare(`SELECT count(*) FROM ${table}`).pluck().get();
const counts = (endpoint) => ["calls", "changes", "idempotency"].map((table) => count(endpoint, table));
const VIEWER = { kind: "key", id: "key:0", name: "direct", role: "viewer", origin: "rest", inverterIds: null };

test("a caller is shown its own calls, newest first, with the hash of the arguments and the size of the answer", async () => {
  const endpoint = await startEndpoint();
  const [key, other] = [endpoint.addKey("agent", "viewer"), endpoint.addKey("other", "viewer")];
  const { text } = await endpoint.rest("GET", "status?note=n&limit=2", { key });
  await endpoint.tool("get_status", {}, { key: other });
  await endpoint.rest("POST", "mcp/tools/batcontrol_get_status", { key, body: { limit: 0 } });
  await endpoint.tool("set_charge_goal", {}, { key });
  const { data } = (await endpoint.rest("GET", "privacy/mcp-activity", { key })).json;
  expect(data.calls).toMatchObject([
    { tool: "batcontrol_set_charge_goal", origin: "mcp", status: "denied", error_class: "permission.denied" },
    { tool: "batcontrol_get_status", origin: "mcp", status: "error", error_class: "validation.input" },
    {
      called_at: endpoint.clock.nowMs(),
      called_at_local: "2026-03-02 12:00",
      credential: "agent",
      origin: "rest",
      arguments_sha256: createHash("sha256").update('{"limit":2,"note":"n"}').digest("hex"),
      response_bytes: Buffer.byteLength(text),
      status: "ok",
      error_class: null,
    },
  ]);
  expect((await endpoint.rest("GET", "privacy/mcp-activity?limit=2&offset=1", { key })).json.data).toMatchObject({
    total_count: 4,
    returned_count: 2,
    has_more: true,
    next_offset: 3,
  });
  const everyone = await endpoint.rest("GET", "audit/calls", { key: endpoint.addKey("root", "admin"), headers: PANEL });
  expect(everyone.json.data.calls.map((call) => call.credential)).toContain("other");
});

test("a call's duration is measured on the clock that does not jump", async () => {
  const read = async () => {
    endpoint.clock.jump(-DAY_MS);
    await endpoint.clock.advance(25);
    return { kind: "unavailable", summary: "", reason: "" };
  };
  const endpoint = await startEndpoint({ hooks: { read } });
  await endpoint.rest("GET", "status");
  expect(await endpoint.rows("calls")).toMatchObject([{ duration_ms: 25, status: "ok" }]);
});

test("reads reach the disk together, within ten seconds", async () => {
  const endpoint = await startEndpoint();
  for (let call = 0; call < 250; call++) await endpoint.dispatcher.call(VIEWER, "get_status", {});
  expect(count(endpoint, "calls")).toBe(200);
  expect(await endpoint.rows("calls")).toHaveLength(250);
});

test("a dashboard that asks the same thing all day leaves a row an hour, but each refusal leaves its own", async () => {
  const endpoint = await startEndpoint({ addon: true });
  for (let poll = 0; poll < 12; poll++) {
    await endpoint.rest("GET", "status", asUser("plain"));
    await endpoint.rest("GET", "keys", asUser("plain"));
    await endpoint.clock.advance(HOUR_MS / 6);
  }
  const statuses = (await endpoint.rows("calls")).map(({ status }) => status);
  expect([statuses.filter((status) => status === "ok").length, statuses.length]).toEqual([2, 14]);
});

test("on a full disk reads go on and writes say that they failed; the latest rows are written once there is room", async () => {
  const endpoint = await startEndpoint({ options: WRITES_ON });
  const key = endpoint.addKey("agent", "operator");
  endpoint.database.pragma(`max_page_count = ${endpoint.database.pragma("page_count", { simple: true })}`);
  for (let call = 0; call < 2500; call++) {
    expect((await endpoint.dispatcher.call(VIEWER, "get_status", {})).kind).toBe("answer");
  }
  expect((await endpoint.rest("GET", "privacy/mcp-activity", { key })).json.available).toBe(true);
  expect(endpoint.lines.filter((line) => line.includes("audit trail cannot be written"))).toHaveLength(1);
  const statuses = new Set();
  for (let write = 0; write < 100; write++) statuses.add((await endpoint.rest("PUT", "charge-goal", { key })).status);
  expect(statuses).toContain(500);
  expect(count(endpoint, "changes")).toBe(endpoint.commits());
  const written = count(endpoint, "calls");
  endpoint.database.pragma("max_page_count = 100000");
  expect(await endpoint.rows("calls")).toHaveLength(written + 2000);
});

test("idempotency records go after a day, calls and changes after 90", async () => {
  const endpoint = await startEndpoint({ options: WRITES_ON });
  await endpoint.tool("set_charge_goal", { idempotency_key: "a" }, { key: endpoint.addKey("agent", "operator") });
  await endpoint.clock.advance(DAY_MS);
  expect(counts(endpoint)).toEqual([1, 1, 1]);
  await endpoint.clock.advance(89 * DAY_MS);
  expect(counts(endpoint)).toEqual([1, 1, 0]);
  await endpoint.clock.advance(HOUR_MS);
  expect(counts(endpoint)).toEqual([0, 0, 0]);
});

test("a clock that leaps years ahead and comes back removes nothing", async () => {
  const endpoint = await startEndpoint({ options: WRITES_ON });
  await endpoint.tool("set_charge_goal", { idempotency_key: "a" }, { key: endpoint.addKey("agent", "operator") });
  endpoint.clock.jump(3650 * DAY_MS);
  await endpoint.clock.advance(HOUR_MS);
  endpoint.clock.jump(-3650 * DAY_MS);
  await endpoint.clock.advance(3 * HOUR_MS);
  expect(counts(endpoint)).toEqual([1, 1, 1]);
});

test("past 50,000 calls the oldest go, and a backlog of old ones goes in steps", async () => {
  const endpoint = await startEndpoint();
  const calls = createCallStore(endpoint.database);
  const row = { callerId: "a", credential: "a", origin: "mcp", tool: "t", argumentsHash: Buffer.alloc(0) };
  const rest = { responseBytes: 0, durationMs: 0, status: "ok", errorClass: null };
  calls.add(Array.from({ length: 50_010 }, (_, atMs) => ({ ...row, ...rest, atMs })));
  expect(calls.newestFirst("a", 5, 49_999)).toMatchObject({ total: 50_000, rows: [{ atMs: 10 }] });
  await endpoint.clock.advance(HOUR_MS);
  expect(count(endpoint, "calls")).toBe(49_000);
  await endpoint.clock.advance(60_000);
  expect(count(endpoint, "calls")).toBe(0);
});
