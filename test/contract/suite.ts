import { afterAll, beforeAll, describe } from "vitest";
import { connectClient, restCall } from "../support/hass-client.ts";
import { actionContract } from "./actions.ts";
import { connectionContract } from "./connection.ts";
import { guardContract } from "./guard.ts";
import { inventoryContract } from "./inventory.ts";
import { restartContract } from "./restart.ts";
import { stateContract } from "./states.ts";
import { statisticsContract } from "./statistics.ts";
import type { Bench, Subject } from "./subject.ts";

/** What the product relies on in Home Assistant. The simulated home and a real Core must both pass it. */
export function homeAssistantContract(start: () => Promise<Subject & { stop(): Promise<unknown> }>) {
  const bench = {} as Bench;
  let stop: (() => Promise<unknown>) | undefined;

  beforeAll(async () => {
    const subject = await start();
    stop = subject.stop;
    const rest: Bench["rest"] = (...call) => restCall(subject, ...call);
    Object.assign(bench, subject, { rest, client: await connectClient(subject) });
  });

  afterAll(async () => {
    await bench.client?.close();
    await stop?.();
  });

  describe("the connection", () => connectionContract(bench));
  describe("states", () => stateContract(bench));
  describe("the inventory", () => inventoryContract(bench));
  describe("statistics", () => statisticsContract(bench));
  describe("actions", () => actionContract(bench));
  describe("automations and helpers", () => guardContract(bench));
  describe("a restart", () => restartContract(bench));
}
