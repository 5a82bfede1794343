import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import { z } from "zod";
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "../../../src/core/time.ts";
import { createConnection } from "../../../src/homeassistant/connection.ts";
import { eventually, linkedHome } from "../../support/connected-home.ts";
import { memoryLog } from "../../support/log.ts";
import { manualClock } from "../../support/manual-clock.ts";
import { ENTITIES } from "../../support/simulated-home.ts";
import { startSupervisor } from "../../support/supervisor.ts";

const TOKEN = "a-token-that-must-stay-secret";

/** A server that says only what a test makes it say. `answer` may return a frame, or leave the usual one. */
async function scripted(answer = (_message, _socket): unknown => undefined, path = "") {
  const http = createServer().listen(0, "127.0.0.1");
  await once(http, "listening");
  const server = new WebSocketServer({ server: http });
  const received = [];
  const usual = ({ type, id }) => {
    if (type === "auth") return { type: "auth_ok" };
    if (type === "ping") return { id, type: "pong" };
    return { id, type: "result", success: true, result: type === "get_config" ? { time_zone: "UTC" } : null };
  };
  server.on("connection", (socket) => {
    socket.send(JSON.stringify({ type: "auth_required" }));
    socket.on("message", (frame) => {
      const message = JSON.parse(String(frame));
      received.push(message);
      const reply = answer(message, socket) ?? usual(message);
      if (reply !== "silence") socket.send(typeof reply === "string" ? reply : JSON.stringify(reply));
    });
  });
  const clock = manualClock(0);
  const { log, lines } = memoryLog();
  const link = createConnection({ url: `127.0.0.1:${http.address().port}${path}`, token: TOKEN, clock, log });
  onTestFinished(() => {
    link.stop();
    http.close();
  });
  link.start();
  await link.idle();
  return { link, clock, lines, http, sent: (type) => received.filter((message) => message.type === type) };
}

test("it starts while Home Assistant is down, says so once, and connects when it is up", async () => {
  const { simulated, link, connect, pass, warnings } = await linkedHome();
  await simulated.goDown();
  await connect();
  await pass(2 * MINUTE_MS);
  expect(link.connected()).toBe(false);
  expect(warnings()).toEqual([expect.stringMatching(/cannot be reached \(ECONNREFUSED\)\. Check HA_URL/)]);
  await expect(link.send({ type: "ping" }, z.unknown())).rejects.toMatchObject({ code: "disconnected" });

  await simulated.comeBack();
  await pass(5 * SECOND_MS);
  expect([link.connected(), link.fault()]).toEqual([true, null]);
});

test("it is not connected until Core has finished starting", async () => {
  const { simulated, link, connect, pass } = await linkedHome();
  simulated.changeConfig({ state: "STARTING" });
  await connect();
  await pass(10 * SECOND_MS);
  expect([link.connected(), link.fault().cause]).toEqual([false, "Home Assistant is still starting."]);
  simulated.changeConfig({ state: "RUNNING" });
  await pass(SECOND_MS);
  expect(link.connected()).toBe(true);
});

test("after a restart, watched states are fresh by the time the connection is announced", async () => {
  const { simulated, link, connect, pass } = await linkedHome();
  const heard = [];
  simulated.setEntity("sensor.kept", "1");
  simulated.setEntity("sensor.lost", "1");
  link.watch(["sensor.kept", "sensor.lost"], () => {});
  link.onConnectionChange((up) => heard.push([up, link.state("sensor.kept")?.state, link.state("sensor.lost")?.state]));
  await connect();
  await simulated.goDown();
  simulated.setEntity("sensor.kept", "2");
  simulated.removeEntity("sensor.lost");
  await simulated.comeBack();
  await pass(5 * SECOND_MS);
  expect(heard).toEqual([
    [true, "1", "1"],
    [false, "1", "1"],
    [true, "2", undefined],
  ]);
});

