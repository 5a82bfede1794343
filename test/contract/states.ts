import { expect, it } from "vitest";
import { ENTITIES } from "../support/simulated-home.ts";
import { type Bench, refusalOf } from "./subject.ts";

const ISO_TIME = expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{6})?\+00:00$/);
const SECONDS = expect.toSatisfy((seconds: number) => Math.abs(seconds - Date.now() / 1000) < 3600);

export function stateContract(bench: Bench) {
  const post = (entityId: string, state: unknown, attributes?: object) =>
    bench.rest("POST", `/api/states/${entityId}`, { state, attributes });
  const watch = (entityIds: string[]) => bench.client.subscribe({ type: "subscribe_entities", entity_ids: entityIds });
  const caughtUp = () => bench.client.send({ type: "ping" });

  it("lists every state with its attributes and times", async () => {
    const price = bench.home.hub.states.all.get(ENTITIES.price);
    const states = await bench.client.send({ type: "get_states" });
    expect(states.find((state) => state.entity_id === ENTITIES.price)).toMatchObject({
      state: price?.state,
      attributes: price?.attributes,
      last_changed: ISO_TIME,
      last_updated: ISO_TIME,
    });
  });

  it("creates, replaces, shows and removes a posted state", async () => {
    const path = "/api/states/sensor.posted";
    expect(await post("sensor.posted", 1.5, { a: 1 })).toMatchObject({ status: 201, body: { state: "1.5" } });
    expect((await post("sensor.posted", "two", { b: 2 })).status).toBe(200);
    const { body } = await bench.rest("GET", path);
    expect([body.state, body.attributes]).toEqual(["two", { b: 2 }]);
    expect((await bench.rest("DELETE", path)).status).toBe(200);
    expect(await bench.rest("GET", path)).toEqual({ status: 404, body: { message: "Entity not found." } });
    expect((await bench.rest("DELETE", path)).status).toBe(404);
  });

  it.each([
    ["no state", "sensor.refused", undefined],
    ["a state of 256 characters", "sensor.refused", "x".repeat(256)],
    ["a malformed id", "sensor.re__fused", "1"],
  ])("refuses a post with %s", async (_what, entityId, state) => {
    expect((await post(entityId, state)).status).toBe(400);
  });

  it("sends the watched entities that exist, and then only what changes", async () => {
    await post("sensor.watched", "1", { kept: 1, dropped: 2 });
    const { events } = await watch(["sensor.watched", "sensor.later"]);
    await post("sensor.unwatched", "1");
    await post("sensor.watched", "1", { kept: 1, dropped: 2 });
    await post("sensor.watched", "2", { kept: 1, dropped: 2 });
    await post("sensor.watched", "2", { kept: 1, added: [3] });
    await post("sensor.later", "unavailable");
    await bench.rest("DELETE", "/api/states/sensor.later");
    await caughtUp();
    const c = expect.anything();
    expect(events).toEqual([
      { a: { "sensor.watched": { s: "1", a: { kept: 1, dropped: 2 }, c, lc: SECONDS } } },
      { c: { "sensor.watched": { "+": { s: "2", c, lc: SECONDS } } } },
      { c: { "sensor.watched": { "+": { a: { added: [3] }, c, lu: SECONDS }, "-": { a: ["dropped"] } } } },
      { a: { "sensor.later": { s: "unavailable", a: {}, c, lc: SECONDS } } },
      { r: ["sensor.later"] },
    ]);
  });

  it("takes an empty list to mean every entity, and stops when unsubscribed", async () => {
    const { id, events } = await watch([]);
    await bench.client.send({ type: "unsubscribe_events", subscription: id });
    await post("sensor.unheard", "1");
    await caughtUp();
    expect(events[0]).toMatchObject({ a: { [ENTITIES.price]: {}, [ENTITIES.gridPower]: {} } });
    expect(JSON.stringify(events)).not.toContain("sensor.unheard");
  });

  it("refuses a whole subscription for one malformed id", async () => {
    expect(await refusalOf(watch([ENTITIES.price, "no entity"]))).toBe("invalid_format");
  });
}
