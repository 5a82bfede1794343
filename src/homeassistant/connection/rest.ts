import type { Clock } from "../../core/clock.ts";
import { LinkError } from "../link.ts";
import { disconnected, REPLY_TIMEOUT_MS } from "./channel.ts";

export interface RestRequest {
  method: string;
  url: string;
  token: string;
  body: unknown;
}

async function replyOf(response: Response): Promise<unknown> {
  const text = await response.text();
  if (!response.ok) {
    throw new LinkError(String(response.status), `Home Assistant answered ${response.status}: ${text.slice(0, 300)}`);
  }
  try {
    return text === "" ? null : JSON.parse(text);
  } catch {
    throw new LinkError("bad_reply", "Home Assistant's reply is not JSON.");
  }
}

/** `open` holds each request under way, so that the end of the connection can abort it. */
export async function restRequest(request: RestRequest, clock: Clock, open: Set<AbortController>): Promise<unknown> {
  const abort = new AbortController();
  const late = () => abort.abort(new LinkError("timeout", "Home Assistant did not answer in time."));
  const cancelTimeout = clock.after(REPLY_TIMEOUT_MS, late);
  open.add(abort);
  try {
    const response = await fetch(request.url, {
      method: request.method,
      headers: { authorization: `Bearer ${request.token}`, "content-type": "application/json" },
      body: request.body === undefined ? null : JSON.stringify(request.body),
      redirect: "manual",
      signal: abort.signal,
    });
    return await replyOf(response);
  } catch (error) {
    throw error instanceof LinkError ? error : disconnected();
  } finally {
    cancelTimeout();
    open.delete(abort);
  }
}