test("a proxy that answers 502 is named once, and outlasted", async () => {
  const { simulated, link, connect, pass, warnings } = await linkedHome();
  await connect();
  simulated.answer502();
  await pass(2 * MINUTE_MS);
  expect(warnings().filter((line) => line.includes("HTTP 502"))).toHaveLength(1);
  await simulated.comeBack();
  await pass(5 * SECOND_MS);
  expect(link.connected()).toBe(true);
});

test("a socket that hangs without closing is given up within 45 seconds, and so is a handshake", async () => {
  const { simulated, link, clock, connect, pass, warnings } = await linkedHome();
  await connect();
  simulated.hang();
  await clock.advance(20 * SECOND_MS);
  const asked = link.send({ type: "get_config" }, z.unknown()).catch((error) => error.code);
  await clock.advance(25 * SECOND_MS);
  expect([link.connected(), await asked]).toEqual([false, "disconnected"]);
  await clock.advance(2 * MINUTE_MS);
  expect(warnings()).toEqual([expect.stringContaining("does not answer")]);

  await simulated.comeBack();
  await pass(20 * SECOND_MS);
  expect(link.connected()).toBe(true);
});

test("a rejected token gets one message with its cure, and fewer than five tries in the first day", async () => {
  const { link, clock, lines, sent } = await scripted(() => ({ type: "auth_invalid", message: TOKEN }));
  await clock.advance(DAY_MS, link.idle);
  expect(sent("auth")).toHaveLength(4);
  expect(lines).toEqual([expect.stringMatching(/rejected the access token\. Create a long-lived access token/)]);
  expect(lines.join()).not.toContain(TOKEN);
});

test("the Supervisor, which bans nobody, is asked again each minute", async () => {
  const { link, clock, sent } = await scripted(() => ({ type: "auth_invalid" }), "/core");
  await clock.advance(10 * MINUTE_MS, link.idle);
  expect(sent("auth")).toHaveLength(11);
  expect(link.fault().cure).toContain("Restart the add-on");
});

test("a token that is accepted again needs no restart", async () => {
  const { simulated, link, connect, pass } = await linkedHome();
  await connect();
  simulated.rejectToken();
  await pass(5 * SECOND_MS);
  expect(link.fault().cause).toContain("rejected");
  await simulated.comeBack();
  await pass(15 * SECOND_MS);
  expect(link.connected()).toBe(true);
});

test("a close straight after auth_ok is no connection", async () => {
  const { link, clock, lines, sent } = await scripted(({ type }, socket) => {
    if (type === "auth") return undefined;
    socket.terminate();
    return "silence";
  });
  await clock.advance(MINUTE_MS, link.idle);
  expect(link.connected()).toBe(false);
  expect(sent("auth").length).toBeGreaterThan(5);
  expect(lines).toEqual([expect.stringContaining("closed the connection")]);
});

test("a frame that is not JSON ends the socket and not the process", async () => {
  const { link, clock } = await scripted(({ type }) => (type === "odd" ? "<html>" : undefined));
  await expect(link.send({ type: "odd" }, z.unknown())).rejects.toMatchObject({ code: "disconnected" });
  await clock.advance(SECOND_MS, link.idle);
  expect(link.connected()).toBe(true);
});

test("a web server that is not Home Assistant is named as such", async () => {
  const { link, clock, http } = await scripted(() => "silence-is-not-json");
  expect(link.fault().cause).toContain("is not Home Assistant's websocket (an unknown greeting)");
  http.removeAllListeners("upgrade").on("request", (_request, response) => response.writeHead(404).end());
  await clock.advance(SECOND_MS, link.idle);
  expect(link.fault().cause).toContain("is not Home Assistant's websocket (HTTP 404)");
});

