import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { packagePath } from "../../src/runtime/package.ts";
import { type Core, startCore } from "./support/core.ts";
import { HELPER_INVERTER, HELPER_INVERTER_OPTIONS } from "./support/helper-inverter.ts";
import { type Product, startProduct } from "./support/product.ts";

const NOTE = "input_text.batcontrol_edge_command_garage";
const HEARTBEAT = "sensor.batcontrol_edge_heartbeat";
const OPTIONS = {
  inverters: [HELPER_INVERTER_OPTIONS],
  tariff: { fixed_price_per_kwh: 0.3 },
  control: { enabled: true },
  mcp: { enabled: true, allow_writes: true },
};
const AS_FOUND = ["Self-consumption mode (default)", "Stop (default)", 700, 4200];
const CHARGING = ["Forced mode", "Forced charge", 2500, 4200];
const SOON = { timeout: 60_000, interval: 250 };
/** The guard's 150 seconds of silence, its half-minute round, and some slack. */
const GUARD_TIME = { timeout: 200_000, interval: 1000 };

let core: Core;
let product: Product;
let key: string;

const stateOf = async (entityId) => (await core.state(entityId))?.state;

async function registers() {
  return [
    await stateOf("select.ems_mode"),
    await stateOf("select.battery_forced_charge_discharge"),
    Number(await stateOf("number.battery_forced_charge_discharge_power")),
    Number(await stateOf("number.battery_max_discharge_power")),
  ];
}

async function ask(tool, args = {}) {
  const client = await product.connect(key);
  const { structuredContent } = await client.callTool({ name: `batcontrol_${tool}`, arguments: args });
  await client.close();
  return structuredContent;
}

const applied = async () => (await ask("get_status")).data?.applied;

async function override(command) {
  const order = { inverter_id: "garage", duration_minutes: 120, ...command };
  await expect.poll(() => ask("set_override", order), SOON).toMatchObject({ available: true });
}

describe("control of an inverter made of helpers, in real Home Assistant", { timeout: 400_000 }, () => {
  beforeAll(async () => {
    core = await startCore({ configuration: stringify(HELPER_INVERTER) });
    const found = { battery_forced_charge_discharge_power: 700, battery_max_discharge_power: 4200 };
    for (const [name, value] of Object.entries(found)) {
      await core.callAction("input_number.set_value", { entity_id: `input_number.${name}`, value });
    }
    product = await startProduct({ core, options: OPTIONS });
    const create = [
      packagePath("dist", "cli.js"),
      "key",
      "create",
      "tests",
      "--role",
      "operator",
      "--data",
      product.dataDir,
    ];
    key = (await promisify(execFile)(process.execPath, create)).stdout.trim();
  });

  afterAll(async () => {
    await product?.stop();
    await core?.stop();
  });

  it("installs the guard, commands a charge and reads it back", async () => {
    await override({ mode: "grid_charge", power_w: 2500 });
    await expect.poll(registers, SOON).toEqual(CHARGING);
    await expect.poll(applied, SOON).toBe(true);
    expect(await stateOf("automation.batcontrol_edge_guard_garage")).toBe("on");
    expect(await stateOf("sensor.battery_power")).toBe("2500");
  });

  it("goes on charging after a restart of Core that resets the inverter, and sees no takeover in it", async () => {
    await core.restart();
    await expect.poll(registers, SOON).toEqual(CHARGING);
    await expect.poll(applied, SOON).toBe(true);
    await expect.poll(() => stateOf(HEARTBEAT), SOON).toBeDefined();
    expect(product.log()).not.toContain("Control has paused");
  });

  it("releases the charge before it exits on SIGTERM", async () => {
    expect(await product.kill("SIGTERM")).toMatchObject({ code: 0 });
    expect(await registers()).toEqual(AS_FOUND);
    expect(await stateOf(NOTE)).toBe("none");
  });

  it("leaves the charge to the guard after SIGKILL", async () => {
    await product.start();
    await expect.poll(registers, SOON).toEqual(CHARGING);
    await product.kill("SIGKILL");
    expect(await registers()).toEqual(CHARGING);
    await expect.poll(registers, GUARD_TIME).toEqual(AS_FOUND);
    await expect.poll(() => stateOf(NOTE), SOON).toBe("released");
  });

  it("has the guard restore a limit even when Core is killed too, and comes back alone", async () => {
    await product.start();
    await override({ mode: "hold" });
    await expect.poll(registers, SOON).toEqual([...AS_FOUND.slice(0, 3), 10]);
    await product.kill("SIGKILL");
    await core.goDown("SIGKILL");
    await core.comeBack();
    // A real inverter would have kept this register. Its helper was last saved just before the hold.
    await core.callAction("input_number.set_value", {
      entity_id: "input_number.battery_max_discharge_power",
      value: 10,
    });
    expect(await stateOf(HEARTBEAT)).toBeUndefined();
    await expect.poll(async () => (await registers())[3], GUARD_TIME).toBe(4200);
  });

  it("undoes its own leftover at the next start, with control off", async () => {
    await product.start();
    await override({ mode: "grid_charge", power_w: 2500 });
    await expect.poll(registers, SOON).toEqual(CHARGING);
    await product.kill("SIGKILL");
    await product.start({ ...OPTIONS, control: { enabled: false } });
    await expect.poll(registers, SOON).toEqual(AS_FOUND);
    await expect.poll(() => stateOf(NOTE), SOON).toBe("none");
  });
});
