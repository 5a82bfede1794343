import { once } from "node:events";
import { request as plainRequest } from "node:http";
import { request as secureRequest } from "node:https";
import { text } from "node:stream/consumers";

export interface HttpRequest {
  method: string;
  url: string;
  token: string;
  /** Sent as JSON, unless it is `undefined`. */
  body: unknown;
}

export interface HttpReply {
  ok: boolean;
  status: number;
  text: string;
}

/** Follows no redirect, so the token goes nowhere else. Not `fetch`, whose first use costs tens of MiB of memory. */
export async function httpRequest({ method, url, token, body }: HttpRequest, signal: AbortSignal): Promise<HttpReply> {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const request = (url.startsWith("https:") ? secureRequest : plainRequest)(url, { method, headers, signal });
  // An error after the reply has begun also ends the reply's stream, which is where it is dealt with.
  request.on("error", () => {}).end(body === undefined ? undefined : JSON.stringify(body));
  const [response] = await once(request, "response");
  const status = Number(response.statusCode);
  return { ok: status >= 200 && status < 300, status, text: await text(response) };
}
