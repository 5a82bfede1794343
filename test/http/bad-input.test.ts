import fc from "fast-check";
import { expect, test } from "vitest";
import { startEndpoint, WRITES_ON } from "../support/endpoint.ts";

async function withOperator() {
  const endpoint = await startEndpoint({ options: WRITES_ON });
  const key = endpoint.addKey("agent", "operator");
  const put = (body, query = "", headers = {}) =>
    endpoint.rest("PUT", `inverter/garage/override${query}`, { key, body, headers });
  return { ...endpoint, key, put };
}

test.each([
  ["malformed JSON", '{"power_w": 1', 400, /not valid JSON/],
  ["a form", "power_w=100", 400, /not valid JSON/],
  ["bytes that are not UTF-8", Buffer.from('{"note":"grün"}', "latin1"), 400, /UTF-8/],
  ["a body over the limit", { note: "x".repeat(70_000) }, 413, /65536 bytes/],
  ["deep nesting", `{"note":${"[".repeat(30_000)}${"]".repeat(30_000)}}`, 400, /16 levels/],
  ["a list", [], 400, /must be a JSON object/],
  ["a misspelt argument", { dryrun: true }, 400, /Unknown argument "dryrun"\. This takes .*dry_run/],
  ["a prototype", '{"__proto__": {"dry_run": true}}', 400, /Unknown argument/],
  ["a value out of range", { power_w: 9001 }, 400, /power_w: .*9000/],
  ["an infinite number", '{"power_w": 1e999}', 400, /power_w/],
  ["null", { power_w: null }, 400, /power_w/],
  ["another inverter than the path's", { inverter_id: "cellar" }, 400, /inverter_id was given twice/],
])("%s is refused with its cause, and changes nothing", async (_name, body, status, reason) => {
  const endpoint = await withOperator();
  const refused = await endpoint.put(body);
  expect(refused).toMatchObject({ status, json: { available: false, error_code: "validation.input" } });
  expect(refused.json.reason).toMatch(reason);
  expect(endpoint.commits()).toBe(0);
  expect((await endpoint.put({})).status).toBe(200);
});

test("a body that does not state its length is held to the same limit", async () => {
  const endpoint = await withOperator();
  const chunked = { "transfer-encoding": "chunked" };
  expect((await endpoint.put({ note: "x".repeat(70_000) }, "", chunked)).status).toBe(413);
  expect((await endpoint.put({ note: "x".repeat(60_000) }, "", chunked)).status).toBe(200);
});

test("a byte order mark, and any content type, are taken", async () => {
  const endpoint = await withOperator();
  expect((await endpoint.put("\uFEFF{}", "", { "content-type": "application/x-www-form-urlencoded" })).status).toBe(
    200,
  );
});

test("dry_run in the query is never ignored, on any route that writes", async () => {
  const { put, rest, key, commits } = await withOperator();
  expect((await put({}, "?dry_run=True")).json.dry_run).toBe(true);
  expect((await put({ dry_run: false }, "?dry_run=true")).status).toBe(400);
  expect((await put({}, "?dry_run")).status).toBe(400);
  expect((await rest("DELETE", "inverter/garage/override?dry_run=true", { key })).json.dry_run).toBe(true);
  expect((await rest("DELETE", "inverter/garage/override", { key, body: { dry_run: true } })).json.dry_run).toBe(true);
  const body = { inverter_id: "garage" };
  expect((await rest("POST", "mcp/tools/batcontrol_set_override?dry_run=true", { key, body })).json.dry_run).toBe(true);
  expect(commits()).toBe(0);
});

test.each(["limit=0", "limit=673", "limit=1.5", "limit=", "limit=ten", "limit=1&limit=2", "limt=1", "dry_run=true"])(
  "the query %s is refused, not clamped or ignored",
  async (query) => {
    const { json } = await (await startEndpoint()).rest("GET", `status?${query}`);
    expect(json).toMatchObject({ error_code: "validation.input", reason: expect.stringContaining("limit") });
  },
);

test("a missing argument is named, an unknown path is 404, and a wrong method says which would do", async () => {
  const endpoint = await startEndpoint();
  expect((await endpoint.tool("get_inverter", {})).json.result.structuredContent.reason).toBe(
    "inverter_id is required.",
  );
  expect((await endpoint.rest("GET", "statu")).status).toBe(404);
  expect(await endpoint.rest("POST", "inverter/garage/override")).toMatchObject({
    status: 405,
    headers: { allow: "PUT, DELETE" },
  });
});

test("no JSON and no path makes the server fail", async () => {
  const endpoint = await withOperator();
  const { key } = endpoint;
  const method = fc.constantFrom("tools/call", "initialize", "resources/read", "prompts/get", "tools/list", "ping");
  const path = fc.oneof(
    fc.string({ unit: "grapheme" }).map(encodeURIComponent),
    fc.constantFrom("%", "%ff", "%00", "%2e%2e"),
  );
  await fc.assert(
    fc.asyncProperty(method, fc.jsonValue(), path, async (name, value, id) => {
      const replies = [
        await endpoint.rpc(name, value, { key }),
        await endpoint.tool("set_override", value, { key }),
        await endpoint.put(JSON.stringify(value)),
        await endpoint.rest("GET", `inverter/${id}?${id}=${id}`, { key }),
      ];
      for (const { status, json } of replies) {
        expect(status).toBeLessThan(500);
        expect(json?.error?.code).not.toBe(-32603);
      }
    }),
    { seed: 6, numRuns: 80 },
  );
  expect(endpoint.lines.filter((line) => line.includes("ERROR"))).toEqual([]);
});

test("a key that was put in the place of an argument's name is not quoted back", async () => {
  const { key, put } = await withOperator();
  for (const { status, text } of [await put({}, `?${key}`), await put({ [key]: 1 })]) {
    expect([status, text.includes(key.slice(0, 12))]).toEqual([400, false]);
  }
});

test("a refusal repeats each control that could be read, whatever is wrong with the other", async () => {
  const { put } = await withOperator();
  expect((await put({ dry_run: true, idempotency_key: "" })).json).toMatchObject({ available: false, dry_run: true });
  expect((await put({ dry_run: "yes", idempotency_key: "a" })).json).toMatchObject({
    available: false,
    idempotency_key: "a",
  });
});
