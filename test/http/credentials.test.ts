import { expect, test } from "vitest";
import { createGate } from "../../src/http/gate.ts";
import { parseOptions } from "../../src/options/load.ts";
import { createKeyStore } from "../../src/store/keys.ts";
import { startEndpoint } from "../support/endpoint.ts";

const opens = async (endpoint, how) => ({
  rest: (await endpoint.rest("GET", "status", how)).status,
  mcp: (await endpoint.rpc("ping", {}, how)).status,
  toolRoutes: (await endpoint.rest("GET", "mcp/tools", how)).status,
});
const BOTH = { rest: 200, mcp: 200, toolRoutes: 200 };
const REST_ONLY = { rest: 200, mcp: 401, toolRoutes: 401 };
const MCP_ONLY = { rest: 401, mcp: 200, toolRoutes: 200 };
const NEITHER = { rest: 401, mcp: 401, toolRoutes: 401 };

test.each([
  [{}, { none: BOTH, one: NEITHER, two: NEITHER }],
  [{ auth_token: "one" }, { none: NEITHER, one: BOTH, two: NEITHER }],
  [{ mcp_auth_token: "two" }, { none: NEITHER, one: NEITHER, two: MCP_ONLY }],
  [
    { auth_token: "one", mcp_auth_token: "two" },
    { none: NEITHER, one: REST_ONLY, two: MCP_ONLY },
  ],
])("with the tokens %j, securing one surface never leaves the other open", async (api, expected) => {
  const endpoint = await startEndpoint({ options: { api } });
  expect({
    none: await opens(endpoint, {}),
    one: await opens(endpoint, { key: "one" }),
    two: await opens(endpoint, { key: "two" }),
  }).toEqual(expected);
});

test("a credential comes as a bearer token or as X-API-Key, also beside a proxy's own login, but never in the URL", async () => {
  const endpoint = await startEndpoint({ options: { api: { auth_token: "grün 1" } } });
  const key = endpoint.addKey("agent", "viewer");
  for (const headers of [
    { authorization: `bearer  ${key}` },
    { "x-api-key": key },
    { authorization: "Basic dTpw", "x-api-key": key },
    { authorization: "Bearer of-the-proxy", "x-api-key": key },
    { "x-api-key": Buffer.from("grün 1").toString("latin1") },
  ]) {
    expect((await endpoint.rest("GET", "status", { headers })).status).toBe(200);
  }
  expect((await endpoint.rest("GET", `status?api_key=${key}`)).status).toBe(401);
  expect((await endpoint.rpc("ping", {}, { path: `/mcp/${key}` })).status).toBe(404);
});

test("a missing, a wrong and a revoked credential get one identical 401", async () => {
  const endpoint = await startEndpoint();
  const revoked = endpoint.addKey("old", "admin");
  expect(await opens(endpoint, { key: revoked })).toEqual(BOTH);
  createKeyStore(endpoint.database).remove("old");
  const answers = new Set();
  for (const key of [undefined, "wrong", revoked]) {
    for (const { status, headers, text } of [
      await endpoint.rest("GET", "status", { key }),
      await endpoint.rest("GET", "info", { key }),
      await endpoint.rest("GET", "openapi.json", { key }),
      await endpoint.rpc("ping", {}, { key }),
      await endpoint.rest("POST", "auth/service-accounts/validate", { body: { api_key: key ?? "" } }),
    ]) {
      expect(status).toBe(401);
      answers.add(JSON.stringify([{ ...headers, date: null }, text]));
    }
  }
  expect(answers.size).toBe(1);
});

test("taking the last token or key away does not open the door again, even after a restart", async () => {
  const withToken = await startEndpoint({ options: { api: { auth_token: "one" } } });
  await withToken.stop();
  expect(await opens(await startEndpoint({ database: withToken.database }), {})).toEqual(NEITHER);

  const withKey = await startEndpoint();
  expect(await opens(withKey, {})).toEqual(BOTH);
  withKey.addKey("brief", "viewer");
  createKeyStore(withKey.database).remove("brief");
  expect(await opens(withKey, {})).toEqual(NEITHER);
  await withKey.stop();
  expect(await opens(await startEndpoint({ database: withKey.database }), {})).toEqual(NEITHER);
});

