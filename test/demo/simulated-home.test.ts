import { describe, expect, it, onTestFinished } from "vitest";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../src/core/time.ts";
import type { SimulatedHomeSetup } from "../../src/demo/simulated-home.ts";
import { parseOptions } from "../../src/options/load.ts";
import { connectClient, logIn, restCall } from "../support/hass-client.ts";
import { manualClock } from "../support/manual-clock.ts";
import { ENTITIES, inverterEntities, startTestHome } from "../support/simulated-home.ts";

const atOnce = async () => {};

async function start(setup: Partial<SimulatedHomeSetup> = {}, now = "2027-01-12T10:00:00+01:00") {
  const clock = manualClock(now);
  const home = await startTestHome({ clock, historyDays: 1, ...setup });
  const client = await connectClient(home);
  onTestFinished(() => home.stop());
  const command = (id: string, mode: string, powerW = 0, minutes = 60) =>
    client.callAction(ENTITIES.script, { inverter_id: id, mode, power_w: powerW, duration_minutes: minutes });
  const stateOf = (entityId: string) => home.hub.states.all.get(entityId);
  return { clock, home, client, command, stateOf };
}

/** Half full, with a steady load and sun, at 0.30 a kWh. */
async function steady(loadW: number, solarW: number) {
  const started = await start({
    world: { loadW: () => loadW, solarW: () => solarW, carW: () => 0, importPrice: () => 0.3 },
  });
  for (const id of ["garage", "cellar"]) started.home.setLevel(id, 50);
  return { ...started, powers: () => ["garage", "cellar"].map((id) => started.home.inverter(id).powerW) };
}

describe("two inverters on one meter", () => {
  it.each([
    ["share the house's need by their size", 900, 0, "self_consumption", "self_consumption", [-600, -300], 0],
    ["leave the house to the grid in hold", 900, 0, "hold", "hold", [0, 0], 900],
    ["store the sun in hold", 0, 900, "hold", "hold", [600, 300], 0],
    ["take over from one that holds", 900, 0, "hold", "self_consumption", [0, -900], 0],
    ["charge from the grid", 900, 0, "grid_charge", "hold", [1000, 0], 1900],
    ["empty one into the other if told so", 900, 0, "grid_charge", "self_consumption", [1000, -1900], 0],
    ["store no more sun than their limit", 0, 5000, "limit_charge", "limit_charge", [1000, 1000], -3000],
    ["export", 900, 0, "export", "export", [-1000, -1000], -1100],
  ])("%s", async (_what, loadW, solarW, garage, cellar, powersW, gridW) => {
    const { command, powers, stateOf } = await steady(loadW, solarW);
    await command("garage", garage, 1000);
    await command("cellar", cellar, 1000);
    expect(powers()).toEqual(powersW);
    expect(stateOf(ENTITIES.gridPower)?.state).toBe(String(gridW));
    expect(stateOf(inverterEntities("garage").mode)?.state).toBe(garage);
    expect(Number(stateOf(inverterEntities("garage").power)?.state) + (powersW[0] ?? 0)).toBe(0);
  });

  it("drop a command at the moment it expires, and the meter bills what flowed", async () => {
    const { clock, home, command } = await steady(0, 0);
    await command("cellar", "hold");
    await command("garage", "grid_charge", 3000, 7);
    await clock.advance(20 * MINUTE_MS, atOnce);
    expect(home.inverter("garage").command.mode).toBe("self_consumption");
    expect(home.inverter("garage").socPercent).toBeCloseTo(50 + (350 * 0.95) / 100);
    expect(home.metered()).toMatchObject({ importWh: expect.closeTo(350), cost: expect.closeTo(0.105, 6) });
  });

  it("refuse an unknown inverter or mode", async () => {
    const { command } = await steady(0, 0);
    await expect(command("attic", "hold")).rejects.toThrow('no inverter "attic"');
    await expect(command("garage", "boost")).rejects.toMatchObject({ code: "invalid_format" });
  });
});

