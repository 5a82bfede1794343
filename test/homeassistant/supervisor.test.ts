import { describe, expect, onTestFinished, test, vi } from "vitest";
import { MINUTE_MS, SECOND_MS } from "../../src/core/time.ts";
import { createSupervisor } from "../../src/homeassistant/supervisor.ts";
import { createMcpAnnouncer } from "../../src/homeassistant/supervisor-discovery.ts";
import { parseOptions } from "../../src/options/load.ts";
import { memoryLog } from "../support/log.ts";
import { manualClock } from "../support/manual-clock.ts";
import { startSupervisor } from "../support/supervisor.ts";

const TOKEN = "owner-token-0123456789";

async function connect(setup: Parameters<typeof startSupervisor>[0] = {}) {
  const standIn = await startSupervisor(setup);
  onTestFinished(standIn.stop);
  const nextStart = () => parseOptions(JSON.parse(standIn.optionsJson()));
  return { standIn, nextStart, state: standIn.state, supervisor: createSupervisor(standIn) };
}

describe("saving options", () => {
  test("what is not changed stays, tokens included", async () => {
    const { supervisor, nextStart } = await connect({
      options: { api: { auth_token: TOKEN }, planner: { slot_minutes: "30" } },
    });
    await supervisor.saveOptions({
      inverters: [{ id: "garage", capacity_wh: "10,2 kWh" }],
      planner: { allow_export: "on" },
    });
    expect(nextStart()).toMatchObject({
      inverters: [{ id: "garage", capacity_wh: 10_200 }],
      planner: { slot_minutes: 30, allow_export: true },
      api: { auth_token: TOKEN },
    });
  });

  test("null or an empty box clears an option or a group, although the Supervisor takes no null", async () => {
    const { supervisor, nextStart } = await connect({
      options: { tariff: { price_entity: "sensor.price" }, grid: { import_limit_w: 8000 }, mcp: { enabled: true } },
    });
    await supervisor.saveOptions({ tariff: { price_entity: "" }, grid: { import_limit_w: null }, mcp: null });
    expect(nextStart()).toEqual(parseOptions({}));
  });

  test("options that we could not start with are never sent", async () => {
    const { supervisor, state } = await connect();
    await expect(supervisor.saveOptions({ tariff: { price_entity: "no entity" } })).rejects.toThrow(
      "tariff.price_entity",
    );
    expect(state.options).toEqual({});
  });

  test("two saves at once both hold, also after one that failed", async () => {
    const { supervisor, nextStart } = await connect();
    const changes = [{ nonsense: 1 }, { mcp: { enabled: true } }, { log_level: "debug" }];
    await Promise.allSettled(changes.map(supervisor.saveOptions));
    expect(nextStart()).toMatchObject({ mcp: { enabled: true }, log_level: "debug" });
  });

  test("the Supervisor's refusal is passed on without the options that it quotes", async () => {
    const { supervisor } = await connect({
      options: { api: { auth_token: TOKEN } },
      schema: { api: { auth_token: "bool" } },
    });
    const refusal = await supervisor.saveOptions({}).catch(String);
    expect(refusal).toContain("invalid options: Option 'auth_token'");
    expect(refusal).not.toContain(TOKEN);
  });
});

test("a restart is asked for", async () => {
  const { supervisor, state } = await connect();
  await supervisor.restart();
  expect(state.restarts).toBe(1);
});

test("there is no broker until an add-on provides one", async () => {
  const { supervisor, state } = await connect();
  expect(await supervisor.broker()).toBeNull();
  state.broker = { host: "127.0.0.1", port: 8883, ssl: true, username: "addons", password: "pw" };
  expect(await supervisor.broker()).toEqual({
    url: "mqtts://127.0.0.1:8883",
    username: "addons",
    password: "pw",
    protocolVersion: 4,
  });
});

test("a wrong token, a 502 and silence are each named, and none is taken for a missing broker", async () => {
  const { supervisor, standIn, state } = await connect();
  await expect(createSupervisor({ url: standIn.url, token: "wrong" }).broker()).rejects.toThrow("HTTP 401");
  state.failing = true;
  await expect(supervisor.broker()).rejects.toThrow("HTTP 502");
  await standIn.stop();
  await expect(supervisor.broker()).rejects.toThrow("did not answer");
});

describe("announcing MCP", () => {
  async function announcing() {
    const { supervisor, state } = await connect({ hostname: "local-batcontrol-edge" });
    const [clock, { log, lines }] = [manualClock(0), memoryLog()];
    const announcer = createMcpAnnouncer({ supervisor, clock, log });
    const retryIsSet = () => vi.waitFor(() => expect(clock.pendingTimers()).toBe(1), 10_000);
    const announced = () => vi.waitFor(() => expect(lines.join()).toContain("Announced"), 10_000);
    state.failing = true;
    announcer.announce({ port: 8099, key: "first-key" });
    await retryIsSet();
    return { state, clock, lines, announcer, retryIsSet, announced };
  }

  test("it is tried until the Supervisor takes it, with one warning and no key in the log", async () => {
    const { state, clock, lines, retryIsSet, announced } = await announcing();
    await clock.advance(5 * SECOND_MS);
    await retryIsSet();
    state.failing = false;
    await clock.advance(MINUTE_MS);
    await announced();
    expect(state.discoveries).toEqual([
      { service: "mcp", config: { url: "http://local-batcontrol-edge:8099/mcp/first-key" } },
    ]);
    expect(lines.filter((line) => line.includes("WARN"))).toHaveLength(1);
    expect(lines.join()).not.toContain("first-key");
  });

  test("a rotated key replaces one that is still waiting", async () => {
    const { state, clock, announcer, announced } = await announcing();
    state.failing = false;
    announcer.announce({ port: 8099, key: "second-key" });
    await announced();
    expect([state.discoveries.map(({ config }) => config.url.split("/").at(-1)), clock.pendingTimers()]).toEqual([
      ["second-key"],
      0,
    ]);
  });

  test("stopping ends the retries", async () => {
    const { clock, announcer } = await announcing();
    announcer.stop();
    expect(clock.pendingTimers()).toBe(0);
  });
});
