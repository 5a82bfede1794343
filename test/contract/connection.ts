import { once } from "node:events";
import { expect, it } from "vitest";
import { logIn, restCall } from "../support/hass-client.ts";
import { type Bench, PATIENT, refusalOf } from "./subject.ts";

export function connectionContract(bench: Bench) {
  it("greets with its version, takes the token and answers a ping", async () => {
    const { greeting, verdict, write, read, socket } = await logIn(bench);
    const version = bench.home.hub.config.version;
    expect(greeting).toEqual({ type: "auth_required", ha_version: version });
    expect(verdict).toEqual({ type: "auth_ok", ha_version: version });
    write({ id: 1, type: "ping" });
    expect(await read()).toEqual({ id: 1, type: "pong" });
    socket.close();
  });

  it("rejects a wrong token and hangs up", async () => {
    const { verdict, socket } = await logIn({ url: bench.url, token: "wrong" });
    expect(verdict).toEqual({ type: "auth_invalid", message: "Invalid access token or password" });
    if (socket.readyState !== socket.CLOSED) await once(socket, "close");
    expect(await restCall({ url: bench.url, token: "wrong" }, "GET", "/api/states/sensor.any")).toEqual({
      status: 401,
      body: "401: Unauthorized",
    });
  });

  it("refuses an id that does not increase", async () => {
    const { write, read, socket } = await logIn(bench);
    write({ id: 5, type: "ping" });
    await read();
    write({ id: 5, type: "ping" });
    expect(await read()).toMatchObject({ id: 5, type: "result", success: false, error: { code: "id_reuse" } });
    socket.close();
  });

  it("joins messages in one frame once it is asked to", async () => {
    const { write, read, socket } = await logIn(bench);
    write({ id: 1, type: "supported_features", features: { coalesce_messages: 1 } });
    expect(await read()).toEqual({ id: 1, type: "result", success: true, result: null });
    write({ id: 2, type: "subscribe_entities", entity_ids: ["sensor.absent"] });
    expect(await read()).toEqual([
      { id: 2, type: "result", success: true, result: null },
      { id: 2, type: "event", event: { a: {} } },
    ]);
    socket.close();
  });

  it.each([
    ["unknown_command", { type: "no/such_command" }],
    ["invalid_format", { type: "get_config", surplus: 1 }],
    ["not_found", { type: "unsubscribe_events", subscription: 999_999 }],
  ])("answers %s to %j", async (code, message) => {
    expect(await refusalOf(bench.client.send(message))).toBe(code);
  });

  it("tells its time zone, currency and language, and that it is running", async () => {
    expect(await bench.client.send({ type: "get_config" })).toMatchObject({
      time_zone: "Europe/Berlin",
      currency: "EUR",
      language: "en",
      state: "RUNNING",
      components: expect.arrayContaining(["automation", "config", "energy", "input_text", "recorder", "script"]),
    });
  });

  it("announces a change of its configuration", async () => {
    const { events } = await bench.client.subscribe({ type: "subscribe_events", event_type: "core_config_updated" });
    await bench.changeCurrency("SEK");
    await expect
      .poll(() => events, PATIENT)
      .toMatchObject([{ event_type: "core_config_updated", data: { currency: "SEK" } }]);
    expect(await bench.client.send({ type: "get_config" })).toMatchObject({ currency: "SEK" });
    await bench.changeCurrency("EUR");
  });

  it("lists its owner as an administrator", async () => {
    expect(await bench.client.send({ type: "config/auth/list" })).toContainEqual(
      expect.objectContaining({
        id: expect.any(String),
        name: expect.any(String),
        is_owner: true,
        is_active: true,
        group_ids: ["system-admin"],
      }),
    );
  });
}
