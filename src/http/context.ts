import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { Reply } from "../operations/exchange.ts";
import type { ErrorCode } from "../operations/operation.ts";

export type Env = { Bindings: HttpBindings };
export type Visit = Context<Env>;

const JSON_HEADERS = {
  "content-type": "application/json; charset=utf-8",
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
};

const STATUS_OF_ERROR: Record<ErrorCode, number> = {
  "validation.input": 400,
  "permission.denied": 403,
  not_found: 404,
  "conflict.idempotency": 409,
  "conflict.state": 409,
};

/** Straight from Node's request, which is several times quicker than through `Headers`. */
export function header(visit: Visit, lowerCaseName: string): string | undefined {
  const value = visit.env.incoming.headers[lowerCaseName];
  return Array.isArray(value) ? value[0] : value;
}

export function jsonResponse(json: string, status = 200, headers?: Record<string, string>): Response {
  return new Response(json, { status, headers: { ...JSON_HEADERS, ...headers } });
}

function statusOf({ kind, envelope }: Reply): number {
  if (envelope.error_code) return STATUS_OF_ERROR[envelope.error_code];
  if (kind === "failure") return 500;
  // A script must not take a write that was not made for a success.
  return kind === "unavailable" && envelope.dry_run !== undefined ? 503 : 200;
}

export function replyResponse(reply: Reply): Response {
  return jsonResponse(reply.json, statusOf(reply));
}
