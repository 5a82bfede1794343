import { createListeners } from "../../core/listeners.ts";
import { SECOND_MS } from "../../core/time.ts";
import type { Envelope } from "../../operations/envelope.ts";
import type { Result, Session } from "./results.ts";
import { type Arguments, type OperationName, requestFor } from "./routes.ts";
import { storedKey, storeKey } from "./stored-key.ts";

/** Longer than the add-on waits for the Supervisor twice over. */
const TIMEOUT_MS = 35 * SECOND_MS;

export interface Answer<Data> {
  kind: "answer";
  summary: string;
  data: Data;
}

/** `waiting`: there is nothing to tell yet. `offline`: the add-on itself did not answer. */
export type Setback =
  { kind: "waiting" | "refused" | "unauthenticated"; summary: string | null; reason: string } | { kind: "offline" };

export type Reply<Data> = Answer<Data> | Setback;

export type Client = ReturnType<typeof createClient>;

/** A header holds bytes, and a token may hold any letter. */
function bearer(key: string): string {
  return `Bearer ${String.fromCharCode(...new TextEncoder().encode(key))}`;
}

/** The banner says that the home is simulated, so no sentence need begin with it. */
function summaryOf({ summary, simulated }: Partial<Envelope>): string | null {
  const own = simulated ? summary?.replace(/^.*?: /, "") : summary;
  return own ? own.charAt(0).toUpperCase() + own.slice(1) : null;
}

function setbackOf(status: number, body: Partial<Envelope>): Setback {
  if (typeof body.reason !== "string") return { kind: "offline" };
  const kind = status === 401 ? "unauthenticated" : status === 200 ? "waiting" : "refused";
  return { kind, summary: summaryOf(body), reason: body.reason };
}

export function createClient() {
  /** `stale`: what was read may have changed. */
  const events = createListeners<"online" | "offline" | "unauthenticated" | "stale">();
  let key = storedKey();

  async function send(method: string, path: string, body?: string, withKey = key) {
    try {
      const response = await fetch(`api/v1/${path}`, {
        method,
        body,
        cache: "no-store",
        signal: AbortSignal.timeout(TIMEOUT_MS),
        headers: {
          "x-batcontrol-panel": "1",
          ...(body && { "content-type": "application/json" }),
          ...(withKey && { authorization: bearer(withKey) }),
        },
      });
      // Ingress answers in plain text while the add-on is stopped, which ends up below.
      const json = Object(await response.json());
      events.emit("online");
      return { status: response.status, json };
    } catch {
      events.emit("offline");
      return { status: 0, json: {} };
    }
  }

  async function session(withKey = key): Promise<Reply<Session>> {
    const { status, json } = await send("GET", "session", undefined, withKey);
    return status === 200 ? { kind: "answer", summary: "", data: json } : setbackOf(status, json);
  }

  function takeKey(next: string | null, remember: boolean): void {
    key = next;
    storeKey(next, remember);
  }

  return {
    session,
    onEvent: events.add,
    markStale: () => events.emit("stale"),
    hasKey: () => key !== null,
    signOut: () => takeKey(null, false),
    async signIn(typed: string, remember: boolean): Promise<Reply<Session>> {
      const reply = await session(typed);
      if (reply.kind === "answer") takeKey(typed, remember);
      return reply;
    },
    async call<Name extends OperationName>(name: Name, args: Arguments = {}): Promise<Reply<Result<Name>>> {
      const { method, path, body } = requestFor(name, args);
      const { status, json } = await send(method, path, body);
      if (status === 401) events.emit("unauthenticated");
      return json.available
        ? { kind: "answer", summary: summaryOf(json) ?? "", data: json.data }
        : setbackOf(status, json);
    },
  };
}
