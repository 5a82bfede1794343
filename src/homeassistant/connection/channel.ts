import { setImmediate } from "node:timers/promises";
import { Connection, type HaWebSocket } from "home-assistant-js-websocket";
import type { WebSocket } from "ws";
import * as z from "zod";
import { type Cancel, type Clock, every } from "../../core/clock.ts";
import { SECOND_MS } from "../../core/time.ts";
import { LinkError, type Message, unlessRefused } from "../link.ts";
import { inPieces, longListIn } from "./long-list.ts";

export const REPLY_TIMEOUT_MS = 30 * SECOND_MS;
const PING_INTERVAL_MS = 30 * SECOND_MS;
const PING_TIMEOUT_MS = 15 * SECOND_MS;

/** One authenticated socket, from its opening to its end. Every promise settles, and rejects with a `LinkError`. */
export interface Channel {
  request(message: Message, timeoutMs?: number): Promise<unknown>;
  list(message: Message): Promise<AsyncIterable<unknown[]>>;
  subscribe(message: Message, listener: (event: unknown) => void): Promise<Cancel>;
  /** Resolves to why it ended. */
  ended: Promise<LinkError>;
  end(reason: LinkError): void;
}

interface ChannelSetup {
  socket: WebSocket;
  clock: Clock;
  /** Is handed all that waits for Home Assistant. */
  track<Result>(work: Promise<Result>): Promise<Result>;
}

const refusal = z.object({ code: z.string(), message: z.string().default("") });

export function disconnected(): LinkError {
  return new LinkError("disconnected", "Home Assistant is not connected.");
}

function linkErrorOf(rejection: unknown): LinkError {
  const refused = refusal.safeParse(rejection).data;
  return refused ? new LinkError(refused.code, refused.message) : disconnected();
}

/** The library parses frames unguarded, and would reconnect on real timers if it heard of a close. */
function libraryConnection(
  socket: WebSocket,
  forLibrary: (frame: Buffer) => string,
  onGarbage: () => void,
): Connection {
  const guarded = {
    OPEN: socket.OPEN,
    get readyState() {
      return socket.readyState;
    },
    send: (text: string) => socket.send(text),
    addEventListener(type: string, listener: (event: { data: string }) => void) {
      if (type !== "message") return;
      socket.on("message", (frame: Buffer) => {
        try {
          listener({ data: forLibrary(frame) });
        } catch {
          onGarbage();
        }
      });
    },
  };
  return new Connection(guarded as unknown as HaWebSocket, { setupRetry: 0, createSocket: () => Promise.reject() });
}

export function openChannel({ socket, clock, track }: ChannelSetup): Channel {
  const connection = libraryConnection(socket, withoutLongList, () =>
    end(new LinkError("bad_reply", "a frame that is not JSON")),
  );
  const waiting = new Set<(error: LinkError) => void>();
  const stopPinging = every(
    clock,
    PING_INTERVAL_MS,
    () => void unlessRefused(request({ type: "ping" }, PING_TIMEOUT_MS)).catch(end),
  );
  /** By command id, while a list is asked for. */
  const longLists = new Map<number, Iterable<unknown[]> | null>();
  let open = true;
  let announceEnd: (reason: LinkError) => void;
  const ended = new Promise<LinkError>((resolve) => {
    announceEnd = resolve;
  });

  function end(reason: LinkError): void {
    open = false;
    announceEnd(reason);
    stopPinging();
    socket.terminate();
    for (const fail of waiting) fail(disconnected());
  }

  function limited<Result>(type: string, timeoutMs: number, begin: () => Promise<Result>): Promise<Result> {
    if (!open) return Promise.reject(disconnected());
    return track(
      new Promise<Result>((resolve, reject) => {
        const late = () => reject(new LinkError("timeout", `Home Assistant did not answer ${type} in time.`));
        const cancelTimeout = clock.after(timeoutMs, () => settle(late));
        const fail = (error: LinkError) => settle(() => reject(error));
        function settle(finish: () => void) {
          cancelTimeout();
          waiting.delete(fail);
          finish();
        }
        waiting.add(fail);
        begin().then(
          (result) => settle(() => resolve(result)),
          (rejection) => fail(linkErrorOf(rejection)),
        );
      }),
    );
  }

  function request(message: Message, timeoutMs = REPLY_TIMEOUT_MS): Promise<unknown> {
    return limited(message.type, timeoutMs, () => connection.sendMessagePromise({ ...message }));
  }

  function withoutLongList(frame: Buffer): string {
    const long = longListIn(frame);
    if (!long || !longLists.has(long.id)) return frame.toString();
    longLists.set(long.id, long.pieces);
    return JSON.stringify({ id: long.id, type: "result", success: true });
  }

  async function* paced(pieces: Iterable<unknown[]>): AsyncGenerator<unknown[]> {
    for (const piece of pieces) {
      yield piece;
      await track(setImmediate());
    }
  }

  async function list(message: Message): Promise<AsyncIterable<unknown[]>> {
    const asked = request(message);
    const id = connection.commandId;
    longLists.set(id, null);
    try {
      const result = await asked;
      return paced(longLists.get(id) ?? inPieces(Array.isArray(result) ? result : []));
    } finally {
      longLists.delete(id);
    }
  }

  async function subscribe(message: Message, listener: (event: unknown) => void): Promise<Cancel> {
    const unsubscribe = await limited(message.type, REPLY_TIMEOUT_MS, () =>
      connection.subscribeMessage(listener, { ...message }, { resubscribe: false }),
    );
    return () => void limited("unsubscribe_events", REPLY_TIMEOUT_MS, unsubscribe).catch(() => {});
  }

  socket.once("close", () => end(disconnected()));
  return { request, list, subscribe, ended, end };
}
