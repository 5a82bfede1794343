import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { asUser, PANEL, startEndpoint, USERS, WRITES_ON } from "../support/endpoint.ts";
import { scratchFolder } from "../support/scratch-folder.ts";

const GATES_OFF = { mcp: { enabled: false } };
const pause = async (endpoint, how) => (await endpoint.rest("PUT", "pause", how)).status;

test.each([
  ["owner", "admin", 200],
  ["admin", "admin", 200],
  ["former", "viewer", 403],
  ["plain", "viewer", 403],
  ["stranger", "viewer", 403],
  [null, "viewer", 403],
])("through ingress, the user %s is %s, and needs no gate", async (id, role, status) => {
  const endpoint = await startEndpoint({ addon: true, options: GATES_OFF });
  const how = asUser(id, { headers: { origin: "https://home.invalid", host: "home.invalid" } });
  const session = (await endpoint.rest("GET", "session", how)).json;
  expect(session).toMatchObject({ kind: "user", role, origin: "panel" });
  expect(session.operations.includes("set_pause")).toBe(status === 200);
  expect(await pause(endpoint, how)).toBe(status);
});

test("ingress headers from any other peer mean nothing, nor does that peer without a Supervisor", async () => {
  const addon = await startEndpoint({ addon: true });
  const headers = { ...PANEL, "x-remote-user-id": "owner", "x-ingress-path": "/x", "x-forwarded-for": "127.0.0.2" };
  expect(await pause(addon, { headers })).toBe(401);
  expect(await pause(await startEndpoint(), asUser("owner"))).toBe(403);
});

test("MCP wants a token through ingress too", async () => {
  const endpoint = await startEndpoint({ addon: true });
  expect((await endpoint.rpc("ping", {}, asUser("owner"))).status).toBe(401);
  expect((await endpoint.rest("GET", "mcp/tools", asUser("owner"))).status).toBe(401);
  expect((await endpoint.rpc("ping", {}, asUser("owner", { key: endpoint.addKey("agent", "viewer") }))).status).toBe(
    200,
  );
});

test("an administrator who loses that right loses it here within ten seconds", async () => {
  const endpoint = await startEndpoint({ addon: true });
  expect(await pause(endpoint, asUser("admin"))).toBe(200);
  endpoint.link.commands["config/auth/list"] = () => USERS.map((user) => ({ ...user, group_ids: [] }));
  await endpoint.clock.advance(10_000);
  expect(await pause(endpoint, asUser("admin"))).toBe(403);
});

test("while Home Assistant is away or hangs, everyone can read and nobody is an administrator", async () => {
  const endpoint = await startEndpoint({ addon: true });
  endpoint.link.setConnected(false);
  expect((await endpoint.rest("GET", "status", asUser("owner"))).status).toBe(200);
  expect(await pause(endpoint, asUser("owner"))).toBe(403);
  endpoint.link.setConnected(true);
  expect(await pause(endpoint, asUser("owner"))).toBe(200);

  const hang = vi.fn(() => new Promise(() => {}));
  endpoint.link.commands["config/auth/list"] = hang;
  await endpoint.clock.advance(10_000);
  const session = endpoint.rest("GET", "session", asUser("owner"));
  await vi.waitFor(() => expect(hang).toHaveBeenCalled(), 30_000);
  await endpoint.clock.advance(2000);
  expect((await session).json.role).toBe("viewer");
});

test("standalone, a key that signs in keeps its role, and its writes need both gates", async () => {
  for (const [options, status] of [
    [WRITES_ON, 200],
    [{}, 403],
    [{ mcp: { allow_writes: true } }, 403],
  ]) {
    const endpoint = await startEndpoint({ options });
    const key = endpoint.addKey("root", "admin");
    expect(await pause(endpoint, { key, headers: PANEL })).toBe(status);
    expect(await pause(endpoint, { key })).toBe(403);
    expect(await pause(endpoint, { key: endpoint.addKey("agent", "operator"), headers: PANEL })).toBe(403);
  }
});

test("under the Supervisor, no key reaches the dashboard's own operations", async () => {
  const endpoint = await startEndpoint({ addon: true, options: WRITES_ON });
  const how = { key: endpoint.addKey("root", "admin"), headers: PANEL };
  expect((await endpoint.rest("GET", "voice-key", how)).status).toBe(403);
});

test("the demo's own page may try every control, even after it has made a key", async () => {
  const demo = await startEndpoint({ simulated: true });
  const headers = { ...PANEL, origin: `http://127.0.0.1:${demo.port}`, "sec-fetch-site": "same-origin" };
  expect(await pause(demo, { headers })).toBe(200);
  expect((await demo.rest("PUT", "keys/trial", { headers, body: { role: "viewer" } })).status).toBe(200);
  expect(await pause(demo, { headers })).toBe(200);
  expect((await demo.rest("GET", "status")).status).toBe(401);
});

test("in the demo, other pages and anonymous clients stay viewers", async () => {
  const demo = await startEndpoint({ simulated: true, options: WRITES_ON });
  for (const headers of [
    {},
    { ...PANEL, origin: "http://localhost:3000" },
    { ...PANEL, origin: "https://other.invalid" },
    { ...PANEL, "sec-fetch-site": "cross-site" },
    { ...PANEL, host: "rebound.invalid" },
  ]) {
    expect((await demo.rest("PUT", "charge-goal", { headers })).status).toBe(403);
  }
  expect((await demo.tool("set_charge_goal", {}, { headers: PANEL })).json.result.isError).toBe(true);
  expect((await demo.rest("POST", "mcp/tools/batcontrol_set_charge_goal", { headers: PANEL })).status).toBe(403);
  expect(demo.commits()).toBe(0);
});

test("a real home, and a demo that was given a token, have no such visitor", async () => {
  expect(await pause(await startEndpoint({ options: WRITES_ON }), { headers: PANEL })).toBe(403);
  const secured = await startEndpoint({ simulated: true, options: { api: { auth_token: "one" } } });
  expect(await pause(secured, { headers: PANEL })).toBe(401);
});

test("the dashboard's files are served to anyone under a strict policy, and nothing beside their folder is", async () => {
  const parent = scratchFolder();
  const webDir = join(parent, "web");
  mkdirSync(webDir);
  writeFileSync(join(webDir, "index.html"), "<title>Page</title>");
  writeFileSync(join(webDir, "app.js"), "export {};");
  writeFileSync(join(parent, "beside.txt"), "private");
  const endpoint = await startEndpoint({ webDir, options: { api: { auth_token: "one" } } });

  const page = await endpoint.send("GET", "/");
  expect(page).toMatchObject({ status: 200, text: "<title>Page</title>" });
  expect(page.headers["content-security-policy"]).toMatch(
    /^default-src 'none'; script-src 'self';.*frame-ancestors 'self'$/,
  );
  expect(page.headers["content-security-policy"]).not.toContain("unsafe");
  const script = await endpoint.send("GET", "/app.js", {
    headers: { host: "nas.invalid", origin: "http://nas.invalid" },
  });
  expect(script).toMatchObject({ status: 200, headers: { "content-type": expect.stringContaining("javascript") } });
  for (const path of ["/../beside.txt", "/%2e%2e/beside.txt", "/..%2fbeside.txt", "/..%5cbeside.txt", "/%00", "/%"]) {
    expect((await endpoint.send("GET", path)).status).toBeOneOf([400, 404]);
  }
});
