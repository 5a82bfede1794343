import { createListeners } from "../../src/core/listeners.ts";
import { LinkError } from "../../src/homeassistant/link.ts";

/** A `Link` in memory, for testing one unit that sits on it. The test supplies what Home Assistant would answer. */
export function fakeLink(clock, config = {}) {
  const states = new Map();
  const connection = createListeners<boolean>();
  const changes = createListeners<string | null>();
  const events = createListeners<{ type: string; data: unknown }>();
  const configChanges = createListeners();
  let connected = true;

  async function ask(handler, ...request) {
    if (!connected) throw new LinkError("disconnected", "Home Assistant is not connected.");
    if (!handler) throw new LinkError("not_found", "Not found.");
    return handler(...request);
  }

  const fake = {
    /** Handlers by websocket command, and by action. */
    commands: {},
    actions: {},
    onRest: (_method, _path, _body): unknown => ({}),
    calls: [],
    states,
    setState(entityId, state, attributes = states.get(entityId)?.attributes ?? {}) {
      const before = states.get(entityId);
      const lastChangedMs = before?.state === String(state) ? before.lastChangedMs : clock.nowMs();
      states.set(entityId, { entityId, state: String(state), attributes, lastChangedMs, lastUpdatedMs: clock.nowMs() });
      if (connected) changes.emit(entityId);
    },
    removeState(entityId) {
      states.delete(entityId);
      changes.emit(entityId);
    },
    setConnected(value) {
      connected = value;
      connection.emit(value);
      if (value) changes.emit(null);
    },
    setConfig(changed) {
      config = { ...config, ...changed };
      configChanges.emit();
    },
    fire: (type, data) => events.emit({ type, data }),

    connected: () => connected,
    fault: () => (connected ? null : { cause: "Home Assistant is not connected.", cure: "Start it." }),
    config: () => ({
      timeZone: "Europe/Berlin",
      currency: "EUR",
      language: "en",
      version: "",
      components: [],
      ...config,
    }),
    onConnectionChange: connection.add,
    onConfigChange: configChanges.add,
    send: async (message, reply) => reply.parse(await ask(fake.commands[message.type], message)),
    list: async (message) => [await ask(fake.commands[message.type], message)],
    callAction(call) {
      fake.calls.push(call);
      return ask(fake.actions[call.action], call.data ?? {});
    },
    rest: (method, path, body) => ask(fake.onRest, method, path, body),
    watch(entityIds, listener) {
      let watching = true;
      const tell = (changedId) => {
        for (const id of entityIds) if (watching && connected && (changedId ?? id) === id) listener(id);
      };
      queueMicrotask(() => tell(null));
      const cancel = changes.add(tell);
      return () => {
        watching = false;
        cancel();
      };
    },
    state: (entityId) => states.get(entityId) ?? null,
    onEvent: (type, listener) => events.add((event) => event.type === type && listener(event.data)),
  };
  return fake;
}
