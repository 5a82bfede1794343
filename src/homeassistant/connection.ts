import type { WebSocket } from "ws";
import type { Cancel, Clock } from "../core/clock.ts";
import type { Fault } from "../core/fault.ts";
import { faultText } from "../core/fault.ts";
import { createListeners } from "../core/listeners.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "../core/time.ts";
import type { Log } from "../runtime/log.ts";
import { parseAddress, parseToken } from "./connection/address.ts";
import { type Channel, disconnected, openChannel } from "./connection/channel.ts";
import { callAction, runningConfig, send } from "./connection/commands.ts";
import { CORE_STARTING, connectionFault, NOT_YET_CONNECTED, TOKEN_REJECTED } from "./connection/faults.ts";
import { createInFlight } from "./connection/in-flight.ts";
import { restRequest } from "./connection/rest.ts";
import { authenticate, dial } from "./connection/socket.ts";
import { createSubscriptions } from "./connection/subscriptions.ts";
import { type HomeAssistantConfig, type Link, LinkError } from "./link.ts";

const RETRY_DELAYS_MS = [1, 1, 2, 3, 5].map((seconds) => seconds * SECOND_MS);
/** Core can ban an address for failed logins, commonly five, and time does not wipe its count. */
const BAN_SAFE_DELAYS_MS = [15 * SECOND_MS, 5 * MINUTE_MS, HOUR_MS, DAY_MS];
/** The Supervisor checks an add-on's token itself, and bans nobody. */
const SUPERVISED_TOKEN_DELAYS_MS = [15 * SECOND_MS, MINUTE_MS];
const STARTING_POLL_MS = SECOND_MS;

interface ConnectionSetup {
  /** HA_URL as typed, or the Supervisor's address followed by "/core". */
  url: string;
  token: string;
  clock: Clock;
  log: Log;
}

export interface Connection extends Link {
  start(): void;
  stop(): void;
  /** Resolves once all that either side has sent has been dealt with. Waits for time-outs if the other side hangs. */
  idle(): Promise<void>;
}

/** Throws an `OwnerError` for an address or token that cannot be right. */
export function createConnection({ clock, log, ...typed }: ConnectionSetup): Connection {
  const address = parseAddress(typed.url);
  const token = parseToken(typed.token);
  const inFlight = createInFlight();
  const subscriptions = createSubscriptions(log);
  const connectionListeners = createListeners<boolean>();
  const configListeners = createListeners();
  const restRequests = new Set<AbortController>();
  const loggedCauses = new Set<string>();
  let socket: WebSocket | null = null;
  /** `opened` becomes `live` once Core is running and every subscription stands. */
  let opened: Channel | null = null;
  let live: Channel | null = null;
  let config: HomeAssistantConfig | null = null;
  let fault: Fault | null = NOT_YET_CONNECTED;
  let failures = 0;
  let rejections = 0;
  let cancelWait: Cancel = () => {};
  let stopFollowingConfig: Cancel = () => {};

  function report(found: Fault): void {
    fault = found;
    if (!loggedCauses.has(found.cause)) log.warn(faultText(found));
    loggedCauses.add(found.cause);
  }

  function announce(connected: boolean): void {
    try {
      connectionListeners.emit(connected);
    } catch (err) {
      log.error({ err }, "A change of the connection could not be handled.");
    }
  }

  async function goLiveOnceRunning(channel: Channel): Promise<void> {
    const running = await runningConfig(channel);
    if (!running) {
      report(CORE_STARTING);
      cancelWait = clock.after(STARTING_POLL_MS, () => void goLiveOnceRunning(channel).catch(channel.end));
      return;
    }
    await subscriptions.renew(channel);
    config = running;
    live = channel;
    fault = null;
    failures = 0;
    loggedCauses.clear();
    log.info(`Connected to Home Assistant ${running.version}.`);
    announce(true);
    subscriptions.release();
  }

  /** Resolves to why the socket ended. */
  async function useSocket(dialled: WebSocket): Promise<unknown> {
    await inFlight.track(authenticate(dialled, token, clock));
    rejections = 0;
    const channel = openChannel({ socket: dialled, clock, track: inFlight.track });
    opened = channel;
    goLiveOnceRunning(channel).catch(channel.end);
    return channel.ended;
  }

  function retryDelayMs(error: unknown): number {
    const rejected = error instanceof LinkError && error.code === TOKEN_REJECTED;
    const tokenDelaysMs = address.supervised ? SUPERVISED_TOKEN_DELAYS_MS : BAN_SAFE_DELAYS_MS;
    const delaysMs = rejected ? tokenDelaysMs : RETRY_DELAYS_MS;
    return delaysMs[rejected ? rejections++ : failures++] ?? Math.max(...delaysMs);
  }

  function hangUp(): void {
    const wasLive = live !== null;
    cancelWait();
    opened?.end(disconnected());
    socket?.terminate();
    socket = null;
    opened = null;
    live = null;
    subscriptions.drop();
    for (const request of restRequests) request.abort(disconnected());
    if (wasLive) announce(false);
  }

  async function connect(): Promise<void> {
    const dialled = dial(address.baseUrl);
    socket = dialled;
    const reason = await useSocket(dialled).catch((error: unknown) => error);
    if (socket !== dialled) return;
    report(connectionFault(reason, address));
    hangUp();
    cancelWait = clock.after(retryDelayMs(reason), connect);
  }

  async function refreshConfig(): Promise<void> {
    config = (live && (await runningConfig(live).catch(() => null))) ?? config;
    configListeners.emit();
  }

  const whenLive = <Result>(use: (channel: Channel) => Promise<Result>) =>
    live ? use(live) : Promise.reject(disconnected());

  return {
    start() {
      stopFollowingConfig = subscriptions.onEvent("core_config_updated", refreshConfig);
      void connect();
    },
    stop() {
      stopFollowingConfig();
      fault = NOT_YET_CONNECTED;
      hangUp();
    },
    idle: () => inFlight.drained(() => live?.request({ type: "ping" })),
    connected: () => live !== null,
    fault: () => fault,
    config: () => config,
    onConnectionChange: connectionListeners.add,
    onConfigChange: configListeners.add,
    send: (message, reply) => whenLive((channel) => send(channel, message, reply)),
    list: (message) => whenLive((channel) => channel.list(message)),
    callAction: (call) => whenLive((channel) => callAction(channel, call)),
    rest: (method, path, body) =>
      whenLive(() =>
        inFlight.track(restRequest({ method, url: address.baseUrl + path, token, body }, clock, restRequests)),
      ),
    watch: subscriptions.watch,
    state: subscriptions.state,
    onEvent: subscriptions.onEvent,
  };
}
