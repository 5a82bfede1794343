import type { Clock } from "../../core/clock.ts";
import { type HttpReply, type HttpRequest, httpRequest } from "../http-request.ts";
import { LinkError } from "../link.ts";
import { disconnected, REPLY_TIMEOUT_MS } from "./channel.ts";

function replyOf({ ok, status, text }: HttpReply): unknown {
  if (!ok) throw new LinkError(String(status), `Home Assistant answered ${status}: ${text.slice(0, 300)}`);
  try {
    return text === "" ? null : JSON.parse(text);
  } catch {
    throw new LinkError("bad_reply", "Home Assistant's reply is not JSON.");
  }
}

/** `open` holds each request under way, so that the end of the connection can abort it. */
export async function restRequest(request: HttpRequest, clock: Clock, open: Set<AbortController>): Promise<unknown> {
  const abort = new AbortController();
  const late = () => abort.abort(new LinkError("timeout", "Home Assistant did not answer in time."));
  const cancelTimeout = clock.after(REPLY_TIMEOUT_MS, late);
  open.add(abort);
  try {
    return replyOf(await httpRequest(request, abort.signal));
  } catch (error) {
    const cause: unknown = abort.signal.reason ?? error;
    throw cause instanceof LinkError ? cause : disconnected();
  } finally {
    cancelTimeout();
    open.delete(abort);
  }
}
