import type * as z from "zod";
import type { Cancel } from "../core/clock.ts";
import type { Fault } from "../core/fault.ts";

export interface EntityState {
  entityId: string;
  state: string;
  attributes: Readonly<Record<string, unknown>>;
  lastChangedMs: number;
  lastUpdatedMs: number;
}

export interface HomeAssistantConfig {
  timeZone: string;
  currency: string;
  language: string;
  version: string;
  components: readonly string[];
}

/** A command that Home Assistant refused (with its `code`), or that ended as `disconnected`, `timeout` or `bad_reply`. */
export class LinkError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** `null` where Home Assistant says no, as it does for a part that is not set up. A failed connection still rejects. */
export async function unlessRefused<Reply>(request: Promise<Reply>): Promise<Reply | null> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof LinkError && !["disconnected", "timeout", "bad_reply"].includes(error.code)) return null;
    throw error;
  }
}

/** A websocket command, without its id. */
export type Message = { type: string } & Record<string, unknown>;

export interface ActionCall {
  /** "select.select_option" */
  action: string;
  data?: Readonly<Record<string, unknown>>;
  returnResponse?: boolean;
}

/** The connection to Home Assistant. Every promise settles within a time limit, and rejects with a `LinkError`. */
export interface Link {
  /** Authenticated, and Core has finished starting. */
  connected(): boolean;
  /** Why it is not connected. */
  fault(): Fault | null;
  /** As last heard. */
  config(): HomeAssistantConfig | null;
  /** Fires when `connected` changes, so also after each restart of Core. */
  onConnectionChange(listener: (connected: boolean) => void): Cancel;
  /** Fires when the owner changes the time zone, currency or language. */
  onConfigChange(listener: () => void): Cancel;
  send<Reply>(message: Message, reply: z.ZodType<Reply>): Promise<Reply>;
  /** For a command whose reply is a list of any length: its rows, in pieces, a turn of the event loop apart. */
  list(message: Message): Promise<AsyncIterable<unknown[]>>;
  /** Resolves to the action's response, where one is asked for. */
  callAction(call: ActionCall): Promise<unknown>;
  /** Core's REST API. `path` starts with "/api/". An HTTP error has its status as the error's `code`. */
  rest(method: "GET" | "POST" | "DELETE", path: string, body?: unknown): Promise<unknown>;
  /**
   * Subscribes to these entities, across reconnections. The listener is called once their states are in (also for
   * those that do not exist, and again after each reconnection), and then on each change.
   */
  watch(entityIds: readonly string[], listener: (entityId: string) => void): Cancel;
  /** A watched entity as last heard. `null` if it does not exist. */
  state(entityId: string): EntityState | null;
  /** An event type, across reconnections. */
  onEvent(eventType: string, listener: (data: unknown) => void): Cancel;
}
