import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { inverterEntities } from "../support/simulated-home.ts";
import type { Core } from "./support/core.ts";
import { dearEvening } from "./support/dear-evening.ts";
import { mirrorStates, startMirror } from "./support/mirror.ts";
import { type ProductSetup, startProduct } from "./support/product.ts";

const SOON = { timeout: 60_000, interval: 250 };
const HOLDING = { available: true, data: { mode: "hold", decided_by: "planner", connected: true } };

let scene: Awaited<ReturnType<typeof dearEvening>>;
let core: Core;

beforeAll(async () => {
  scene = await dearEvening();
  core = await startMirror(scene.home);
});

afterAll(() => core?.stop());

async function serve(setup: Partial<ProductSetup> = {}) {
  const product = await startProduct({ core, options: scene.options, ...setup });
  onTestFinished(product.stop);
  return {
    ...product,
    status: () => product.ask("get_status"),
    source: async (id: string) => (await product.ask("get_health")).data.sources.find((source) => source.id === id),
    linesWith: (text: string) =>
      product
        .log()
        .split("\n")
        .filter((line) => line.includes(text)),
  };
}

it("starts while Core is down, says so, and plans once Core is up", async () => {
  await core.goDown();
  const product = await serve();
  await expect
    .poll(() => product.source("connection"), SOON)
    .toMatchObject({
      state: "fault",
      fault: { cause: expect.stringContaining(`${core.url} cannot be reached`) },
    });
  expect(await product.ask("get_battery")).toMatchObject({
    available: false,
    reason: expect.stringContaining("cannot be reached"),
  });

  await core.comeBack();
  await mirrorStates(scene.home, core);
  await expect.poll(product.status, SOON).toMatchObject(HOLDING);
  expect(product.linesWith("cannot be reached (")).toHaveLength(1);
});

it("notices a restart of Core, and follows its entities again afterwards", async () => {
  const product = await serve();
  await expect.poll(product.status, SOON).toMatchObject(HOLDING);

  await core.goDown();
  await expect.poll(product.status, SOON).toMatchObject({ data: { connected: false } });
  await core.comeBack();
  scene.home.setLevel("garage", 42);
  await mirrorStates(scene.home, core);

  await expect
    .poll(() => product.ask("get_inverter", { inverter_id: "garage" }), SOON)
    .toMatchObject({ data: { soc_percent: 42, soc_live: true } });
  await expect.poll(product.status, SOON).toMatchObject(HOLDING);
});

it("ends cleanly on SIGTERM, and still has its journal when it starts again", async () => {
  const product = await serve();
  await expect.poll(product.status, SOON).toMatchObject(HOLDING);
  const oldest = async () => (await product.ask("list_decisions")).data.decisions.at(-1);
  const { decided_at, mode } = await oldest();

  expect(await product.kill("SIGTERM")).toEqual({ code: 0, signal: null });
  await product.start();
  await expect.poll(product.status, SOON).toMatchObject(HOLDING);
  expect(await oldest()).toMatchObject({ decided_at, mode });
});

it("names the cause and the cure of a wrong token once, and never the token", async () => {
  const token = `${core.token.slice(0, -6)}wrong0`;
  const product = await serve({ core: { url: core.url, token } });
  await expect
    .poll(() => product.source("connection"), SOON)
    .toMatchObject({
      fault: { cause: "Home Assistant rejected the access token.", cure: expect.stringContaining("HA_TOKEN") },
    });
  expect(product.linesWith("rejected the access token")).toHaveLength(1);
  expect(product.log() + JSON.stringify(await product.ask("get_health"))).not.toContain(token);
});

it("names a missing entity and its option once, fails safe, and plans when the entity appears", async () => {
  const [garage] = scene.options.inverters;
  const product = await serve({
    options: { ...scene.options, inverters: [{ ...garage, soc_entity: "sensor.mistyped" }] },
  });
  await expect
    .poll(product.status, SOON)
    .toMatchObject({ data: { mode: "self_consumption", decided_by: "fail_safe" } });
  expect(await product.source("soc:garage")).toMatchObject({
    state: "fault",
    fault: {
      cause: expect.stringMatching(/soc_entity.*sensor\.mistyped/),
      cure: expect.stringContaining("correct the option"),
    },
  });
  expect(product.linesWith("sensor.mistyped")).toHaveLength(1);

  await core.setState("sensor.mistyped", 40, { unit_of_measurement: "%", device_class: "battery" });
  await expect.poll(product.status, SOON).toMatchObject(HOLDING);
});

it("takes a level that is unavailable from the start as unknown, not as an empty battery", async () => {
  const levels = ["garage", "cellar"].map((id) => inverterEntities(id).level);
  for (const entityId of levels) scene.home.setEntity(entityId, "unavailable");
  await mirrorStates(scene.home, core);
  const product = await serve();
  await expect.poll(product.status, SOON).toMatchObject({
    data: { mode: "self_consumption", reason_code: "no_level", measured: { soc_percent: null } },
  });
  expect(await product.ask("get_battery")).toMatchObject({
    available: false,
    reason: expect.stringContaining(`${levels[0]} gives no state of charge`),
  });

  for (const entityId of levels) scene.home.releaseEntity(entityId);
  await mirrorStates(scene.home, core);
  await expect.poll(product.status, SOON).toMatchObject(HOLDING);
});
