import { once } from "node:events";
import type { IncomingMessage, Server } from "node:http";
import type { AddressInfo } from "node:net";

export async function listenOnLoopback(server: Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

/** Both of the Supervisor's proxies pass on a media type without its charset. */
export function mediaType(response: IncomingMessage) {
  return (response.headers["content-type"] ?? "application/octet-stream").split(";")[0];
}
