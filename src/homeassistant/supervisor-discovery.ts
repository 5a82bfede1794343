import type { Cancel, Clock } from "../core/clock.ts";
import { MINUTE_MS, SECOND_MS } from "../core/time.ts";
import type { Log } from "../runtime/log.ts";
import { messageOf } from "../runtime/owner-error.ts";
import type { Supervisor } from "./supervisor.ts";

const FIRST_RETRY_MS = 5 * SECOND_MS;
const LONGEST_RETRY_MS = 10 * MINUTE_MS;

/** Our address on Home Assistant's internal network. Rejects if the Supervisor does not answer. */
export async function mcpUrl(supervisor: Supervisor, port: number, key: string): Promise<string> {
  return `http://${(await supervisor.info()).hostname}:${port}/mcp/${key}`;
}

interface McpAnnouncer {
  /** Call once listening, and again when the key is rotated. Tries until the Supervisor has taken it. */
  announce(endpoint: { port: number; key: string }): void;
  /** Withdraws nothing: that would remove the owner's integration at each restart. */
  stop(): void;
}

export function createMcpAnnouncer(setup: { supervisor: Supervisor; clock: Clock; log: Log }): McpAnnouncer {
  const { supervisor, clock, log } = setup;
  let current = new AbortController();
  let cancelRetry: Cancel | null = null;

  async function attempt(port: number, key: string, signal: AbortSignal, retryMs: number): Promise<void> {
    try {
      await supervisor.announce("mcp", { url: await mcpUrl(supervisor, port, key) }, signal);
      log.info("Announced the MCP endpoint to Home Assistant.");
    } catch (error) {
      if (signal.aborted) return;
      if (retryMs === FIRST_RETRY_MS) log.warn(`MCP is not announced yet, and we keep trying. ${messageOf(error)}`);
      cancelRetry = clock.after(
        retryMs,
        () => void attempt(port, key, signal, Math.min(2 * retryMs, LONGEST_RETRY_MS)),
      );
    }
  }

  function stop(): void {
    current.abort();
    cancelRetry?.();
  }

  return {
    announce({ port, key }) {
      stop();
      current = new AbortController();
      void attempt(port, key, current.signal, FIRST_RETRY_MS);
    },
    stop,
  };
}
