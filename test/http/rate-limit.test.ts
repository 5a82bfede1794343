import { once } from "node:events";
import { connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { createRateLimit, MAX_COUNTED } from "../../src/http/rate-limit.ts";
import { MAX_CONNECTIONS } from "../../src/http/server.ts";
import { asUser, startEndpoint } from "../support/endpoint.ts";
import { manualClock } from "../support/manual-clock.ts";

const options = { api: { rate_limit_per_minute: 3 } };

async function statuses(count, request) {
  const seen = [];
  while (seen.length < count) seen.push((await request()).status);
  return seen;
}

test("each credential has its own limit over both surfaces, and Retry-After says when it ends", async () => {
  const endpoint = await startEndpoint({ options });
  const [key, other] = [endpoint.addKey("busy", "viewer"), endpoint.addKey("calm", "viewer")];
  expect(await statuses(3, () => endpoint.rest("GET", "status", { key }))).toEqual([200, 200, 200]);
  await endpoint.clock.advance(20_000);
  endpoint.clock.jump(-3_600_000);
  expect(await endpoint.rpc("ping", {}, { key })).toMatchObject({ status: 429, headers: { "retry-after": "40" } });
  expect((await endpoint.rpc("ping", {}, { key: other })).status).toBe(200);
  await endpoint.clock.advance(40_000);
  expect((await endpoint.rpc("ping", {}, { key })).status).toBe(200);
});

test.each([
  ["header", 401, (endpoint) => endpoint.rest("GET", "status", { key: "wrong" })],
  ["path", 404, (endpoint) => endpoint.rpc("ping", {}, { path: "/mcp/wrong" })],
  ["body", 401, (endpoint) => endpoint.rest("POST", "auth/service-accounts/validate", { body: { api_key: "wrong" } })],
])(
  "wrong keys in the %s are limited too, and lock out no valid key from the same address",
  async (_where, status, attempt) => {
    const endpoint = await startEndpoint({ options, addon: true });
    const key = endpoint.addKey("agent", "viewer");
    expect(await statuses(5, () => attempt(endpoint))).toEqual([status, status, status, 429, 429]);
    expect((await endpoint.rest("GET", "status", { key })).status).toBe(200);
    expect((await endpoint.rpc("ping", {}, { path: endpoint.voicePath() })).status).toBe(200);
    expect((await endpoint.rest("GET", "health")).status).toBe(200);
  },
);

test("a low limit does not break the dashboard", async () => {
  const endpoint = await startEndpoint({ options, addon: true });
  expect(await statuses(6, () => endpoint.rest("GET", "status", asUser("plain")))).toEqual(Array(6).fill(200));
});

test("past the number that it counts apart, newcomers share one count, until the minute is over", async () => {
  const clock = manualClock(0);
  const limit = createRateLimit(clock);
  for (let peer = 0; peer < MAX_COUNTED; peer++) limit(`peer ${peer}`, 1);
  limit("late", 1);
  expect(() => limit("later", 1)).toThrow(/Try again in 60 s/);
  await clock.advance(60_000);
  limit("late", 1);
  expect(() => limit("later", 1)).not.toThrow();
});

test("a client with a wrong key that leaves its connections open does not use up those of valid keys", async () => {
  const endpoint = await startEndpoint();
  const key = endpoint.addKey("agent", "viewer");
  for (let attempt = 0; attempt < MAX_CONNECTIONS; attempt++) {
    const socket = connect({ port: endpoint.port, host: "127.0.0.1", allowHalfOpen: true });
    onTestFinished(() => void socket.destroy());
    socket.write("GET /api/v1/status HTTP/1.1\r\nHost: localhost\r\nX-API-Key: wrong\r\n\r\n");
    await once(socket, "data");
  }
  expect((await endpoint.rest("GET", "status", { key })).status).toBe(200);
});
