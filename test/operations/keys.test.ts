import { chmodSync, existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { asUser, PANEL, startEndpoint, WRITES_ON } from "../support/endpoint.ts";
import { scratchFolder } from "../support/scratch-folder.ts";

const asOwner = (body) => asUser("owner", { body });

test("an administrator makes, lists and revokes a key, which is shown once and works at once", async () => {
  const endpoint = await startEndpoint({ addon: true });
  const request = { role: "operator", inverter_ids: ["garage"], idempotency_key: "a" };
  const create = async (more) =>
    (await endpoint.rest("PUT", "keys/K%C3%BCche%201", asOwner({ ...request, ...more }))).json;
  expect((await create({ dry_run: true })).data.key).toBeNull();
  const { key } = (await create()).data;
  expect(await create()).toMatchObject({ idempotent_replay: true, data: { name: "Küche 1", key: null } });
  expect((await create({ idempotency_key: "b" })).error_code).toBe("conflict.state");
  expect((await endpoint.rest("GET", "status", { key })).json.data.inverters).toEqual(["garage"]);
  expect((await endpoint.rest("GET", "keys", asOwner())).json.data.keys).toEqual([
    { name: "Küche 1", role: "operator", inverter_ids: ["garage"], created_at: endpoint.clock.nowMs() },
  ]);
  expect(endpoint.database.serialize().includes(key.slice(4))).toBe(false);
  expect((await endpoint.rest("DELETE", "keys/K%C3%BCche%201", asOwner())).status).toBe(200);
  expect((await endpoint.rest("GET", "status", { key })).status).toBe(401);
  expect((await endpoint.rest("DELETE", "keys/K%C3%BCche%201", asOwner())).status).toBe(404);
});

test.each(["anonymous", "api.auth_token", "Owner (dashboard)", "=1+1", "a\nb", "x".repeat(41)])(
  "no key can be called %j",
  async (name) => {
    const endpoint = await startEndpoint({ addon: true });
    expect((await endpoint.rest("PUT", `keys/${encodeURIComponent(name)}`, asOwner({ role: "viewer" }))).status).toBe(
      400,
    );
  },
);

test("an unknown inverter and one outside a key's scope get the same answer and the same audit row", async () => {
  const endpoint = await startEndpoint({ options: WRITES_ON });
  const key = endpoint.addKey("car", "admin", ["garage"]);
  for (const ask of [
    (id) => endpoint.rest("GET", `inverter/${id}`, { key }),
    (id) => endpoint.tool("set_override", { inverter_id: id }, { key }),
  ]) {
    const [outside, unknown] = [await ask("cellar"), await ask("attic")];
    expect([outside.status, outside.text]).toEqual([unknown.status, unknown.text]);
    expect(outside.text).toContain("not_found");
  }
  expect(await endpoint.rows("calls")).toMatchObject(Array(4).fill({ status: "error", error_class: "not_found" }));
});

test("a limited key sees no change that could name another inverter, and cannot act for the whole house", async () => {
  const endpoint = await startEndpoint({ options: WRITES_ON });
  const [root, key] = [endpoint.addKey("root", "admin"), endpoint.addKey("car", "admin", ["garage"])];
  for (const path of ["inverter/garage/override", "charge-goal", "inverter/cellar/override"]) {
    await endpoint.rest("PUT", path, { key: root });
  }
  await endpoint.rest("PUT", "keys/other", {
    key: root,
    headers: PANEL,
    body: { role: "viewer", inverter_ids: ["cellar"] },
  });
  expect((await endpoint.rest("GET", "audit", { key: root })).json.data.total_count).toBe(4);
  expect((await endpoint.rest("GET", "audit", { key })).json.data).toMatchObject({
    total_count: 2,
    changes: [{ subject: "set_charge_goal" }, { inverter_id: "garage" }],
  });
  expect((await endpoint.rest("PUT", "charge-goal", { key })).status).toBe(403);
  expect((await endpoint.rest("PUT", "keys/wider", { key, headers: PANEL, body: { role: "admin" } })).status).toBe(403);
  expect((await endpoint.rest("GET", "keys", { key, headers: PANEL })).status).toBe(403);
});

test("Home Assistant's key is made only under the Supervisor with MCP on, for our eyes only, and kept over a restart", async () => {
  const dataDir = scratchFolder();
  await startEndpoint({ dataDir });
  const off = await startEndpoint({ dataDir, addon: true, options: { mcp: { enabled: false } } });
  expect([readdirSync(dataDir), off.announced]).toEqual([[], []]);
  expect((await off.rest("GET", "voice-key", asOwner())).json.available).toBe(false);

  const first = await startEndpoint({ dataDir, addon: true });
  await first.stop();
  expect(first.announced).toEqual([expect.stringMatching(new RegExp(`^http://addon.invalid:${first.port}/mcp/bce_`))]);
  expect(statSync(join(dataDir, "voice.key")).mode & 0o777).toBe(0o600);
  chmodSync(join(dataDir, "voice.key"), 0o644);
  const second = await startEndpoint({ dataDir, addon: true });
  await second.rest("GET", "health");
  expect(second.voicePath()).toBe(first.voicePath());
  expect(statSync(join(dataDir, "voice.key")).mode & 0o777).toBe(0o600);
});

test("an emptied key file opens nothing, and a key that cannot be stored stops nothing else", async () => {
  const dataDir = scratchFolder();
  writeFileSync(join(dataDir, "voice.key"), "x");
  const emptied = await startEndpoint({ dataDir, addon: true });
  expect((await emptied.rpc("ping", {}, { path: "/mcp/x" })).status).toBe(404);
  expect((await emptied.rpc("ping", {}, { path: emptied.voicePath() })).status).toBe(200);

  const unwritable = await startEndpoint({ dataDir: join(dataDir, "missing"), addon: true });
  expect(unwritable.lines.join()).toMatch(/key for Home Assistant could not be stored/);
  expect((await unwritable.rest("GET", "status", asOwner())).status).toBe(200);
  expect(existsSync(join(dataDir, "missing"))).toBe(false);
});

test("Home Assistant's client gets the short list, the summary as text, and MCP alone", async () => {
  const endpoint = await startEndpoint({ addon: true, options: WRITES_ON });
  await endpoint.rest("GET", "health");
  const path = endpoint.voicePath();
  expect(await endpoint.toolNames({ path })).toEqual(["batcontrol_get_status"]);
  expect((await endpoint.tool("get_status", {}, { path })).json.result).toMatchObject({
    content: [{ type: "text", text: "All is well." }],
    structuredContent: { available: true },
  });
  expect((await endpoint.tool("set_charge_goal", {}, { path })).json.result.isError).toBe(true);
  expect((await endpoint.rest("GET", "status", { key: path.slice("/mcp/".length) })).status).toBe(401);

  const all = await startEndpoint({
    addon: true,
    options: { ...WRITES_ON, voice: { all_tools: true, role: "operator" } },
  });
  await all.rest("GET", "health");
  expect(await all.toolNames({ path: all.voicePath() })).toEqual(
    await all.toolNames({ key: all.addKey("agent", "operator") }),
  );
});

test("while MCP is not running, its key has no address", async () => {
  vi.doMock("../../src/http/mcp/protocol.ts", () => ({ startProtocol: () => Promise.reject(new Error("broken")) }));
  onTestFinished(() => vi.doUnmock("../../src/http/mcp/protocol.ts"));
  const endpoint = await startEndpoint({ addon: true });
  expect((await endpoint.rest("GET", "voice-key", asOwner())).json.data.url).toBeNull();
});

test("an administrator reveals and rotates that key: the new one is announced, and the old one gets 404", async () => {
  const endpoint = await startEndpoint({ addon: true });
  const reveal = async () => (await endpoint.rest("GET", "voice-key", asOwner())).json.data;
  const before = await reveal();
  expect((await endpoint.rest("GET", "voice-key", asUser("plain"))).status).toBe(403);
  await endpoint.rest("PUT", "voice-key", asOwner({ dry_run: true }));
  expect(await reveal()).toEqual(before);
  await endpoint.rest("PUT", "voice-key", asOwner({ idempotency_key: "a" }));
  const after = await reveal();
  await vi.waitFor(() => expect(endpoint.announced).toEqual([before.url, after.url]), 30_000);
  expect((await endpoint.rpc("ping", {}, { path: before.path })).status).toBe(404);
  expect((await endpoint.rpc("ping", {}, { path: after.path })).status).toBe(200);
  expect(readdirSync(endpoint.dataDir)).toEqual(["voice.key"]);
});
