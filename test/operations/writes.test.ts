import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { DAY_MS } from "../../src/core/time.ts";
import { refuse } from "../../src/operations/operation.ts";
import { createKeyStore } from "../../src/store/keys.ts";
import { startEndpoint, WRITES_ON } from "../support/endpoint.ts";

async function withOperator(setup = {}) {
  const endpoint = await startEndpoint({ options: WRITES_ON, ...setup });
  const key = setup.key ?? endpoint.addKey("agent", "operator");
  const write = async (args, name = "set_override", as = key) =>
    (await endpoint.tool(name, { inverter_id: "garage", ...args }, { key: as })).json.result.structuredContent;
  return { ...endpoint, key, write };
}

test("a write leaves its change and its audit row before the reply, and takes effect after the commit", async () => {
  const seen = {};
  const endpoint = await withOperator({
    hooks: {
      commit: () => Object.assign(seen, { synchronous: endpoint.database.pragma("synchronous", { simple: true }) }),
      takeEffect: () => Object.assign(seen, { inTransaction: endpoint.database.inTransaction }),
    },
  });
  endpoint.database.pragma("synchronous = NORMAL");
  expect(await endpoint.write({})).toMatchObject({
    available: true,
    dry_run: false,
    idempotency_key: null,
    idempotent_replay: false,
  });
  expect(seen).toEqual({ synchronous: 2, inTransaction: false });
  expect(endpoint.database.pragma("synchronous", { simple: true })).toBe(1);
  expect(endpoint.database.prepare("SELECT status FROM calls").pluck().all()).toEqual(["ok"]);
  expect((await endpoint.rest("GET", "audit", { key: endpoint.key })).json).toMatchObject({
    summary: "One change is on record, the last at 12:00 by agent.",
    data: {
      changes: [
        {
          credential: "agent",
          origin: "mcp",
          tool: "batcontrol_set_override",
          inverter_id: "garage",
          before: 0,
          after: 1,
        },
      ],
    },
  });
});

test.each(["calls", "changes", "idempotency"])(
  "if the row in %s cannot be written, nothing of the write stays",
  async (table) => {
    const takeEffect = vi.fn();
    const endpoint = await withOperator({ hooks: { takeEffect } });
    endpoint.database.exec(`CREATE TRIGGER fail BEFORE INSERT ON ${table} BEGIN SELECT RAISE(ABORT, 'no room'); END`);
    expect(await endpoint.write({ idempotency_key: "a" })).toMatchObject({ available: false, data: null });
    endpoint.database.exec("DROP TRIGGER fail");
    expect([endpoint.commits(), takeEffect.mock.calls.length, await endpoint.rows("changes")]).toEqual([0, 0, []]);
    expect(await endpoint.rows("calls")).toMatchObject([{ status: "error", error_class: "internal" }]);
    expect(await endpoint.write({ idempotency_key: "a" })).toMatchObject({ available: true, idempotent_replay: false });
  },
);

test("a write that has committed is reported as made, even if taking it up fails", async () => {
  const endpoint = await withOperator({ hooks: { takeEffect: () => JSON.parse("{") } });
  expect((await endpoint.write({})).available).toBe(true);
  expect(endpoint.lines.join()).toMatch(/Taking up batcontrol_set_override failed/);
});

test("a write that was made outside the database is not reported as failed when its record cannot be written", async () => {
  const takeEffect = vi.fn();
  const endpoint = await withOperator({ hooks: { perform: async () => null, takeEffect } });
  endpoint.database.exec("CREATE TRIGGER fail BEFORE INSERT ON changes BEGIN SELECT RAISE(ABORT, 'no room'); END");
  expect((await endpoint.write({})).available).toBe(true);
  expect(takeEffect).toHaveBeenCalledOnce();
  expect(await endpoint.rows("calls")).toMatchObject([{ tool: "batcontrol_set_override", status: "ok" }]);
  expect(endpoint.lines.join()).toMatch(/Recording batcontrol_set_override by agent failed/);
});

test("a dry run changes nothing, and does not use up its idempotency key", async () => {
  const perform = vi.fn(async () => null);
  const endpoint = await withOperator({ hooks: { perform } });
  const dry = await endpoint.write({ dry_run: true, idempotency_key: "a" });
  expect(dry).toMatchObject({ summary: "Would be done.", dry_run: true, idempotency_key: "a", data: { count: 1 } });
  expect([endpoint.commits(), perform.mock.calls.length, await endpoint.rows("changes")]).toEqual([0, 0, []]);
  expect(await endpoint.rows("calls")).toMatchObject([{ status: "dry_run" }]);
  expect(await endpoint.write({ idempotency_key: "a" })).toMatchObject({ summary: "Done.", idempotent_replay: false });
});

