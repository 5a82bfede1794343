import { describe, expect, it } from "vitest";
import { MINUTE_MS } from "../../../src/core/time.ts";
import { fittedState } from "../../../src/homeassistant/entities/entity.ts";
import { createPublisher, MQTT_PATIENCE_MS } from "../../../src/homeassistant/entities/publisher.ts";
import { LinkError } from "../../../src/homeassistant/link.ts";
import { parseBrokerUrl } from "../../../src/homeassistant/mqtt/address.ts";
import { fakeBroker } from "../../support/fake-broker.ts";
import { fakeLink } from "../../support/fake-link.ts";
import { memoryLog } from "../../support/log.ts";
import { manualClock } from "../../support/manual-clock.ts";

const MODE = "sensor.batcontrol_edge_mode";
const DISCOVERY = "homeassistant/device/batcontrol_edge/config";
const AVAILABILITY = "batcontrol_edge/availability";
const ADDRESS = parseBrokerUrl("mqtt://owner:canary@127.0.0.1");

const deviceIn = (state) => ({
  entities: [
    { domain: "sensor", key: "mode", name: "Mode", traits: {}, state },
    { domain: "sensor", key: "next_change", name: "Next change", traits: {}, state: null },
    { domain: "select", key: "override_mode_garage", name: "Override", traits: {}, state: "automatic" },
  ],
  retired: [],
});

async function rig({ address = ADDRESS, listening = true, prepare = (_rig): unknown => undefined } = {}) {
  const clock = manualClock("2026-03-10T11:00:00Z");
  const [link, broker, { log, lines }] = [fakeLink(clock), fakeBroker(), memoryLog()];
  const world = { address, listening, posts: [], collisions: 0, commands: [] };
  link.onRest = (method, path, body) => {
    const entityId = path.split("/").at(-1);
    if (method === "POST") world.posts.push(entityId);
    if (method === "POST") return link.setState(entityId, body.state, body.attributes);
    if (!link.state(entityId)) throw new LinkError("404", "Entity not found.");
    return method === "GET" ? link.state(entityId) : link.removeState(entityId);
  };
  broker.onPublish = ({ topic }) => {
    if (topic !== DISCOVERY || !world.listening) return;
    if (link.state(MODE)?.attributes.attribution) world.collisions++;
    link.setState(MODE, broker.latest("batcontrol_edge/state/mode").state, {});
  };
  const publisher = createPublisher({
    link,
    clock,
    log,
    dial: broker.dial,
    findBroker: async () => world.address,
    onCommand: (command) => world.commands.push(command),
  });
  const show = (state) => {
    publisher.show(deviceIn(state));
    return clock.advance(0);
  };
  const parts = { clock, link, broker, publisher, world, lines, show };
  prepare(parts);
  publisher.start();
  await show("hold");
  world.posts.splice(0, world.posts.length, ...new Set(world.posts));
  return parts;
}

describe("without a broker", () => {
  it("posts the sensors, unknown as unknown, and no control", async () => {
    const { link } = await rig({ address: null });
    expect([...link.states.values()].map(({ entityId, state }) => [entityId, state])).toEqual([
      [MODE, "hold"],
      ["sensor.batcontrol_edge_next_change", "unknown"],
    ]);
  });

  it("posts only what changes", async () => {
    const { world, show } = await rig({ address: null });
    world.posts.length = 0;
    await show("hold");
    await show("export");
    expect(world.posts).toEqual([MODE]);
  });

  it("posts all again after a restart of Core", async () => {
    const { link, clock } = await rig({ address: null });
    link.setConnected(false);
    link.states.clear();
    link.setConnected(true);
    await clock.advance(0);
    expect([link.states.size, link.state(MODE).state]).toEqual([2, "hold"]);
  });

  it("leaves them unavailable, and no timer running, when it stops", async () => {
    const { link, clock, publisher } = await rig({ address: null });
    await publisher.stop();
    expect([link.state(MODE).state, clock.pendingTimers()]).toEqual(["unavailable", 0]);
  });

  it("keeps to the id that the owner gave an entity, and leaves out a disabled one", async () => {
    const registry = [
      { platform: "mqtt", uniqueId: "batcontrol_edge_mode", entityId: "sensor.battery_mode", disabled: false },
      { platform: "mqtt", uniqueId: "batcontrol_edge_next_change", entityId: "sensor.next", disabled: true },
    ];
    const { link } = await rig({ address: null, prepare: ({ publisher }) => publisher.locate(registry) });
    expect([...link.states.keys()]).toEqual(["sensor.battery_mode"]);
  });

  it("says once that Home Assistant refuses the posts, and recovers when it takes them", async () => {
    const { link, publisher, lines, show } = await rig({ address: null });
    const { onRest } = link;
    link.onRest = () => Promise.reject(new LinkError("401", "Home Assistant answered 401."));
    await show("export");
    await show("export");
    expect([publisher.status().fault.cure, lines.length]).toEqual([expect.stringContaining("administrator"), 1]);
    link.onRest = onRest;
    await show("export");
    expect([publisher.status().fault, link.state(MODE).state]).toEqual([null, "export"]);
  });

  it("moves to a broker that is installed later, after freeing the ids", async () => {
    const { world, clock, link, publisher } = await rig({ address: null });
    world.address = ADDRESS;
    await clock.advance(5 * MINUTE_MS);
    expect([publisher.status().overMqtt, world.collisions, [...link.states.keys()]]).toEqual([true, 0, [MODE]]);
  });
});

