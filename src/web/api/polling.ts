import type { Cancel } from "../../core/clock.ts";
import { SECOND_MS } from "../../core/time.ts";
import type { Reply } from "./client.ts";

const RETRY_MS = 10 * SECOND_MS;

interface Polling<Data> {
  ask(): Promise<Reply<Data>>;
  use(reply: Reply<Data>): void;
  /** How long a reply is good for. `null` is for good. */
  freshForMs(data: Data | null): number | null;
}

/** Asks now and again, but never while the tab is hidden. Only the latest question's reply is used. */
export function poll<Data>({ ask, use, freshForMs }: Polling<Data>): { again(): void; stop: Cancel } {
  let timer: number | undefined;
  let turn = 0;
  let due = false;

  async function again(): Promise<void> {
    clearTimeout(timer);
    due = document.hidden;
    if (due) return;
    const mine = ++turn;
    const reply = await ask();
    if (mine !== turn) return;
    use(reply);
    const waitMs = reply.kind === "offline" ? RETRY_MS : freshForMs(reply.kind === "answer" ? reply.data : null);
    if (waitMs !== null) timer = window.setTimeout(again, waitMs);
  }

  const catchUp = () => due && again();
  document.addEventListener("visibilitychange", catchUp);
  void again();
  return {
    again,
    stop() {
      turn += 1;
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", catchUp);
    },
  };
}

/** For what is worth asking for sooner while there is no answer yet. */
export function every(intervalMs: number) {
  return (data: unknown) => (data === null ? Math.min(intervalMs, RETRY_MS) : intervalMs);
}

export function untilAnswered(data: unknown): number | null {
  return data === null ? RETRY_MS : null;
}
