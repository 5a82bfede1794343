import { on, once } from "node:events";
import { WebSocket } from "ws";

export interface Address {
  url: string;
  token: string;
}

type Message = { type: string } & Record<string, unknown>;

/** A socket whose frames are read one by one, as they are on the wire. */
function openSocket(url: string) {
  const socket = new WebSocket(`${url.replace("http", "ws")}/api/websocket`);
  const frames = on(socket, "message");
  return {
    socket,
    write: (message: unknown) => socket.send(JSON.stringify(message)),
    read: async () => JSON.parse(String((await frames.next()).value[0])),
    async stopReading() {
      await frames.return?.();
    },
  };
}

/** Logs in, and resolves to the socket and to Home Assistant's verdict. */
export async function logIn({ url, token }: Address) {
  const wire = openSocket(url);
  const greeting = await wire.read();
  wire.write({ type: "auth", access_token: token });
  return { ...wire, greeting, verdict: await wire.read() };
}

/** A bare client that shares no code with the product. A refusal rejects with an error that has Core's `code`. */
export async function connectClient(address: Address) {
  const { socket, write, verdict, stopReading } = await logIn(address);
  if (verdict.type !== "auth_ok") throw new Error(`Home Assistant answered ${verdict.type}.`);
  await stopReading();
  const waiting = new Map();
  const eventLists = new Map();
  let lastId = 0;
  socket.on("error", () => socket.terminate());
  socket.on("close", () => {
    for (const { reject } of waiting.values()) reject(new Error("Home Assistant closed the socket."));
  });
  socket.on("message", (frame) => {
    const { id, type, event, error, result } = JSON.parse(String(frame));
    if (type === "event") return void eventLists.get(id)?.push(event);
    if (error) waiting.get(id)?.reject(Object.assign(new Error(error.message), { code: error.code }));
    else waiting.get(id)?.resolve(result);
    waiting.delete(id);
  });

  function send(message: Message): Promise<ReturnType<typeof JSON.parse>> {
    return new Promise((resolve, reject) => {
      if (socket.readyState !== socket.OPEN) throw new Error("The socket to Home Assistant is closed.");
      waiting.set(++lastId, { resolve, reject });
      write({ ...message, id: lastId });
    });
  }

  return {
    send,
    callAction(action: string, data: object = {}, returnResponse = false) {
      const [domain, service] = action.split(".");
      return send({ type: "call_service", domain, service, service_data: data, return_response: returnResponse });
    },
    /** `events` grows as they arrive. */
    async subscribe(message: Message) {
      const subscription = { id: lastId + 1, events: [] };
      eventLists.set(subscription.id, subscription.events);
      await send(message);
      return subscription;
    },
    async close() {
      if (socket.readyState === socket.CLOSED) return;
      socket.terminate();
      await once(socket, "close");
    },
  };
}

export type HassClient = Awaited<ReturnType<typeof connectClient>>;

/** `body` is parsed where it is JSON. */
export async function restCall({ url, token }: Address, method: string, path: string, body?: unknown) {
  const response = await fetch(url + path, {
    method,
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: body === undefined ? null : JSON.stringify(body),
  });
  const isJson = response.headers.get("content-type")?.includes("json");
  return { status: response.status, body: await (isJson ? response.json() : response.text()) };
}
