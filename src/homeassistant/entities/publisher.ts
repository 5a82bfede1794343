import { setTimeout } from "node:timers/promises";
import type { Cancel } from "../../core/clock.ts";
import type { Fault } from "../../core/fault.ts";
import { faultText } from "../../core/fault.ts";
import { SECOND_MS } from "../../core/time.ts";
import { coalesced } from "../../runtime/coalesced.ts";
import { messageOf } from "../../runtime/owner-error.ts";
import type { RegistryEntry } from "../inventory.ts";
import type { Link } from "../link.ts";
import { createCommandGate, type EntityCommand } from "../mqtt/commands.ts";
import { type BrokerParts, createBrokerConnection } from "../mqtt/connection.ts";
import { type MqttDevice, mqttDevice } from "../mqtt/device.ts";
import type { BrokerMessage, Session } from "../mqtt/session.ts";
import { TOPICS } from "../mqtt/topics.ts";
import type { Device } from "./entity.ts";
import { createPostedStates } from "./posted-states.ts";

/** Rides out a restart of the broker, which Home Assistant dials again after 10 s. */
export const MQTT_PATIENCE_MS = 20 * SECOND_MS;
const FAREWELL_MS = 2 * SECOND_MS;

const NOT_HEARD: Fault = {
  cause: "Home Assistant does not show the entities that were announced over MQTT, so they are posted as states.",
  cure: "Set up its MQTT integration on the same broker, with discovery, the prefix homeassistant and the birth message on.",
};

export interface Publisher {
  show(device: Device): void;
  locate(registry: readonly RegistryEntry[]): void;
  /** `broker` is `null` where there is none. */
  status(): { broker: string | null; overMqtt: boolean; fault: Fault | null };
  start(): void;
  stop(): Promise<void>;
}

/** Shows the device over MQTT while Home Assistant hears it there, and otherwise as posted states. Never both. */
export function createPublisher(
  parts: BrokerParts & { link: Link; onCommand(command: EntityCommand): void },
): Publisher {
  const { link, clock, log } = parts;
  const sync = coalesced(bringUpToDate, noteFailure);
  const posted = createPostedStates(link, sync);
  const broker = createBrokerConnection(parts, { onChange: takeSession, onMessage: hear });
  const gate = createCommandGate(clock);
  let route: "stopped" | "undecided" | "mqtt" | "states" = "stopped";
  let device: Device | null = null;
  let mqtt: MqttDevice | null = null;
  let announcementDue = false;
  let refusal: Fault | null = null;
  let cancelFallback: Cancel | null = null;
  let unsubscribe: Cancel | undefined;
  let lastIgnored: string | null = null;

  function noteFailure(error: unknown): void {
    if (!link.connected()) return;
    const cause = `The entities cannot be published. ${messageOf(error)}`;
    if (!refusal) log.warn(cause);
    refusal = { cause, cure: "Check that the token is an administrator's, and may use Home Assistant's REST API." };
  }

  function stopWaiting(): void {
    cancelFallback?.();
    cancelFallback = null;
  }

  function fallBackUnlessHeard(): void {
    if (!link.connected() || (mqtt && posted.shownByMqtt())) {
      stopWaiting();
      return;
    }
    cancelFallback ??= clock.after(MQTT_PATIENCE_MS, () => {
      [route, cancelFallback] = ["states", null];
      if (mqtt) log.warn(faultText(NOT_HEARD));
      mqtt?.goOffline();
      void sync();
    });
  }

  async function turnToMqtt(): Promise<void> {
    stopWaiting();
    // An MQTT entity writes its state only on a change, and ours have just been removed from under it.
    if (await posted.withdraw()) mqtt?.goOffline();
    mqtt?.forgetDiscovery();
    announcementDue = false;
    if (route !== "stopped") route = "mqtt";
  }

  async function bringUpToDate(): Promise<void> {
    if (!device || route === "stopped") return;
    posted.follow(device.entities);
    if (announcementDue && mqtt && link.connected()) await turnToMqtt();
    if (route === "mqtt") {
      mqtt?.show(device, gate.ticket());
      fallBackUnlessHeard();
    } else if (route === "states" && link.connected()) await posted.post();
    refusal = null;
  }

  function announce(): void {
    announcementDue = true;
    void sync();
  }

  function takeSession(session: Session | null): void {
    if (route === "stopped") return;
    mqtt = session && mqttDevice(session);
    gate.renew();
    if (!session && route === "undecided") route = "states";
    announce();
  }

  function hear(message: BrokerMessage): void {
    if (message.topic === TOPICS.birth) {
      if (message.payload === "online") announce();
      return;
    }
    if (route === "stopped") return;
    const command = gate.admit(message);
    const ignored = "ignored" in command ? command.ignored : null;
    if (ignored && ignored !== lastIgnored) log.warn(`A command on ${TOPICS.command} was ignored: ${ignored}.`);
    lastIgnored = ignored;
    if (!("ignored" in command)) parts.onCommand(command);
    void sync();
  }

  return {
    show(latest) {
      device = latest;
      void sync();
    },
    locate(registry) {
      posted.locate(registry);
      void sync();
    },
    status: () => ({
      broker: broker.url(),
      overMqtt: route === "mqtt",
      fault: refusal ?? broker.fault() ?? (mqtt && route === "states" && !announcementDue ? NOT_HEARD : null),
    }),
    start() {
      route = "undecided";
      unsubscribe = link.onConnectionChange((connected) => (connected ? announce() : stopWaiting()));
      broker.start();
    },
    async stop() {
      route = "stopped";
      unsubscribe?.();
      stopWaiting();
      // Real time, like the deadline of the whole stop: a server that hangs must not hold that up.
      const farewell = sync().then(() => Promise.allSettled([posted.stop(), mqtt?.close()]));
      await Promise.race([farewell, setTimeout(FAREWELL_MS, null, { ref: false })]);
      broker.stop();
    },
  };
}
