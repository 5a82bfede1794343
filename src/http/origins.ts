import type { MiddlewareHandler } from "hono";
import { isFromOwnPage, isLoopbackOrigin } from "./addresses.ts";
import { type Env, header, type Visit } from "./context.ts";
import { Rejection } from "./rejection.ts";

// Without the dashboard's header: no other page may pass for ours.
const PREFLIGHT = {
  "access-control-allow-methods": "GET, POST, PUT, DELETE",
  "access-control-allow-headers":
    "authorization, content-type, idempotency-key, mcp-method, mcp-name, mcp-protocol-version, x-api-key",
  "access-control-max-age": "600",
};

/** A browser asks for our own scripts with an Origin too. They hold nothing, and the page must load to say what is wrong. */
function isOwnFile(visit: Visit): boolean {
  return !/^\/(api|mcp)\b/.test(visit.req.path) && isFromOwnPage(visit);
}

/** Loopback pages may send requests. Only pages of `allowedOrigins` may also read the answers across origins. */
export function checkOrigin(
  allowedOrigins: readonly string[],
  isIngress: (visit: Visit) => boolean,
): MiddlewareHandler<Env> {
  return async (visit, next) => {
    const origin = header(visit, "origin");
    if (origin === undefined || isIngress(visit)) return next();
    if (!allowedOrigins.includes(origin)) {
      if (isLoopbackOrigin(origin) || isOwnFile(visit)) return next();
      throw new Rejection(403, "This page's origin is not allowed. The owner can add it to api.allowed_origins.");
    }
    if (visit.req.method === "OPTIONS") visit.res = new Response(null, { status: 204, headers: PREFLIGHT });
    else await next();
    visit.header("access-control-allow-origin", origin);
    visit.header("access-control-expose-headers", "retry-after");
    visit.header("vary", "origin");
  };
}
