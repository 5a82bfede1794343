import { describe, expect, onTestFinished, test } from "vitest";
import { createKeyStore } from "../../src/store/keys.ts";
import { addKey, asUser, PANEL } from "../support/endpoint.ts";
import { startAddonProgram, startSmallProgram } from "../support/small-program.ts";
import { CREDENTIALS, expectedOutcome, OPERATIONS } from "./access-matrix-rules.ts";

const UNLIMITED = { rate_limit_per_minute: 100_000 };
const REFUSALS = { "permission.denied": "denied", "validation.input": "invalid" };

function overRest({ http }, { method, path, args, panelOnly, writes }, how) {
  const rest = Object.entries(args).filter(([, value]) => !path.split("/").includes(value));
  const query = new URLSearchParams(rest);
  // The dashboard's own writes would pause, rotate and restart what the other cells depend on.
  if (panelOnly && writes) query.set("dry_run", "true");
  return http.rest(method, `${path}?${query}`, how);
}

function outcomeOf({ status, json }, operation) {
  const result = json.result?.structuredContent ?? json;
  if (status === 401) return "unauthenticated";
  if (json.error) return json.error.message.startsWith("Unknown tool") ? "unknown tool" : json.error.message;
  if (!("summary" in result)) return status === 404 ? "no route" : `HTTP ${status}`;
  if (result.error_code === "not_found" && result.reason.includes("inverter_id")) return "no such inverter";
  if (result.available) return "let in";
  // Past the door, the dashboard's own may find nothing to do. Every tool must really answer.
  const admitted = operation.panelOnly && status !== 500 && result.error_code !== "permission.denied";
  return admitted ? "let in" : (REFUSALS[result.error_code] ?? result.reason);
}

/** Tries every operation on both surfaces with one credential, and holds the change log to what was let in. */
async function tryEverything(program, gates, credentialName, how) {
  const credential = CREDENTIALS[credentialName];
  const changeCount = program.app.database.prepare("SELECT count(*) FROM changes").pluck();
  const [seen, expected] = [{}, {}];
  for (const surface of ["mcp", "rest"]) {
    for (const [name, operation] of Object.entries(OPERATIONS)) {
      const before = changeCount.get();
      const reply = await (surface === "mcp"
        ? program.http.tool(name, operation.args, how)
        : overRest(program, operation, how));
      const outcome = expectedOutcome(credential, gates, operation, surface);
      const changes = outcome === "let in" && operation.writes && !operation.panelOnly ? 1 : 0;
      seen[`${name} over ${surface}`] = `${outcomeOf(reply, operation)}, ${changeCount.get() - before} changes`;
      expected[`${name} over ${surface}`] = `${outcome}, ${changes} changes`;
      if (credential.only) expect(reply.text, name).not.toContain(credential.only === "garage" ? "cellar" : "garage");
    }
  }
  expect(seen, credentialName).toEqual(expected);

  if (!gates.enabled || !credential.opens.includes("mcp") || how.path) return;
  const usable = Object.entries(OPERATIONS)
    .filter(([, operation]) =>
      ["let in", "no such inverter"].includes(expectedOutcome(credential, gates, operation, "mcp")),
    )
    .map(([name]) => `batcontrol_${name}`);
  expect((await program.http.toolNames(how)).sort(), credentialName).toEqual(usable.sort());
}

describe.each([
  { enabled: true, allow_writes: true },
  { enabled: true, allow_writes: false },
  { enabled: false, allow_writes: true },
  { enabled: false, allow_writes: false },
])("with mcp.enabled $enabled and mcp.allow_writes $allow_writes", (mcp) => {
  test("every credential gets just what the rules give it, for every operation over MCP and REST", async () => {
    const tried = [];
    const attempt = async (program, cases) => {
      for (const [name, how] of Object.entries(cases)) await tryEverything(program, mcp, name, how);
      tried.push(...Object.keys(cases));
    };

    const alone = await startSmallProgram({ mcp, api: UNLIMITED });
    onTestFinished(() => alone.stop());
    const names = alone.app.dispatcher.operations.map(({ name }) => name);
    expect(Object.keys(OPERATIONS).sort(), "each operation needs its rule").toEqual(names.sort());
    await attempt(alone, { "none, while nothing was ever set": {} });

    const key = (name, role, inverterIds) => ({ key: addKey(alone.app.database, name, role, inverterIds) });
    const [operator, admin, revoked] = [key("operator", "operator"), key("admin", "admin"), key("revoked", "admin")];
    createKeyStore(alone.app.database).remove("revoked");
    await attempt(alone, {
      "none, once something is set": {},
      "a wrong key": { key: `${admin.key}x` },
      "a revoked key": revoked,
      "Home Assistant's own token": { key: alone.home.token },
      "a viewer's key": key("viewer", "viewer"),
      "an operator's key": operator,
      "an admin's key": admin,
      "an admin's key for the garage": key("first", "admin", ["garage"]),
      "an admin's key for the cellar": key("second", "admin", ["cellar"]),
      "an operator's key in the dashboard": { ...operator, headers: PANEL },
      "an admin's key in the dashboard": { ...admin, headers: PANEL },
    });

    const asVoice = ({ voicePath }) => ({ path: voicePath, key: voicePath.slice("/mcp/".length) });
    const api = { ...UNLIMITED, auth_token: "one" };
    const addon = await startAddonProgram({ mcp, api });
    await attempt(addon.program, {
      "api.auth_token alone": { key: "one" },
      "the voice key, as a viewer": asVoice(addon),
      "a user through ingress": asUser("simulated_user"),
      "an administrator through ingress": asUser("simulated_owner"),
    });

    await addon.program.restart({ mcp, api: { ...api, mcp_auth_token: "two" }, voice: { role: "operator" } });
    await attempt(addon.program, {
      "api.auth_token beside the other": { key: "one" },
      "api.mcp_auth_token": { key: "two" },
      "the voice key, as an operator": asVoice(addon),
    });
    expect(tried.sort()).toEqual(Object.keys(CREDENTIALS).sort());
  }, 240_000);
});

test("with writes off, every listed tool is a get or a list, and a write called by name is audited as denied", async () => {
  const program = await startSmallProgram();
  onTestFinished(() => program.stop());
  const key = addKey(program.app.database, "root", "admin");
  expect(new Set((await program.http.toolNames({ key })).map((name) => name.split("_")[1]))).toEqual(
    new Set(["get", "list"]),
  );
  await program.ask("set_override", OPERATIONS.set_override.args, key);
  expect((await program.ask("list_activity", {}, key)).data.calls).toMatchObject([
    { tool: "batcontrol_set_override", status: "denied", error_class: "permission.denied" },
  ]);
});
