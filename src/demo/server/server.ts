import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { WebSocketServer } from "ws";
import type { Hub } from "./hub.ts";
import { restApi } from "./rest.ts";
import { serveSession } from "./session.ts";

const HOST = "127.0.0.1";
/** Core's own limit. */
const MAX_MESSAGE_BYTES = 4 * 1024 * 1024;

export interface HubServer {
  http: Server;
  sockets: ReadonlySet<Socket>;
  /** Resolves to its address. Port 0 is any that is free. */
  start(port: number): Promise<string>;
  stop(): Promise<void>;
}

export function createHubServer(hub: Hub): HubServer {
  const http = createServer(getRequestListener(restApi(hub).fetch, { overrideGlobalObjects: false }));
  const websockets = new WebSocketServer({ noServer: true, path: "/api/websocket", maxPayload: MAX_MESSAGE_BYTES });
  const sockets = new Set<Socket>();
  http.on("upgrade", (request, socket, head) =>
    websockets.handleUpgrade(request, socket, head, (client) => serveSession(hub, client)),
  );
  http.on("connection", (socket) => {
    sockets.add(socket);
    socket.once("close", () => sockets.delete(socket));
  });
  return {
    http,
    sockets,
    async start(port) {
      await once(http.listen(port, HOST), "listening");
      return `http://${HOST}:${(http.address() as AddressInfo).port}`;
    },
    stop: () =>
      new Promise((resolve) => {
        http.close(() => resolve());
        for (const socket of sockets) socket.destroy();
      }),
  };
}
