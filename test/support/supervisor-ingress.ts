import { createServer, request } from "node:http";
import { listenOnLoopback, mediaType } from "./supervisor-server.ts";

/** Not the address that a test's own requests come from, so that the two can be told apart. */
export const INGRESS_PEER = "127.0.0.2";

const PREFIX = "/api/hassio_ingress/Zk3-stand_in";

interface IngressUser {
  id: string;
  name: string;
}

function userHeaders(user: IngressUser | null) {
  if (!user) return {};
  return { "x-remote-user-id": user.id, "x-remote-user-name": user.name, "x-remote-user-display-name": user.name };
}

/** A stand-in for ingress: strips its path prefix, and vouches for whoever is signed in. */
export async function startIngress(setup: { target: string; user?: IngressUser }) {
  let user = setup.user ?? null;
  const server = createServer((incoming, outgoing) => {
    if (!incoming.url?.startsWith(`${PREFIX}/`)) return void outgoing.writeHead(404).end("404: Not Found");
    const passed = Object.entries(incoming.headers).filter(([name]) => !name.startsWith("x-remote-user-"));
    const headers = {
      ...Object.fromEntries(passed),
      ...userHeaders(user),
      "x-hass-source": "core.ingress",
      "x-ingress-path": PREFIX,
      "x-forwarded-prefix": PREFIX,
      "x-forwarded-for": "127.0.0.1, 127.0.0.1",
      "x-forwarded-host": incoming.headers.host,
      "x-forwarded-proto": "http",
    };
    const path = incoming.url.slice(PREFIX.length);
    const onward = request(setup.target, {
      method: incoming.method,
      path,
      headers,
      localAddress: INGRESS_PEER,
      agent: false,
    });
    onward.on("response", (response) => {
      outgoing.writeHead(response.statusCode ?? 502, { ...response.headers, "content-type": mediaType(response) });
      response.pipe(outgoing);
    });
    onward.on("error", () =>
      outgoing.headersSent ? outgoing.destroy() : outgoing.writeHead(502).end("502: Bad Gateway"),
    );
    incoming.pipe(onward);
  });
  const { origin, close } = await listenOnLoopback(server);
  return {
    url: `${origin}${PREFIX}/`,
    signIn(next: IngressUser | null) {
      user = next;
    },
    stop: close,
  };
}
