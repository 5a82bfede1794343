import type { Clock } from "../core/clock.ts";
import type { Link } from "../homeassistant/link.ts";
import { anonymous } from "../operations/access/credentials.ts";
import type { Dispatcher } from "../operations/dispatcher.ts";
import type { Caller, Origin } from "../operations/operation.ts";
import type { Options } from "../options/schema.ts";
import { hasLoopbackHost, isFromOwnPage, isLoopback, peerOf, plainAddress } from "./addresses.ts";
import { header, type Visit } from "./context.ts";
import { createIngressUsers } from "./ingress-users.ts";
import { createRateLimit } from "./rate-limit.ts";
import { notFound, Rejection, unauthenticated } from "./rejection.ts";

/** Sent by the dashboard with each call. A page of another origin cannot send it: the browser asks first, and we refuse. */
const PANEL_HEADER = "x-batcontrol-panel";

/** A low limit is meant for assistants, and must not break the dashboard. */
const MIN_USER_REQUESTS_PER_MINUTE = 600;

const DEMO_VISITOR: Caller = {
  kind: "user",
  id: "user:demo",
  name: "Demo visitor (dashboard)",
  role: "admin",
  origin: "panel",
  inverterIds: null,
};

export interface GateSetup {
  dispatcher: Dispatcher;
  clock: Clock;
  options: Pick<Options, "api">;
  host: string;
  /** Under the Supervisor only. */
  ingress: { peer: string; link: Pick<Link, "send"> } | null;
}

/** Finds who is asking and counts the request, or throws a `Rejection`. */
export interface Gate {
  isIngress(visit: Visit): boolean;
  admitToRest(visit: Visit): Promise<Caller>;
  admitToMcp(visit: Visit): Caller;
  /** Home Assistant's own client, by the key in its path. */
  admitVoice(visit: Visit, key: string): Caller;
  admitServiceKey(visit: Visit, key: string): Caller;
  /** For a request that holds several. */
  count(caller: Caller, requests: number): void;
}

/** Another scheme is a reverse proxy's business. Node reads a header's bytes as Latin-1, and tokens are UTF-8. */
function secretsIn(visit: Visit): string[] {
  const bearer = /^bearer\s+(.+)$/i.exec(header(visit, "authorization") ?? "")?.[1];
  return [bearer, header(visit, "x-api-key")].flatMap((sent) => (sent ? Buffer.from(sent, "latin1").toString() : []));
}

export function createGate({ dispatcher, clock, options, host, ingress }: GateSetup): Gate {
  const perMinute = options.api.rate_limit_per_minute;
  // Two counts, and a secret is checked before either: failures can never use up what a valid caller has.
  const limitCaller = createRateLimit(clock);
  const limitFailures = createRateLimit(clock);
  const ingressUser = ingress && createIngressUsers(ingress.link, clock);
  const isOpen = () => isLoopback(host) && !dispatcher.everSecured();
  // Settled at the start, or trying the dashboard's key page would lock its visitor out.
  const isOpenDemo = dispatcher.simulated && isOpen();
  const isIngress = (visit: Visit) => ingress !== null && peerOf(visit) === plainAddress(ingress.peer);

  function count(caller: Caller, requests = 1): Caller {
    const limit = caller.kind === "user" ? Math.max(perMinute, MIN_USER_REQUESTS_PER_MINUTE) : perMinute;
    limitCaller(caller.id, limit, requests);
    return caller;
  }

  function turnAway(visit: Visit, rejection: Rejection): never {
    // Connections are few, and a failed attempt must not keep one from a valid caller.
    visit.env.outgoing.setHeader("connection", "close");
    limitFailures(peerOf(visit), perMinute);
    throw rejection;
  }

  function withoutCredential(visit: Visit, origin: Origin): Caller {
    const isDemoVisitor = isOpenDemo && origin === "panel" && isFromOwnPage(visit);
    if (!isDemoVisitor && (!isOpen() || isIngress(visit))) turnAway(visit, unauthenticated());
    if (!hasLoopbackHost(visit)) {
      turnAway(visit, new Rejection(403, "Without a token or key, the address must be localhost or 127.0.0.1."));
    }
    return isDemoVisitor ? DEMO_VISITOR : anonymous(origin);
  }

  function admit(visit: Visit, origin: Origin): Caller {
    const secrets = secretsIn(visit);
    if (secrets.length === 0) return count(withoutCredential(visit, origin));
    const caller = secrets.map((secret) => dispatcher.identify(secret, origin)).find(Boolean);
    return count(caller ?? turnAway(visit, unauthenticated()));
  }

  return {
    isIngress,
    count,
    async admitToRest(visit) {
      if (ingressUser && isIngress(visit)) return count(await ingressUser(header(visit, "x-remote-user-id")));
      // The add-on's dashboard is behind ingress alone, so no key reaches what only an administrator may see.
      return admit(visit, ingress === null && header(visit, PANEL_HEADER) ? "panel" : "rest");
    },
    admitToMcp: (visit) => admit(visit, "mcp"),
    admitVoice(visit, key) {
      const caller = dispatcher.identify(key, "mcp");
      // A 401 would start OAuth in Home Assistant.
      return caller?.kind === "voice" ? count(caller) : turnAway(visit, notFound());
    },
    admitServiceKey(visit, key) {
      const caller = dispatcher.identify(key, "rest");
      return caller?.kind === "key" ? count(caller) : turnAway(visit, unauthenticated());
    },
  };
}
