import { OwnerError } from "../../runtime/owner-error.ts";
import type { Broker, Supervisor } from "../supervisor.ts";

const USUAL_PORTS: Readonly<Record<string, string>> = { "mqtt:": "1883", "mqtts:": "8883" };

function brokerAt(typed: string): Broker | null {
  const url = new URL(typed.includes("://") ? typed : `mqtt://${typed}`);
  const usualPort = USUAL_PORTS[url.protocol];
  // A "/", "?" or "#" in a password makes the user's name look like the host.
  const hasTail = url.pathname.length > 1 || url.search !== "" || url.hash !== "";
  if (!usualPort || !url.hostname || hasTail) return null;
  return {
    url: `${url.protocol}//${url.hostname}:${url.port || usualPort}`,
    username: decodeURIComponent(url.username) || null,
    password: decodeURIComponent(url.password) || null,
    protocolVersion: 4,
  };
}

/** Throws an `OwnerError` that repeats nothing of what was typed, since that may hold a password. */
export function parseBrokerUrl(typed: string): Broker {
  try {
    const broker = brokerAt(typed.trim());
    if (broker) return broker;
  } catch {
    // The cure is the same for every flaw.
  }
  throw new OwnerError(
    "The MQTT broker's address, in entities.mqtt_url or MQTT_URL, cannot be read.",
    "Write it as mqtt://user:password@host:1883, or with mqtts://. In the password, write % as %25, / as %2F, ? as %3F and # as %23.",
  );
}

/** How to find the broker: the owner's address, or else the Supervisor's. `null` if there is nowhere to look. */
export function brokerFinder(typed: string | undefined, supervisor: Pick<Supervisor, "broker"> | null) {
  if (typed?.trim()) return async () => parseBrokerUrl(typed);
  return supervisor && (() => supervisor.broker());
}