// Only the gate is told of the address: a test's server listens on loopback alone.
test.each(["0.0.0.0", "::", "nas.invalid"])(
  "bound to %s, nobody gets in without a credential, not even the demo's visitor",
  async (host) => {
    const { dispatcher, clock } = await startEndpoint({ simulated: true });
    const headers = { host: "localhost", "x-batcontrol-panel": "1" };
    const visit = {
      env: { outgoing: { setHeader() {} }, incoming: { headers, socket: { remoteAddress: "127.0.0.1" } } },
    };
    const gateOn = (bound) => createGate({ dispatcher, clock, options: parseOptions({}), host: bound, ingress: null });
    await expect(gateOn(host).admitToRest(visit)).rejects.toMatchObject({ status: 401 });
    expect(() => gateOn(host).admitToMcp(visit)).toThrow(/token or key/);
    expect(gateOn("::1").admitToMcp(visit).role).toBe("viewer");
  },
);

test("the health route wants no token and gives no detail", async () => {
  const endpoint = await startEndpoint({ options: { api: { auth_token: "one" } } });
  const { status, json } = await endpoint.rest("GET", "health", { headers: { host: "addon.invalid" } });
  expect([status, json]).toEqual([200, { status: "ok" }]);
});

test("validate gives a key's name, role, scope and permissions, and takes nothing but a service key", async () => {
  const endpoint = await startEndpoint({ options: { api: { auth_token: "one" } } });
  const validate = (body) => endpoint.rest("POST", "auth/service-accounts/validate", { body });
  expect((await validate({ api_key: endpoint.addKey("car", "operator", ["garage"]) })).json).toEqual({
    name: "car",
    role: "operator",
    scope: { inverter_ids: ["garage"] },
    mcp_permissions: ["mcp.read", "mcp.write"],
  });
  expect((await validate({ api_key: "one" })).status).toBe(401);
  expect((await validate({ apikey: "one" })).status).toBe(400);
});

test("Host must be loopback without a credential, and is free with one", async () => {
  const endpoint = await startEndpoint();
  for (const host of ["localhost", "LOCALHOST:80", "127.0.0.1:8099", "[::1]:8099"]) {
    expect(await opens(endpoint, { headers: { host } })).toEqual(BOTH);
  }
  for (const host of ["rebound.invalid", "localhost.rebound.invalid", "127.0.0.1.rebound.invalid:8099"]) {
    expect(await opens(endpoint, { headers: { host } })).toEqual({ rest: 403, mcp: 403, toolRoutes: 403 });
  }
  const key = endpoint.addKey("proxy", "viewer");
  expect(await opens(endpoint, { key, headers: { host: "proxy.invalid" } })).toEqual(BOTH);
});

test("an Origin that is neither loopback nor allowed gets 403, whatever the credential", async () => {
  const endpoint = await startEndpoint({ options: { api: { allowed_origins: ["HTTPS://Home.invalid:443/page"] } } });
  const key = endpoint.addKey("agent", "admin");
  for (const origin of ["http://localhost:6274", "http://[::1]", "https://home.invalid"]) {
    expect(await opens(endpoint, { key, headers: { origin } })).toEqual(BOTH);
  }
  for (const origin of [
    "null",
    "",
    "http://home.invalid",
    "http://localhost.other.invalid",
    "http://localhost:1@other.invalid",
  ]) {
    expect(await opens(endpoint, { key, headers: { origin } })).toEqual({ rest: 403, mcp: 403, toolRoutes: 403 });
  }
  const rebound = { origin: "http://rebound.invalid", host: "rebound.invalid" };
  expect((await endpoint.rest("GET", "status", { key, headers: rebound })).status).toBe(403);
  expect((await endpoint.send("GET", "/%61pi/v1/status", { key, headers: rebound })).status).toBe(403);
});

test("only an allowed origin may read answers across origins, refusals included, and none may pass for the dashboard", async () => {
  const endpoint = await startEndpoint({ options: { api: { allowed_origins: ["https://home.invalid"] } } });
  const allowed = { headers: { origin: "https://home.invalid" } };
  const preflight = await endpoint.send("OPTIONS", "/mcp", allowed);
  expect(preflight).toMatchObject({ status: 204, headers: { "access-control-allow-origin": "https://home.invalid" } });
  expect(preflight.headers["access-control-allow-headers"]).not.toContain("panel");
  const refused = await endpoint.rest("GET", "status", { ...allowed, key: "wrong" });
  expect(refused).toMatchObject({ status: 401, headers: { "access-control-allow-origin": "https://home.invalid" } });
  for (const method of ["OPTIONS", "GET"]) {
    const { headers } = await endpoint.rest(method, "status", { headers: { origin: "http://localhost:3000" } });
    expect(headers["access-control-allow-origin"]).toBeUndefined();
  }
});
