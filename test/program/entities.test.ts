import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { HOUR_MS } from "../../src/core/time.ts";
import { loadInventory } from "../../src/homeassistant/inventory/load.ts";
import { fakeBroker } from "../support/fake-broker.ts";
import { startSmallProgram } from "../support/small-program.ts";

const SOON = { timeout: 30_000 };
const DISCOVERY = "homeassistant/device/batcontrol_edge/config";
const SELECT = "override_mode_garage";

const entitiesRow = async (program) =>
  (await program.ask("get_health")).data.sources.find(({ id }) => id === "entities");

describe("without a broker", () => {
  let program: Awaited<ReturnType<typeof startSmallProgram>>;
  const shown = (key) => program.home.hub.states.all.get(`sensor.batcontrol_edge_${key}`);
  const ownIds = (ids) => [...ids].filter((id) => /sensor\.batcontrol_edge_(?!heartbeat)/.test(id));

  beforeAll(async () => {
    program = await startSmallProgram({ control: { enabled: false } });
    program.app.controller.reconsider();
    await vi.waitUntil(() => Number(shown("savings_total")?.state), SOON);
  });
  afterAll(() => program.stop());

  it("the entity ids are those that were released", () => {
    expect(ownIds(program.home.hub.states.all.keys()).sort()).toEqual([
      "binary_sensor.batcontrol_edge_solar_producing",
      "sensor.batcontrol_edge_level_at_next_surplus",
      "sensor.batcontrol_edge_lowest_level",
      "sensor.batcontrol_edge_mode",
      "sensor.batcontrol_edge_next_change",
      "sensor.batcontrol_edge_next_surplus",
      "sensor.batcontrol_edge_reason",
      "sensor.batcontrol_edge_savings_this_month",
      "sensor.batcontrol_edge_savings_today",
      "sensor.batcontrol_edge_savings_total",
      "sensor.batcontrol_edge_solar_rest_of_today",
      "sensor.batcontrol_edge_solar_tomorrow",
      "sensor.batcontrol_edge_stored_energy_value",
      "sensor.batcontrol_edge_unstorable_surplus",
    ]);
  });

  it("the entities say what the tools say, and call advice advice", async () => {
    const { data: decision } = await program.ask("get_decision");
    expect(shown("mode")).toMatchObject({ state: decision.mode, attributes: { applied: false } });
    expect(shown("reason").attributes.reason_code).toBe(decision.reason_code);
    expect(shown("reason").state).toMatch(/^The advice is to /);
    expect(Date.parse(shown("next_change").state) || null).toBe(decision.until);
    expect(Number(shown("stored_energy_value").state)).toBeCloseTo(decision.explanation.stored_value_per_kwh, 2);
    const { data: solar } = await program.ask("get_solar");
    expect(Number(shown("solar_tomorrow").state)).toBe(Math.round(solar.tomorrow_wh / 100) / 10);
    const { data: savings } = await program.ask("get_savings", { period: "all" });
    expect(Number(shown("savings_total").state)).toBeCloseTo(savings.total_saving, 1);
  });

  it("detection does not see them", async () => {
    expect(ownIds((await loadInventory(program.app.link)).states.keys())).toEqual([]);
  });

  it("an hour of keeping them up to date leaves no row in the audit trail", async () => {
    const rows = () => program.app.database.prepare("SELECT count(*) FROM calls").pluck().get();
    await program.advance(60_000);
    const [before, sun] = [rows(), shown("solar_rest_of_today").state];
    await program.advance(HOUR_MS);
    expect([rows(), shown("solar_rest_of_today").state === sun]).toEqual([before, false]);
  });

  it("an address that cannot be read is a fault in the health report, and the states are still posted", async () => {
    await program.restart({ control: { enabled: false }, entities: { mqtt_url: "http://owner:canary@127.0.0.1" } });
    await expect.poll(() => shown("mode").state, SOON).not.toBe("unavailable");
    const row = await entitiesRow(program);
    expect(row).toMatchObject({ state: "fault", source: "posted states" });
    expect(JSON.stringify([row, program.logLines, await program.ask("get_config")])).not.toContain("canary");
  });

  it("nothing is posted with entities.enabled off", async () => {
    await program.restart({ control: { enabled: false }, entities: { enabled: false } });
    await program.advance(HOUR_MS / 10);
    expect(shown("mode").state).toBe("unavailable");
  });
});

describe("the override controls", () => {
  async function withBroker(options) {
    const broker = fakeBroker();
    const program = await startSmallProgram(
      { control: { enabled: false }, ...options },
      { mqttUrl: "127.0.0.1", dial: broker.dial },
    );
    onTestFinished(() => program.stop());
    await vi.waitUntil(() => broker.latest(DISCOVERY), SOON);
    let stamp = 0;
    const set = (key, value) => broker.deliver("batcontrol_edge/command", broker.commandFor(key, value, stamp++));
    return { program, broker, set, select: () => broker.latest(`batcontrol_edge/state/${SELECT}`) };
  }

  it("set and clear an override through the dispatcher, and show a refusal", async () => {
    const { program, set, select } = await withBroker({
      entities: { override_controls: true },
      mcp: { allow_writes: true },
    });
    const overrides = async () => (await program.ask("get_status")).data.overrides;
    set("override_duration", 30);
    set("override_power_garage", 1500);
    set(SELECT, "grid_charge");
    await expect.poll(() => select().state, SOON).toBe("grid_charge");
    expect(await overrides()).toMatchObject([{ inverter_id: "garage", mode: "grid_charge", power_w: 1500 }]);
    expect(Date.parse(select().attributes.until)).toBe(program.clock.nowMs() + HOUR_MS / 2);

    set(SELECT, "export");
    await expect
      .poll(select, SOON)
      .toMatchObject({ state: "grid_charge", attributes: { refusal: expect.stringContaining("export") } });
    set(SELECT, "hold");
    await expect.poll(select, SOON).toMatchObject({ state: "hold", attributes: { refusal: null } });
    set(SELECT, "automatic");
    await expect.poll(overrides, SOON).toEqual([]);
    const { changes } = (await program.ask("list_changes")).data;
    expect(changes.map(({ origin }) => origin)).toEqual(["mqtt", "mqtt", "mqtt"]);
  });

  it.each([
    ["by default", { mcp: { allow_writes: true } }, undefined],
    ["while writes are off", { entities: { override_controls: true } }, expect.stringContaining("mcp.allow_writes")],
  ])("are withdrawn %s", async (_when, options, cure) => {
    const { program, broker } = await withBroker(options);
    expect(broker.latest(DISCOVERY).components[SELECT]).toEqual({ platform: "select" });
    expect(JSON.stringify(broker.published)).not.toContain("ticket");
    expect((await entitiesRow(program)).fault?.cure).toEqual(cure);
  });
});
