import { cpSync, readdirSync, rmSync } from "node:fs";
import { expect, onTestFailed, onTestFinished, test } from "vitest";
import { systemClock } from "../../src/runtime/system-clock.ts";
import { scratchFolder } from "../support/scratch-folder.ts";
import { startTestHome } from "../support/simulated-home.ts";
import { startSupervisor } from "../support/supervisor.ts";
import { startIngress } from "../support/supervisor-ingress.ts";
import { readAsSupervisor } from "../support/supervisor-schema.ts";
import { createContainer, SOON } from "./support/container.ts";

const manifest = readAsSupervisor("config.yaml");

async function install(setup: Parameters<typeof startSupervisor>[0]) {
  const supervisor = await startSupervisor(setup);
  onTestFinished(supervisor.stop);
  const addon = await createContainer(supervisor);
  onTestFailed(() => console.error(addon.log()));
  addon.start();
  return { supervisor, addon };
}

async function installInHome() {
  const home = await startTestHome({ clock: systemClock, historyDays: 8, world: { carW: () => 0 } });
  onTestFinished(home.stop);
  const options = { ...home.options, mcp: { enabled: true, allow_writes: true } };
  const { supervisor, addon } = await install({ core: home, options });
  await expect.poll(addon.healthy, SOON).toBe(true);
  const key = (
    await addon.exec("/usr/bin/batcontrol-edge key create garden --role operator --data /data")
  ).stdout.trim();
  async function api(path: string, body?: object) {
    const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
    const response = await fetch(`${addon.url}/api/v1/${path}`, {
      headers,
      ...(body && { method: "PUT", body: JSON.stringify(body) }),
    });
    return response.json();
  }
  await expect.poll(() => api("plan"), SOON).toMatchObject({ available: true });
  async function holdGarage() {
    expect(await api("inverter/garage/override", { mode: "hold", duration_minutes: 60 })).toMatchObject({
      available: true,
    });
    await expect.poll(() => home.inverter("garage").command.mode, SOON).toBe("hold");
  }
  return { home, supervisor, addon, api, holdGarage };
}

/** As the Supervisor does it: each pattern is matched against the end of a path. */
function backUp(data: string) {
  const patterns = manifest.backup_exclude.map(
    (glob: string) => new RegExp(`/${glob.replaceAll(".", "\\.").replaceAll("*", "[^/]*")}$`),
  );
  const backup = scratchFolder();
  cpSync(data, backup, { recursive: true, filter: (path) => !patterns.some((pattern: RegExp) => pattern.test(path)) });
  return backup;
}

test("with the default options and Home Assistant down, it starts, is healthy, and stops cleanly", async () => {
  const { addon, supervisor } = await install({});
  await expect.poll(addon.healthy, SOON).toBe(true);
  expect(supervisor.state.discoveries).toEqual([]);
  await addon.stop();
  expect([addon.exitCode(), await addon.healthy()]).toEqual([0, false]);
  expect(addon.log()).not.toContain("unexpectedly");
});

test("a bad option stops the add-on with one message", async () => {
  const { addon } = await install({ options: { tariff: { price_entity: "Nord Pool" } } });
  await expect.poll(addon.running, SOON).toBe(false);
  expect(addon.exitCode()).not.toBe(0);
  expect(addon.log().trim().split("\n")).toEqual([expect.stringContaining("tariff.price_entity must be an entity id")]);
});

test("it plans through the Supervisor's proxy, announces a working MCP address, and answers behind ingress", async () => {
  const { addon, supervisor } = await installInHome();
  await expect.poll(() => supervisor.state.discoveries, SOON).toHaveLength(1);
  const url = String(supervisor.state.discoveries[0]?.config.url);
  expect(url).toContain(`${addon.url}/mcp/`);
  const listed = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
  });
  expect(await listed.text()).toContain("batcontrol_get_decision");

  const ingress = await startIngress({ target: addon.url, user: { id: "simulated_user", name: "user" } });
  onTestFinished(ingress.stop);
  expect((await fetch(`${ingress.url}api/v1/status`)).status).toBe(200);
  expect(await (await fetch(ingress.url)).text()).toContain("dashboard.js");
  expect((await fetch(`${ingress.url}dashboard.js`)).status).toBe(200);
  expect((await fetch(`${addon.url}/api/v1/status`)).status).toBe(401);
  for (const secret of [supervisor.token, url.split("/").at(-1)]) expect(addon.log()).not.toContain(secret);
});

test("after a kill s6 starts it again, and a stop hands the inverter back", async () => {
  const { home, addon, api, holdGarage } = await installInHome();
  await addon.kill();
  await expect.poll(addon.log, SOON).toContain("ended unexpectedly");
  await expect.poll(() => api("plan").catch(() => null), SOON).toMatchObject({ available: true });
  await holdGarage();
  await addon.stop();
  expect([home.inverter("garage").command.mode, addon.exitCode()]).toEqual(["self_consumption", 0]);
});

test.each(["running", "stopped"])(
  "a backup made while it is %s restores keys, journal and MCP address",
  async (state) => {
    const { addon, supervisor, api, holdGarage } = await installInHome();
    await holdGarage();
    const journal = async () =>
      (await api("decision/history")).data.decisions.map((row: { decided_at: number }) => row.decided_at);
    const before = { journal: await journal(), changes: (await api("audit")).data.changes };
    expect(before.changes).not.toEqual([]);

    await (state === "running" ? addon.exec(manifest.backup_pre) : addon.stop());
    const backup = backUp(addon.data);
    expect(readdirSync(backup).filter((name) => name.startsWith("batcontrol.db"))).toEqual([]);
    await addon.stop();
    rmSync(addon.data, { recursive: true });
    cpSync(backup, addon.data, { recursive: true });
    addon.start();

    await expect.poll(() => supervisor.state.discoveries, SOON).toHaveLength(2);
    expect(supervisor.state.discoveries[1]).toEqual(supervisor.state.discoveries[0]);
    expect((await api("audit")).data.changes).toEqual(before.changes);
    await expect.poll(journal, SOON).toEqual(expect.arrayContaining(before.journal));
  },
);
