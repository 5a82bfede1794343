import { SECOND_MS } from "../../core/time.ts";
import { DEVICE_ID } from "../entities/entity.ts";
import type { Broker } from "../supervisor.ts";
import { TOPICS } from "./topics.ts";

const CONNECT_TIMEOUT_MS = 10 * SECOND_MS;
/** The broker sends our last will after one and a half times this of silence. */
const KEEPALIVE_SECONDS = 60;

export interface BrokerMessage {
  topic: string;
  payload: string;
  retained: boolean;
}

/** One connection to the broker. Nothing is queued, so nothing old is sent or received on the next. */
export interface Session {
  publish(topic: string, payload: string, retain: boolean): void;
  /** Resolves to why. */
  ended: Promise<unknown>;
  /** Resolves once what was published has been sent. */
  close(): Promise<void>;
}

/** Resolves once it is subscribed to the birth and command topics. `signal` cuts the connection, at any time. */
export type Dial = (broker: Broker, hear: (message: BrokerMessage) => void, signal: AbortSignal) => Promise<Session>;

export const dialBroker: Dial = async ({ url, username, password, protocolVersion }, hear, signal) => {
  // A house without a broker never pays for this package's memory.
  const { default: mqtt } = await import("mqtt");
  signal.throwIfAborted();
  const { protocol, hostname, port } = new URL(url);
  // In parts, since the package would read an address with a function that Node warns of in the owner's log.
  const client = mqtt.connect({
    protocol: protocol === "mqtts:" ? "mqtts" : "mqtt",
    host: hostname.replace(/^\[(.*)\]$/, "$1"),
    port: Number(port),
    ...(username !== null && { username }),
    ...(password !== null && { password }),
    protocolVersion,
    protocolId: protocolVersion === 3 ? "MQIsdp" : "MQTT",
    // Always the same, so that the will of a connection that died cannot arrive after this one's "online".
    clientId: DEVICE_ID,
    clean: true,
    reconnectPeriod: 0,
    queueQoSZero: false,
    // Or the first packet fills a cache of 65,536 buffers.
    writeCache: false,
    connectTimeout: CONNECT_TIMEOUT_MS,
    keepalive: KEEPALIVE_SECONDS,
    will: { topic: TOPICS.availability, payload: "offline", qos: 1, retain: true },
  });
  const cut = () => void client.end(true);
  signal.addEventListener("abort", cut);
  const ended = new Promise<unknown>((end) => {
    client.on("error", end).on("close", () => end(new Error("it closed the connection")));
  }).finally(() => {
    signal.removeEventListener("abort", cut);
    cut();
  });
  client.on("message", (topic, payload, { retain }) => hear({ topic, payload: payload.toString(), retained: retain }));

  const connected = new Promise((ready) => client.once("connect", ready));
  const subscribed = connected.then(() => client.subscribeAsync([TOPICS.birth, TOPICS.command], { qos: 0 }));
  await Promise.race([subscribed, ended.then((reason) => Promise.reject(reason))]).catch((reason: unknown) => {
    cut();
    throw reason;
  });
  return {
    publish: (topic, payload, retain) => void client.publish(topic, payload, { retain }, () => {}),
    ended,
    close: () => client.endAsync(),
  };
};
