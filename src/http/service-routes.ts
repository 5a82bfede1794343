import type { Hono } from "hono";
import { PERMISSIONS_OF, writesAreOn } from "../operations/access/policy.ts";
import type { Dispatcher } from "../operations/dispatcher.ts";
import type { Caller } from "../operations/operation.ts";
import type { Options } from "../options/schema.ts";
import { VERSION } from "../runtime/package.ts";
import { readJson } from "./body.ts";
import { type Env, jsonResponse } from "./context.ts";
import type { Gate } from "./gate.ts";
import { openApiDocument, validateRequest } from "./openapi.ts";
import { Rejection } from "./rejection.ts";

interface ServiceSetup {
  dispatcher: Dispatcher;
  gate: Gate;
  options: Pick<Options, "mcp">;
  mcpRuns(): Promise<boolean>;
}

function credentialFacts({ name, role, inverterIds }: Caller) {
  return { name, role, scope: { inverter_ids: inverterIds }, mcp_permissions: PERMISSIONS_OF[role] };
}

/** What the dashboard needs to know of its caller. */
export type Session = ReturnType<typeof sessionOf>;

function sessionOf(caller: Caller, dispatcher: Dispatcher, mcp: Options["mcp"]) {
  const { language, currency, timeZone } = dispatcher.locale();
  return {
    ...credentialFacts(caller),
    kind: caller.kind,
    origin: caller.origin,
    operations: dispatcher.allowed(caller).map(({ name }) => name),
    mcp,
    locale: { language, currency, time_zone: timeZone },
    simulated: dispatcher.simulated,
  };
}

/** The routes that are about the server and its callers, not about the battery. */
export function addServiceRoutes(app: Hono<Env>, { dispatcher, gate, options, mcpRuns }: ServiceSetup): void {
  const { simulated } = dispatcher;
  let openApiJson: string | undefined;

  app.get("/api/v1/health", () => jsonResponse('{"status":"ok"}'));

  app.get("/api/v1/info", async (visit) => {
    await gate.admitToRest(visit);
    const capabilities = (await mcpRuns()) ? ["mcp.v1", ...(writesAreOn(options.mcp) ? ["mcp.write.v1"] : [])] : [];
    return jsonResponse(JSON.stringify({ name: "Batcontrol Edge", version: VERSION, simulated, capabilities }));
  });

  app.get("/api/v1/openapi.json", async (visit) => {
    await gate.admitToRest(visit);
    openApiJson ??= JSON.stringify(openApiDocument(dispatcher.operations));
    return jsonResponse(openApiJson);
  });

  app.get("/api/v1/session", async (visit) => {
    const caller = await gate.admitToRest(visit);
    return jsonResponse(JSON.stringify(sessionOf(caller, dispatcher, options.mcp)));
  });

  app.post("/api/v1/auth/service-accounts/validate", async (visit) => {
    const request = validateRequest.safeParse(await readJson(visit));
    if (!request.success) throw new Rejection(400, 'The body must be {"api_key": "<the key>"} and nothing else.');
    return jsonResponse(JSON.stringify(credentialFacts(gate.admitServiceKey(visit, request.data.api_key))));
  });
}