describe("the simulated home", () => {
  it("says everywhere that it is simulated", async () => {
    const { client } = await start();
    expect(await client.send({ type: "get_config" })).toMatchObject({
      location_name: "Simulated home",
      components: expect.arrayContaining(["batcontrol_edge_simulator"]),
    });
    const states = await client.send({ type: "get_states" });
    const labels = states.flatMap(({ attributes }) => [attributes.friendly_name, attributes.attribution]);
    expect(new Set(labels.map((label: string) => label.split(" ")[0]))).toEqual(new Set(["Simulated"]));
  });

  it("brings options that the add-on accepts", async () => {
    const { home } = await start();
    expect(parseOptions(home.options).inverters.map(({ id }) => id)).toEqual(["garage", "cellar"]);
  });

  it("publishes tomorrow's prices at 13:00, all 100 of them on the long day", async () => {
    const { clock, stateOf } = await start({}, "2027-10-30T12:58:00+02:00");
    const tomorrow = () => {
      const curve = stateOf(ENTITIES.price)?.attributes.data as { start_time: string }[];
      return curve.filter((slot) => slot.start_time.startsWith("2027-10-31"));
    };
    await clock.advance(MINUTE_MS, atOnce);
    expect(tomorrow()).toEqual([]);
    await clock.advance(MINUTE_MS, atOnce);
    expect(tomorrow()).toHaveLength(100);
    expect(tomorrow().at(-1)).toMatchObject({ end_time: "2027-11-01T00:00:00+01:00" });
  });

  it("purges old statistics, and keeps its meters' totals", async () => {
    const { clock, home, client, stateOf } = await start({ reportEveryMs: 12 * HOUR_MS });
    await clock.advance(75 * DAY_MS, atOnce);
    home.house.refresh();
    const rows = async (period: string) => {
      const request = { statistic_ids: [ENTITIES.gridImport], start_time: new Date(0).toISOString(), period };
      return (await client.send({ type: "recorder/statistics_during_period", ...request }))[ENTITIES.gridImport];
    };
    expect((await rows("5minute")).length).toBeLessThanOrEqual(11 * 288);
    expect((await rows("hour")).length).toBeLessThanOrEqual(71 * 24);
    expect((await rows("hour")).at(-1).sum).toBeCloseTo(Number(stateOf(ENTITIES.gridImport)?.state));
  });

  it.each([-3 * HOUR_MS, 20 * 365 * DAY_MS])("runs on after the clock jumps by %i ms", async (jumpMs) => {
    const { clock, home, client } = await steady(900, 0);
    clock.jump(jumpMs);
    await clock.advance(2 * HOUR_MS, atOnce);
    const since = { start_time: new Date(clock.nowMs() - HOUR_MS).toISOString(), period: "hour", types: ["mean"] };
    expect(
      await client.send({ type: "recorder/statistics_during_period", statistic_ids: [ENTITIES.housePower], ...since }),
    ).toMatchObject({
      [ENTITIES.housePower]: [{ mean: expect.closeTo(900) }],
    });
    expect(home.inverter("garage").socPercent).toBeLessThan(50);
  });

  it("leaves no timer and no open port behind", async () => {
    const { clock, home } = await start();
    await home.stop();
    expect(clock.pendingTimers()).toBe(0);
    await expect(logIn(home)).rejects.toMatchObject({ code: "ECONNREFUSED" });
  });
});

describe("its handles for tests", () => {
  it("keep an entity broken until it is released", async () => {
    const { clock, home, stateOf } = await steady(900, 0);
    home.setEntity(ENTITIES.housePower, "unavailable");
    await clock.advance(5 * MINUTE_MS, atOnce);
    expect(stateOf(ENTITIES.housePower)?.state).toBe("unavailable");
    home.releaseEntity(ENTITIES.housePower);
    expect(stateOf(ENTITIES.housePower)?.state).toBe("900");
  });

  it("make an inverter deaf to commands that still succeed", async () => {
    const { home, command } = await steady(900, 0);
    home.ignoreCommands("garage");
    await command("garage", "hold");
    expect(home.actions).toMatchObject([{ action: ENTITIES.script, data: { mode: "hold" } }]);
    expect(home.inverter("garage").command.mode).toBe("self_consumption");
  });

  it("answer 502, reject the token and hang, each until it comes back", async () => {
    const { home } = await start();
    home.answer502();
    await expect(logIn(home)).rejects.toThrow("502");
    expect((await restCall(home, "GET", "/api/states/sensor.any")).status).toBe(502);
    await home.comeBack();
    home.rejectToken();
    expect((await logIn(home)).verdict.type).toBe("auth_invalid");
    await home.comeBack();
    const client = await connectClient(home);
    home.hang();
    const unanswered = expect(client.send({ type: "ping" })).rejects.toThrow("closed");
    await expect(fetch(home.url, { signal: AbortSignal.timeout(200) })).rejects.toThrow(/timeout/);
    await home.comeBack();
    await unanswered;
    expect((await logIn(home)).verdict.type).toBe("auth_ok");
  });
});