describe("with a broker", () => {
  it("posts nothing, retains all but the discovery, and sends only what changes", async () => {
    const { broker, world, clock, show } = await rig();
    expect(broker.published.filter(({ retain }) => !retain).map(({ topic }) => topic)).toEqual([DISCOVERY]);
    expect(broker.latest(AVAILABILITY)).toBe("online");
    broker.published.length = 0;
    await show("hold");
    await show("export");
    await clock.advance(10 * MINUTE_MS);
    expect([broker.published.map(({ topic }) => topic), world.posts]).toEqual([["batcontrol_edge/state/mode"], []]);
  });

  it("frees the ids that a killed run left posted", async () => {
    const left = ({ link }) => link.setState(MODE, "export", { attribution: "Posted by Batcontrol Edge" });
    const { world, link } = await rig({ prepare: left });
    expect([world.collisions, link.state(MODE).state]).toEqual([0, "hold"]);
  });

  it("posts states while the broker is away, warns once without the password, and returns to it", async () => {
    const { broker, world, clock, link, publisher, lines, show } = await rig();
    broker.goDown();
    await show("export");
    await clock.advance(MQTT_PATIENCE_MS - 1);
    expect(world.posts).toEqual([]);
    await clock.advance(10 * MINUTE_MS);
    expect([link.state(MODE).state, publisher.status().fault.cause]).toEqual([
      "export",
      expect.stringContaining("127.0.0.1:1883"),
    ]);
    expect(lines.filter((line) => line.includes("WARN"))).toHaveLength(1);
    expect(lines.join()).not.toContain("canary");

    broker.up = true;
    await clock.advance(MINUTE_MS);
    expect([publisher.status(), world.collisions]).toEqual([{ broker: ADDRESS.url, overMqtt: true, fault: null }, 0]);
  });

  it("posts states while Home Assistant does not listen, and announces again when it does", async () => {
    const { broker, world, clock, link, publisher } = await rig({ listening: false });
    await clock.advance(MQTT_PATIENCE_MS);
    expect([link.state(MODE).state, broker.latest(AVAILABILITY)]).toEqual(["hold", "offline"]);
    expect(publisher.status().fault.cure).toContain("MQTT integration");

    world.listening = true;
    broker.deliver("homeassistant/status", "online");
    await clock.advance(MINUTE_MS);
    expect([publisher.status().overMqtt, world.collisions, broker.latest(AVAILABILITY)]).toEqual([true, 0, "online"]);
  });

  it("voids a command that was made before the broker went away", async () => {
    const { broker, world, clock } = await rig();
    const early = broker.commandFor("override_mode_garage", "export", 1);
    broker.goDown();
    broker.up = true;
    await clock.advance(MINUTE_MS);
    broker.deliver("batcontrol_edge/command", early);
    broker.deliver("batcontrol_edge/command", broker.commandFor("override_mode_garage", "hold", 2));
    expect(world.commands).toEqual([{ key: "override_mode_garage", value: "hold" }]);
  });

  it("goes offline and hangs up when it stops", async () => {
    const { broker, clock, publisher } = await rig();
    await publisher.stop();
    await clock.advance(0);
    expect([broker.latest(AVAILABILITY), broker.connected(), clock.pendingTimers()]).toEqual(["offline", false, 0]);
  });
});

it("cuts a state to 255 characters, and never within one", () => {
  expect(fittedState("🔋".repeat(255))).toBe("🔋".repeat(255));
  expect(fittedState("🔋".repeat(256))).toBe(`${"🔋".repeat(254)}…`);
});
