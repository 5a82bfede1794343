import { once } from "node:events";
import { type IncomingMessage, request, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocket, WebSocketServer } from "ws";
import { mediaType } from "./supervisor-server.ts";

export interface CoreAccess {
  url: string;
  token: string;
}

/** Add-ons may not reach the Supervisor by way of Core. */
const DENIED_COMMAND = /^(supervisor|hassio)\//;

async function nextMessage(socket: WebSocket) {
  const [data] = await once(socket, "message", { signal: AbortSignal.timeout(10_000) });
  return JSON.parse(String(data));
}

/** The Supervisor's /core proxy: it checks the add-on's token, and signs in to Core with its own. */
export function createCoreProxy(core: CoreAccess | undefined, addonToken: string) {
  const websockets = new WebSocketServer({ noServer: true });
  const upstreams = new Set<WebSocket>();

  async function dialCore() {
    if (!core) throw new Error("There is no Core.");
    const upstream = new WebSocket(`${core.url.replace(/^http/, "ws")}/api/websocket`);
    upstreams.add(upstream);
    upstream.on("error", () => {}).on("close", () => upstreams.delete(upstream));
    await nextMessage(upstream);
    upstream.send(JSON.stringify({ type: "auth", access_token: core.token }));
    const { type, ha_version } = await nextMessage(upstream);
    if (type !== "auth_ok") throw new Error("Core refused the Supervisor's token.");
    return { upstream, ha_version };
  }

  async function relay(addon: WebSocket, upstream: WebSocket, ha_version: string) {
    addon.on("error", () => {}).on("close", () => upstream.terminate());
    upstream.on("close", () => addon.close()).on("message", (data) => addon.send(String(data)));
    addon.send(JSON.stringify({ type: "auth_required", ha_version }));
    if ((await nextMessage(addon)).access_token !== addonToken) {
      addon.send(JSON.stringify({ type: "auth_invalid", message: "Invalid access" }));
      return addon.close();
    }
    addon.on("message", (data) => {
      const { id, type } = JSON.parse(String(data));
      if (!DENIED_COMMAND.test(type)) return upstream.send(String(data));
      const error = { code: "unauthorized", message: "Unauthorized" };
      addon.send(JSON.stringify({ id, type: "result", success: false, error }));
    });
    addon.send(JSON.stringify({ type: "auth_ok", ha_version }));
  }

  return {
    rest(incoming: IncomingMessage, outgoing: ServerResponse) {
      const badGateway = () =>
        outgoing.headersSent ? outgoing.destroy() : outgoing.writeHead(502).end("502: Bad Gateway");
      if (!core) return badGateway();
      const headers = { authorization: `Bearer ${core.token}`, "content-type": incoming.headers["content-type"] ?? "" };
      const path = incoming.url?.slice("/core".length);
      const onward = request(core.url, { method: incoming.method, path, headers, agent: false }, (response) => {
        response.pipe(outgoing.writeHead(response.statusCode ?? 502, { "content-type": mediaType(response) }));
      });
      return incoming.pipe(onward.on("error", badGateway));
    },
    async upgrade(incoming: IncomingMessage, socket: Duplex, head: Buffer) {
      socket.on("error", () => {});
      if (!/^\/core\/(api\/)?websocket$/.test(incoming.url ?? "")) return socket.end("HTTP/1.1 404 Not Found\r\n\r\n");
      const dialled = await dialCore().catch(() => null);
      if (!dialled) return socket.end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
      return websockets.handleUpgrade(incoming, socket, head, (addon) => {
        relay(addon, dialled.upstream, dialled.ha_version).catch(() => addon.terminate());
      });
    },
    stop() {
      for (const socket of [...websockets.clients, ...upstreams]) socket.terminate();
    },
  };
}
