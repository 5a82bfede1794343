import type { WebSocket } from "ws";
import * as z from "zod";
import type { Cancel } from "../../core/clock.ts";
import { COMMANDS } from "./commands.ts";
import type { Hub } from "./hub.ts";
import { checked, Refusal } from "./refusal.ts";
import { SUBSCRIPTIONS } from "./subscriptions.ts";

/** Like Core, it drops a client that has stopped reading. */
const MAX_UNSENT_BYTES = 32 * 1024 * 1024;

const login = z.object({ type: z.literal("auth"), access_token: z.string() });
const envelope = z.looseObject({ id: z.int().positive(), type: z.string() });
const features = z.strictObject({ features: z.record(z.string(), z.int()) });
const unsubscription = z.strictObject({ subscription: z.int() });

function createOutbox(socket: WebSocket) {
  const waiting: unknown[] = [];
  const outbox = { coalescing: false, send };

  function flush(): void {
    const messages = waiting.splice(0);
    const frames = outbox.coalescing && messages.length > 1 ? [messages] : messages;
    for (const frame of frames) socket.send(JSON.stringify(frame));
    if (socket.bufferedAmount > MAX_UNSENT_BYTES) socket.terminate();
  }

  function send(message: unknown): void {
    if (waiting.push(message) === 1) queueMicrotask(flush);
  }

  return outbox;
}

/** One client on the websocket, from its login to its leaving. */
export function serveSession(hub: Hub, socket: WebSocket): void {
  const outbox = createOutbox(socket);
  const subscriptions = new Map<number, Cancel>();
  let hear = authenticate;
  let lastId = 0;

  function authenticate(message: unknown): void {
    if (login.safeParse(message).data?.access_token === hub.token) {
      hear = answer;
      outbox.send({ type: "auth_ok", ha_version: hub.config.version });
    } else {
      socket.send(JSON.stringify({ type: "auth_invalid", message: "Invalid access token or password" }));
      socket.close();
    }
  }

  function unsubscribe(id: number): void {
    subscriptions.get(id)?.();
    if (!subscriptions.delete(id)) throw new Refusal("not_found", "Subscription not found.");
  }

  function carryOut({ id, type, ...fields }: z.output<typeof envelope>): void {
    const succeed = (result: unknown) => outbox.send({ id, type: "result", success: true, result: result ?? null });
    const sendEvent = (event: unknown) => outbox.send({ id, type: "event", event });
    const subscription = SUBSCRIPTIONS.get(type)?.(hub, fields, sendEvent);
    const command = COMMANDS.get(type);
    if (subscription) {
      subscriptions.set(id, subscription.cancel);
      succeed(null);
      if (subscription.first) sendEvent(subscription.first);
    } else if (command) succeed(command(hub, fields));
    else if (type === "ping") outbox.send({ id, type: "pong" });
    else if (type === "unsubscribe_events") succeed(unsubscribe(checked(unsubscription, fields).subscription));
    else if (type === "supported_features") {
      outbox.coalescing = "coalesce_messages" in checked(features, fields).features;
      succeed(null);
    } else throw new Refusal("unknown_command", "Unknown command.");
  }

  function answer(message: unknown): void {
    let id: number | null = null;
    try {
      const request = checked(envelope, message);
      id = request.id;
      if (id <= lastId) throw new Refusal("id_reuse", "Identifier values have to increase.");
      lastId = id;
      carryOut(request);
    } catch (error) {
      const { code, message } = error instanceof Refusal ? error : { code: "unknown_error", message: String(error) };
      outbox.send({ id, type: "result", success: false, error: { code, message } });
    }
  }

  socket.on("message", (frame) => {
    try {
      hear(JSON.parse(String(frame)));
    } catch {
      socket.close();
    }
  });
  socket.on("error", () => socket.terminate());
  socket.on("close", () => {
    for (const cancel of subscriptions.values()) cancel();
  });
  outbox.send({ type: "auth_required", ha_version: hub.config.version });
}
