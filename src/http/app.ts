import { Hono } from "hono";
import { logFailure } from "../operations/failure.ts";
import type { Options } from "../options/schema.ts";
import type { Log } from "../runtime/log.ts";
import type { Env } from "./context.ts";
import { addDashboardFiles } from "./dashboard-files.ts";
import { createGate, type GateSetup } from "./gate.ts";
import { addMcpRoutes, type Mcp } from "./mcp/routes.ts";
import { checkOrigin } from "./origins.ts";
import { notFound, Rejection, wrongMethod } from "./rejection.ts";
import { addServiceRoutes } from "./service-routes.ts";
import { addTwins } from "./twins.ts";

export interface RoutesSetup extends GateSetup {
  options: Pick<Options, "api" | "mcp" | "voice">;
  log: Log;
  /** The dashboard's built files. */
  webDir: string;
}

function addWrongMethods(app: Hono<Env>): void {
  const routes = app.routes.filter(({ method }) => method !== "ALL");
  for (const path of new Set(routes.map((route) => route.path))) {
    const allowed = routes.filter((route) => route.path === path).map(({ method }) => method);
    app.all(path, () => wrongMethod(allowed).response());
  }
}

export function createApp(setup: RoutesSetup, mcp: () => Promise<Mcp | null>): Hono<Env> {
  const { dispatcher, options, log } = setup;
  const app = new Hono<Env>();
  const gate = createGate(setup);

  if (!options.mcp.enabled) {
    const off = () =>
      new Rejection(404, "MCP is switched off. The owner can switch it on with the option mcp.enabled.");
    for (const path of ["/mcp/*", "/api/v1/mcp/*"]) app.all(path, () => off().response());
  }
  app.use(checkOrigin(options.api.allowed_origins, gate.isIngress));
  addServiceRoutes(app, { dispatcher, gate, options, mcpRuns: async () => (await mcp()) !== null });
  addMcpRoutes(app, dispatcher, gate, mcp);
  addTwins(app, dispatcher, gate);
  addWrongMethods(app);
  addDashboardFiles(app, setup.webDir);

  app.notFound(() => notFound().response());
  app.onError((error) => {
    if (error instanceof Rejection) return error.response();
    const { reference } = logFailure(log, "A request", error);
    return new Rejection(
      500,
      `An internal error occurred. The log has it under the reference ${reference}.`,
    ).response();
  });
  return app;
}
