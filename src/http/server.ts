import { once } from "node:events";
import { createServer as createHttpServer, type Server as HttpServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { SECOND_MS } from "../core/time.ts";
import { codeOf, messageOf, OwnerError } from "../runtime/owner-error.ts";
import type { RoutesSetup } from "./app.ts";
import { createApp } from "./app.ts";
import { type Mcp, startMcp } from "./mcp/routes.ts";

export const MAX_CONNECTIONS = 512;
const TIMEOUTS = {
  headersTimeout: 10 * SECOND_MS,
  requestTimeout: 30 * SECOND_MS,
  // Longer than a client keeps an idle connection, so that we never close one just as it is used again.
  keepAliveTimeout: 65 * SECOND_MS,
};
const LAST_REPLIES_MS = SECOND_MS;

interface ServerSetup extends RoutesSetup {
  /** 0 takes any free one. */
  port: number;
}

export interface Server {
  /** After the dispatcher's own start. Resolves to the port, once listening; rejects with an `OwnerError`. */
  start(): Promise<number>;
  stop(): Promise<void>;
}

function listeningFault(error: unknown, { host, port }: ServerSetup): OwnerError {
  const code = codeOf(error);
  if (code === "EADDRINUSE") {
    return new OwnerError(
      `Port ${port} on ${host} is in use.`,
      "Stop the program that has it, or choose another with --port.",
    );
  }
  if (code === "EACCES")
    return new OwnerError(`We may not listen on port ${port}.`, "Choose one above 1023 with --port.");
  return new OwnerError(
    `We cannot listen on ${host}, port ${port} (${messageOf(error)}).`,
    "Give an address of this machine with --host, such as 127.0.0.1.",
  );
}

export function createServer(setup: ServerSetup): Server {
  const { dispatcher, options, log } = setup;
  let listener: HttpServer | null = null;
  let mcp: Promise<Mcp | null> = Promise.resolve(null);

  return {
    async start() {
      const http = createHttpServer(TIMEOUTS, getRequestListener(createApp(setup, () => mcp).fetch));
      http.maxConnections = MAX_CONNECTIONS;
      try {
        await once(http.listen(setup.port, setup.host), "listening");
      } catch (error) {
        throw listeningFault(error, setup);
      }
      listener = http.on("error", (err) => log.error({ err }, "A connection could not be accepted."));
      const address = http.address();
      const port = typeof address === "object" && address ? address.port : setup.port;
      if (options.mcp.enabled) mcp = startMcp(dispatcher, options, log);
      if (await mcp) dispatcher.announceMcp(port);
      return port;
    },
    async stop() {
      const http = listener;
      listener = null;
      if (!http) return;
      // Real time, not the injected clock: sockets do not close by a simulated one.
      const deadline = setTimeout(() => http.closeAllConnections(), LAST_REPLIES_MS);
      await new Promise((closed) => http.close(closed));
      clearTimeout(deadline);
    },
  };
}
