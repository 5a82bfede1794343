import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { SELF_CONSUMPTION } from "../../src/core/modes.ts";
import { ENTITIES, inverterEntities } from "../support/simulated-home.ts";
import type { Core } from "./support/core.ts";
import { dearEvening, LEVELS, LOAD_W, PRICES, SUN_HOURS, SUN_W } from "./support/dear-evening.ts";
import { mirrorStates, startMirror } from "./support/mirror.ts";
import { type Product, startProduct } from "./support/product.ts";

const SOON = { timeout: 60_000, interval: 250 };

let scene: Awaited<ReturnType<typeof dearEvening>>;
let core: Core;
let product: Product;
let actionsInCore: { data: { domain: string } }[];

const dataOf = async (tool: string, args?: Record<string, unknown>) => (await product.ask(tool, args)).data;
const clockTime = (timeMs: number) =>
  new Date(timeMs).toLocaleTimeString("en-GB", { timeZone: "Europe/Berlin", timeStyle: "short" });
const shown = (entityId: string) => Number(scene.home.hub.states.all.get(entityId)?.state);

beforeAll(async () => {
  scene = await dearEvening();
  core = await startMirror(scene.home);
  actionsInCore = (await core.subscribe({ type: "subscribe_events", event_type: "call_service" })).events;
  product = await startProduct({ core, options: scene.options });
  await vi.waitFor(async () => expect(await dataOf("get_health")).toMatchObject({ planning: true }), SOON);
});

afterAll(async () => {
  await product?.stop();
  await core?.stop();
});

describe("an assistant, asking about a home in a real Home Assistant", () => {
  it("learns why the battery is not discharging: what is measured, and then the advice", async () => {
    const { available, summary, data } = await product.ask("get_decision");
    expect(available).toBe(true);
    expect(data).toMatchObject({
      mode: "hold",
      decided_by: "planner",
      reason_code: "saving_for_later",
      applied: false,
      until: scene.dearMs,
      explanation: { import_price_per_kwh: PRICES.now, next_use: { time: scene.dearMs, price_per_kwh: PRICES.dear } },
      measured: {
        battery: "idle",
        likely_cause: "steered_elsewhere",
        soc_percent: 40,
        battery_power_w: 0,
        grid_power_w: shown(ENTITIES.gridPower),
        load_power_w: LOAD_W,
      },
    });
    expect(summary).toMatch(/idle.*only advice to hold/);
    expect(summary).toContain(clockTime(scene.dearMs));
  });

  it("learns what is stored and what is usable, in all and in each battery", async () => {
    expect(await dataOf("get_battery")).toMatchObject({
      capacity_wh: 15_000,
      stored_energy_wh: 6000,
      usable_energy_wh: 4500,
    });
    expect((await dataOf("list_inverters")).inverters).toMatchObject([
      { id: "garage", soc_percent: LEVELS.garage },
      { id: "cellar", soc_percent: LEVELS.cellar },
    ]);
  });

  it("learns the prices of the Energy dashboard's entity, and the cheapest time on the local clock", async () => {
    expect(await dataOf("get_current")).toMatchObject({
      import_price_per_kwh: PRICES.now,
      export_price_per_kwh: 0.08,
      currency: "EUR",
    });
    const { summary, data } = await product.ask("get_price_status");
    expect(data).toMatchObject({
      cheapest_hour: { time_start: scene.cheapestMs, price_per_kwh: PRICES.cheapest },
      dearest: { time_start: scene.dearMs, price_per_kwh: PRICES.dear },
    });
    expect(summary).toContain(clockTime(scene.cheapestMs));
  });

  it("gets a consumption forecast that was learnt from the recorder's weeks", async () => {
    const data = await dataOf("get_consumption_forecast");
    expect(data.consumption_basis).toBe("history");
    expect(data.consumption_history_days).toBeGreaterThanOrEqual(21);
    expect(data.slots).toHaveLength(96);
    for (const slot of data.slots) expect(slot.power_w / LOAD_W).toBeCloseTo(1, 1);
  });

  it("gets the Energy dashboard's solar forecast, in the right hours", async () => {
    const data = await dataOf("get_solar_forecast");
    expect(data.total_wh / (SUN_W * SUN_HOURS)).toBeCloseTo(1, 1);
    const sunny = data.slots.filter((slot) => slot.power_w > SUN_W / 2);
    expect(sunny).toHaveLength(4 * SUN_HOURS);
    for (const slot of sunny) expect(scene.home.world.solarW(slot.time_start)).toBe(SUN_W);
  });

  it("finds every input healthy, and gets the same answer over REST", async () => {
    expect(await dataOf("get_health")).toMatchObject({ healthy: true });
    const overRest = await (await fetch(`${product.url}/api/v1/battery`)).json();
    expect(overRest.data).toEqual(await dataOf("get_battery"));
  });

  it("is told that the battery discharges once it does, although the advice is to hold", async () => {
    for (const id of ["garage", "cellar"]) scene.home.commandByHand(id, SELF_CONSUMPTION);
    await mirrorStates(scene.home, core);
    const needW = LOAD_W - shown(ENTITIES.solarPower);
    await expect
      .poll(() => dataOf("get_decision"), SOON)
      .toMatchObject({
        mode: "hold",
        applied: false,
        measured: { battery: "discharging", likely_cause: "covering_house", battery_power_w: -needW },
      });
  });

  it("hears that an unavailable reading is unknown, and never that it is zero", async () => {
    const { level, power } = inverterEntities("garage");
    for (const entityId of [level, power]) scene.home.setEntity(entityId, "unavailable");
    await mirrorStates(scene.home, core);
    const garage = () => dataOf("get_inverter", { inverter_id: "garage" });
    await expect
      .poll(garage, SOON)
      .toMatchObject({ soc_percent: LEVELS.garage, soc_live: false, battery_power_w: null });
    expect((await dataOf("get_decision")).measured).toMatchObject({ battery: "unknown", battery_power_w: null });

    for (const entityId of [level, power]) scene.home.releaseEntity(entityId);
    await mirrorStates(scene.home, core);
    await expect.poll(garage, SOON).toMatchObject({ soc_live: true, battery_power_w: expect.any(Number) });
  });

  it("gets new advice when the price changes, and finds the old in the journal", async () => {
    const { importPrice } = scene.home.world;
    scene.home.changeWorld({ importPrice: (timeMs) => (timeMs < scene.dearMs ? 0.9 : importPrice(timeMs)) });
    await mirrorStates(scene.home, core);
    await expect
      .poll(() => dataOf("get_decision"), SOON)
      .toMatchObject({ mode: "self_consumption", explanation: { import_price_per_kwh: 0.9 } });
    const { decisions } = await dataOf("list_decisions");
    expect([decisions[0].mode, decisions.at(-1).mode]).toEqual(["self_consumption", "hold"]);
  });

  it("is answered in German once Home Assistant is set to it", async () => {
    await core.send({ type: "config/core/update", language: "de" });
    await expect
      .poll(async () => (await product.ask("get_decision")).summary, SOON)
      .toMatch(/^Der Speicher .* entlädt/);
  });

  it("has caused no action in Home Assistant, since control is off", () => {
    expect(actionsInCore.filter(({ data }) => data.domain !== "persistent_notification")).toEqual([]);
  });
});
