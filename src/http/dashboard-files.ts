import { existsSync } from "node:fs";
import { serveStatic } from "@hono/node-server/serve-static";
import type { Hono } from "hono";
import type { Env } from "./context.ts";

const HEADERS = {
  // Ingress serves us under Home Assistant's own origin, so 'self' is all that its frame needs.
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; " +
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'",
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
  "cache-control": "no-cache",
};

/** They are the same for everyone and hold no data, so they need no credential. */
export function addDashboardFiles(app: Hono<Env>, webDir: string): void {
  if (!existsSync(webDir)) return;
  const serve = serveStatic<Env>({ root: webDir, precompressed: true });
  app.get("/*", (visit, next) => {
    for (const [name, value] of Object.entries(HEADERS)) visit.header(name, value);
    return serve(visit, next);
  });
}
