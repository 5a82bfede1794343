import type { Cancel, Clock } from "../../core/clock.ts";
import type { Fault } from "../../core/fault.ts";
import { faultText } from "../../core/fault.ts";
import { MINUTE_MS, SECOND_MS } from "../../core/time.ts";
import type { Log } from "../../runtime/log.ts";
import { messageOf, OwnerError } from "../../runtime/owner-error.ts";
import type { Broker } from "../supervisor.ts";
import type { BrokerMessage, Dial, Session } from "./session.ts";

const RETRY_DELAYS_MS = [1, 2, 5, 10, 10, 30, 60].map((seconds) => seconds * SECOND_MS);
/** The Supervisor tells nobody when a broker is installed. */
const LOOK_AGAIN_MS = 5 * MINUTE_MS;
/** Two programs with one client id throw each other out, and must not do so every second. */
const STEADY_AFTER_MS = MINUTE_MS;

export interface BrokerParts {
  /** `null`: there is nowhere to look for one. */
  findBroker: (() => Promise<Broker | null>) | null;
  dial: Dial;
  clock: Clock;
  log: Log;
}

interface Listener {
  /** After each attempt, and when a session ends. */
  onChange(session: Session | null): void;
  onMessage(message: BrokerMessage): void;
}

/** Keeps a session with the broker, wherever there is one. */
export function createBrokerConnection({ findBroker, dial, clock, log }: BrokerParts, listener: Listener) {
  let running = new AbortController();
  let cancelRetry: Cancel | undefined;
  let broker: Broker | null = null;
  let fault: Fault | null = null;
  let failures = 0;

  function report(reason: unknown): void {
    const found =
      reason instanceof OwnerError
        ? reason.fault
        : {
            cause: `The MQTT broker at ${broker?.url} cannot be used: ${messageOf(reason) || "it does not answer"}.`,
            cure: "Check that it runs, and its address, user and password. Until then the entities are posted as states.",
          };
    if (!fault) log.warn(faultText(found));
    fault = found;
  }

  /** Rejects with why the session failed or ended. Resolves if there is no broker. */
  async function useBroker(signal: AbortSignal): Promise<void> {
    broker = (await findBroker?.()) ?? null;
    if (!broker) return;
    const session = await dial(broker, listener.onMessage, signal);
    signal.throwIfAborted();
    const sinceMs = clock.elapsedMs();
    fault = null;
    log.info(`Connected to the MQTT broker at ${broker.url}.`);
    listener.onChange(session);
    const reason = await session.ended;
    if (clock.elapsedMs() - sinceMs >= STEADY_AFTER_MS) failures = 0;
    throw reason;
  }

  async function attempt(signal: AbortSignal): Promise<void> {
    let delayMs = LOOK_AGAIN_MS;
    try {
      await useBroker(signal);
      fault = null;
    } catch (reason) {
      if (!signal.aborted) report(reason);
      delayMs = RETRY_DELAYS_MS[failures++] ?? Math.max(...RETRY_DELAYS_MS);
    }
    if (signal.aborted) return;
    listener.onChange(null);
    if (findBroker) cancelRetry = clock.after(delayMs, () => void attempt(signal));
  }

  return {
    /** Holds no password. */
    url: () => broker?.url ?? null,
    fault: () => fault,
    start() {
      running = new AbortController();
      void attempt(running.signal);
    },
    stop() {
      running.abort();
      cancelRetry?.();
    },
  };
}