test("a retry gets the first result, over either surface and in any order of arguments", async () => {
  const endpoint = await withOperator();
  const first = await endpoint.write({ power_w: 100, note: "n", idempotency_key: "a" });
  const replay = { ...first, idempotent_replay: true };
  expect(await endpoint.write({ idempotency_key: "a", dry_run: false, note: "n", power_w: 100 })).toEqual(replay);
  const how = { key: endpoint.key, headers: { "idempotency-key": "a" }, body: { note: "n" } };
  expect((await endpoint.rest("PUT", "inverter/garage/override?power_w=100", how)).json).toEqual(replay);
  expect(await endpoint.write({ power_w: 200, note: "n", idempotency_key: "a" })).toMatchObject({
    error_code: "conflict.idempotency",
  });
  expect([endpoint.commits(), (await endpoint.rows("changes")).length]).toEqual([1, 1]);
});

test("an idempotency key belongs to one credential and one tool, and not to a later key of the same name", async () => {
  const endpoint = await withOperator();
  await endpoint.write({ idempotency_key: "a" });
  await endpoint.write({ idempotency_key: "a" }, "clear_override");
  createKeyStore(endpoint.database).remove("agent");
  await endpoint.write({ idempotency_key: "a" }, "set_override", endpoint.addKey("agent", "operator"));
  expect(endpoint.commits()).toBe(3);
});

test("an idempotency key holds for 24 hours, and when the clock is set back", async () => {
  const endpoint = await withOperator();
  const replayedAfter = async (jumpMs) => {
    endpoint.clock.jump(jumpMs);
    return (await endpoint.write({ idempotency_key: "a" })).idempotent_replay;
  };
  expect(await replayedAfter(0)).toBe(false);
  expect(await replayedAfter(-400 * DAY_MS)).toBe(true);
  expect(await replayedAfter(401 * DAY_MS - 1)).toBe(true);
  expect(await replayedAfter(2)).toBe(false);
});

test.each([
  ["at once", undefined],
  ["after waiting for something outside", () => new Promise((resolve) => setTimeout(resolve, 30, null))],
])("ten identical writes that commit %s act once", async (_when, perform) => {
  const endpoint = await withOperator({ hooks: { perform } });
  const results = await Promise.all(Array.from({ length: 10 }, () => endpoint.write({ idempotency_key: "a" })));
  expect(results.map(({ data }) => data)).toEqual(Array(10).fill({ count: 1 }));
  expect(results.filter((result) => !result.idempotent_replay)).toHaveLength(1);
  expect([endpoint.commits(), (await endpoint.rows("calls")).length]).toEqual([1, 10]);
});

test("a write that was refused or could not be made yet may be retried with its key, and REST does not call it a success", async () => {
  let obstacle = refuse("conflict.state", "The Supervisor refused.");
  const endpoint = await withOperator({ hooks: { perform: () => setImmediate(obstacle) } });
  const put = (note) =>
    endpoint.rest("PUT", "charge-goal", { key: endpoint.key, body: { note, idempotency_key: "a" } });
  expect((await put("early")).status).toBe(503);
  expect((await put("later")).status).toBe(409);
  obstacle = null;
  expect((await put("later")).status).toBe(200);
  expect(endpoint.commits()).toBe(1);
});

test("after a restart a retry is replayed before the inverters are known, but not once writes are off", async () => {
  const before = await withOperator();
  await before.write({ idempotency_key: "a" });
  const again = { database: before.database, key: before.key };
  const starting = await withOperator({ ...again, inverterIds: () => null });
  expect((await starting.write({ idempotency_key: "a" })).idempotent_replay).toBe(true);
  expect(await starting.write({ idempotency_key: "b" })).toMatchObject({
    available: false,
    reason: expect.stringMatching(/Try again/),
  });
  const closed = await withOperator({ ...again, options: {} });
  expect((await closed.write({ idempotency_key: "a" })).error_code).toBe("permission.denied");
});

test("an automation writes in-process as an operator, behind the same gates", async () => {
  const caller = {
    kind: "automation",
    id: "mqtt",
    name: "(MQTT)",
    role: "operator",
    origin: "mqtt",
    inverterIds: null,
  };
  const [open, closed] = [await withOperator(), await withOperator({ options: {} })];
  expect((await closed.dispatcher.call(caller, "set_charge_goal", {})).envelope.error_code).toBe("permission.denied");
  expect((await open.dispatcher.call(caller, "set_pause", {})).envelope.error_code).toBe("permission.denied");
  await open.dispatcher.call(caller, "set_charge_goal", {});
  expect(await open.rows("changes")).toMatchObject([{ origin: "mqtt" }]);
});
