import { randomBytes } from "node:crypto";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { layOver } from "../../src/options/load.ts";
import { type CoreAccess, createCoreProxy } from "./supervisor-core.ts";
import { INGRESS_PEER } from "./supervisor-ingress.ts";
import { coerceAsSupervisor, readAsSupervisor } from "./supervisor-schema.ts";
import { listenOnLoopback } from "./supervisor-server.ts";

interface BrokerService {
  host: string;
  port: number;
  username?: string;
  password?: string;
  ssl?: boolean;
  protocol?: string;
}

interface SupervisorSetup {
  core?: CoreAccess;
  options?: unknown;
  broker?: BrokerService;
  /** The name that we announce ourselves under. A real Core must be able to dial it. */
  hostname?: string;
  /** In place of config.yaml's. */
  schema?: unknown;
}

/** A stand-in on loopback, with the rights and the option schema that our config.yaml gives. */
export async function startSupervisor(setup: SupervisorSetup = {}) {
  const addon = readAsSupervisor("config.yaml");
  const token = randomBytes(24).toString("hex");
  const state = {
    /** As the owner saved them, without the defaults. */
    options: setup.options ?? {},
    discoveries: [] as { service: string; config: { url: string } }[],
    restarts: 0,
    broker: setup.broker ?? null,
    /** Answers 502 to everything but /core. */
    failing: false,
  };
  const options = () => layOver(addon.options, state.options);

  const routes: Record<string, (body: string) => unknown> = {
    "GET /addons/self/info": () => ({
      slug: `local_${addon.slug}`,
      hostname: setup.hostname ?? "127.0.0.1",
      options: options(),
    }),
    "POST /addons/self/options": (body) => {
      try {
        state.options = coerceAsSupervisor(setup.schema ?? addon.schema, JSON.parse(body).options) ?? {};
      } catch (error) {
        throw new Error(`App has invalid options: ${(error as Error).message}. Got ${body}`);
      }
    },
    "POST /addons/self/restart": () => void state.restarts++,
    "POST /discovery": (body) => {
      const message = JSON.parse(body);
      if (!addon.discovery.includes(message.service)) throw new Error("Apps must list services they provide");
      state.discoveries.push(message);
      return { uuid: "0".repeat(32) };
    },
    "GET /services": () => ({ services: [{ slug: "mqtt", available: state.broker !== null, providers: [] }] }),
    "GET /services/mqtt": () => {
      if (!addon.services.some((service: string) => service.startsWith("mqtt:"))) throw new Error("No access to mqtt");
      if (!state.broker) throw new Error("Service not enabled");
      return { ssl: false, protocol: "3.1.1", addon: "core_mosquitto", ...state.broker };
    },
  };

  const core = createCoreProxy(setup.core, token);
  const server = createServer(async (incoming, outgoing) => {
    if (incoming.headers.authorization !== `Bearer ${token}`) return outgoing.writeHead(401).end("401: Unauthorized");
    if (incoming.url?.startsWith("/core/api/")) return core.rest(incoming, outgoing);
    if (state.failing) return outgoing.writeHead(502).end("502: Bad Gateway");
    const route = routes[`${incoming.method} ${incoming.url}`];
    if (!route) return outgoing.writeHead(403).end("403: Forbidden");
    outgoing.setHeader("content-type", "application/json");
    try {
      return outgoing.end(JSON.stringify({ result: "ok", data: route(await text(incoming)) ?? {} }));
    } catch (error) {
      return outgoing.writeHead(400).end(JSON.stringify({ result: "error", message: (error as Error).message }));
    }
  }).on("upgrade", core.upgrade);
  const { origin: url, close } = await listenOnLoopback(server);

  return {
    url,
    token,
    env: { SUPERVISOR_URL: url, SUPERVISOR_TOKEN: token, INGRESS_PEER },
    state,
    /** What the Supervisor writes to /data/options.json at a start. */
    optionsJson: () => JSON.stringify(coerceAsSupervisor(addon.schema, options()), null, 2),
    stop() {
      core.stop();
      return close();
    },
  };
}