test("a command ends as a refusal, a time-out or a bad reply, and the connection stays", async () => {
  const { link, clock, sent } = await scripted(({ type, id }) => {
    if (type === "refused") return { id, type: "result", success: false, error: { code: "not_found", message: "No." } };
    return type === "slow" ? "silence" : undefined;
  });
  const codeOf = (type) => link.send({ type }, z.string()).catch((error) => error.code);
  const slow = codeOf("slow");
  expect([await codeOf("refused"), await codeOf("other")]).toEqual(["not_found", "bad_reply"]);
  await clock.advance(30 * SECOND_MS);
  expect([await slow, link.connected(), sent("auth").length]).toEqual(["timeout", true, 1]);
});

test("it asks for coalesced frames, and applies each change in them", async () => {
  const event = (id, content) => ({ id, type: "event", event: content });
  const { link, sent } = await scripted(({ type, id }) => {
    if (type !== "subscribe_entities") return undefined;
    return [
      { id, type: "result", success: true },
      event(id, { a: { "sensor.a": { s: "1", a: { kept: 1, gone: 2 }, lc: 10 } } }),
      event(id, { c: { "sensor.a": { "+": { s: "2", lc: 11.5 } } } }),
      event(id, { c: { "sensor.a": { "+": { a: { added: 3 }, lu: 12 }, "-": { a: ["gone"] } } } }),
    ];
  });
  link.watch(["sensor.a"], () => {});
  await link.idle();
  expect(sent("supported_features")[0].features).toEqual({ coalesce_messages: 1 });
  expect(link.state("sensor.a")).toEqual({
    entityId: "sensor.a",
    state: "2",
    attributes: { kept: 1, added: 3 },
    lastChangedMs: 11_500,
    lastUpdatedMs: 12_000,
  });
});

test("an empty list is never subscribed to, since it would mean every entity", async () => {
  const { link, sent } = await scripted();
  link.watch([], () => {});
  link.watch(["sensor.not__valid"], () => {});
  link.watch(["sensor.a", "sensor.a", "sensor._b"], () => {});
  await link.idle();
  expect(sent("subscribe_entities").map((message) => message.entity_ids)).toEqual([
    ["sensor.batcontrol_edge_none"],
    ["sensor.a"],
  ]);
});

test("a state is kept while anyone watches it, and a failing listener harms no other", async () => {
  const { simulated, link, connect, warnings } = await linkedHome();
  await connect();
  const told = [];
  const first = link.watch(["sensor.shared"], () => JSON.parse("{"));
  const second = link.watch(["sensor.shared"], () => told.push(link.state("sensor.shared")?.state));
  await link.idle();
  first();
  simulated.setEntity("sensor.shared", "5");
  await link.idle();
  expect([told, warnings().length, link.connected()]).toEqual([[undefined, "5"], 1, true]);
  second();
  expect(link.state("sensor.shared")).toBeNull();
});

test("it works through the Supervisor, for the websocket and for REST", async () => {
  const { simulated, clock, log } = await linkedHome();
  const supervisor = await startSupervisor({ core: simulated });
  const link = createConnection({ url: `${supervisor.url}/core`, token: supervisor.token, clock, log });
  onTestFinished(() => supervisor.stop());
  onTestFinished(link.stop);
  link.watch([ENTITIES.price, "sensor.posted"], () => {});
  link.start();
  await eventually(() => expect(link.state(ENTITIES.price)).not.toBeNull());
  await link.idle();
  await link.rest("POST", "/api/states/sensor.posted", { state: "7" });
  await eventually(() => expect(link.state("sensor.posted")?.state).toBe("7"));
  await expect(link.rest("GET", "/api/states/sensor.absent")).rejects.toMatchObject({ code: "404" });
});

test.each([true, false])("stopping leaves no timer and makes no further attempt (connected: %s)", async (up) => {
  const { link, clock, sent } = await scripted(() => (up ? undefined : { type: "auth_invalid" }));
  link.stop();
  await eventually(() => expect(clock.pendingTimers()).toBe(0));
  await clock.advance(HOUR_MS, link.idle);
  expect([link.connected(), sent("auth").length]).toEqual([false, 1]);
});
