import { WebSocket } from "ws";
import * as z from "zod";
import type { Clock } from "../../core/clock.ts";
import { SECOND_MS } from "../../core/time.ts";
import { LinkError } from "../link.ts";
import { TOKEN_REJECTED } from "./faults.ts";

const HANDSHAKE_TIMEOUT_MS = 15 * SECOND_MS;
/** The states of 10,000 entities are about 5 MB. */
const MAX_FRAME_BYTES = 64 * 1024 * 1024;

const greeting = z.object({ type: z.enum(["auth_required", "auth_ok", "auth_invalid"]) });

export function dial(baseUrl: string): WebSocket {
  const url = `${baseUrl.replace(/^http/, "ws")}/api/websocket`;
  const socket = new WebSocket(url, { perMessageDeflate: false, maxPayload: MAX_FRAME_BYTES });
  // An error is always followed by a close, which is where it is dealt with.
  return socket.on("error", () => {});
}

function greetingIn(frame: unknown): string | null {
  try {
    return greeting.parse(JSON.parse(String(frame))).type;
  } catch {
    return null;
  }
}

/** The library's own handshake needs a global WebSocket, runs on real timers, and does not say why it failed. */
export function authenticate(socket: WebSocket, token: string, clock: Clock): Promise<void> {
  return new Promise((resolve, reject) => {
    const cancelTimeout = clock.after(HANDSHAKE_TIMEOUT_MS, () => fail("timeout", "no answer"));

    function fail(code: string, message: string) {
      cancelTimeout();
      reject(new LinkError(code, message));
      socket.terminate();
    }

    function onMessage(frame: unknown) {
      const type = greetingIn(frame);
      if (type === "auth_required") return socket.send(JSON.stringify({ type: "auth", access_token: token }));
      if (type === "auth_invalid") return fail(TOKEN_REJECTED, "token rejected");
      if (type === null) return fail("bad_reply", "an unknown greeting");
      cancelTimeout();
      socket.off("message", onMessage);
      socket.send(JSON.stringify({ id: 1, type: "supported_features", features: { coalesce_messages: 1 } }));
      resolve();
    }

    socket.on("message", onMessage);
    socket.once("unexpected-response", (_request, { statusCode }) => fail(String(statusCode), `HTTP ${statusCode}`));
    socket.once("error", (error: NodeJS.ErrnoException) => fail(error.code ?? "bad_reply", error.message));
    socket.once("close", () => fail("disconnected", "closed"));
  });
}
