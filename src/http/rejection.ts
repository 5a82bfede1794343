import { jsonResponse } from "./context.ts";

const CODE_OF_STATUS = {
  400: "validation.input",
  401: "auth.required",
  403: "permission.denied",
  404: "not_found",
  405: "method.not_allowed",
  413: "validation.input",
  429: "rate.limited",
  500: "internal",
  503: "unavailable",
} as const;

/** A request that is turned away before it becomes a call. Its message is sent, so it quotes nothing of the request. */
export class Rejection extends Error {
  readonly status: keyof typeof CODE_OF_STATUS;
  readonly headers: Record<string, string>;

  constructor(status: keyof typeof CODE_OF_STATUS, reason: string, headers: Record<string, string> = {}) {
    super(reason);
    this.status = status;
    this.headers = headers;
  }

  response(): Response {
    const body = { available: false, reason: this.message, error_code: CODE_OF_STATUS[this.status] };
    return jsonResponse(JSON.stringify(body), this.status, this.headers);
  }
}

/** One answer for a credential that is missing, wrong or revoked. */
export function unauthenticated(): Rejection {
  return new Rejection(401, "A valid token or key is needed. Send it as Authorization: Bearer or as X-API-Key.", {
    "www-authenticate": "Bearer",
  });
}

export function notFound(): Rejection {
  return new Rejection(404, "Nothing is served at this path. /api/v1/openapi.json lists the routes.");
}

export function wrongMethod(allowed: readonly string[]): Rejection {
  return new Rejection(405, `This path takes ${allowed.join(" or ")}.`, { allow: allowed.join(", ") });
}
