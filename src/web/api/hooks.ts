import { useEffect, useState } from "preact/hooks";
import { SECOND_MS } from "../../core/time.ts";
import { useDashboard } from "../context.ts";
import type { Reply } from "./client.ts";
import { poll } from "./polling.ts";
import type { Result } from "./results.ts";
import type { Arguments, OperationName } from "./routes.ts";

/** A write is answered before the plan has been made anew. */
const REPLANNED_AFTER_MS = 1.5 * SECOND_MS;

/** `null` until the first reply. While the add-on does not answer, its last answer stands, under the banner that says so. */
export function useRead<Name extends OperationName>(
  name: Name,
  freshForMs: (data: Result<Name> | null) => number | null = () => null,
  args: Arguments = {},
): Reply<Result<Name>> | null {
  const { client } = useDashboard();
  const question = JSON.stringify([name, args]);
  const [last, setLast] = useState<{ question: string; reply: Reply<Result<Name>> } | null>(null);
  useEffect(() => {
    const use = (reply: Reply<Result<Name>>) =>
      setLast((before) => (reply.kind === "offline" && before?.question === question ? before : { question, reply }));
    const polling = poll({ ask: () => client.call(name, args), use, freshForMs });
    const cancel = client.onEvent((event) => event === "stale" && polling.again());
    return () => {
      cancel();
      polling.stop();
    };
  }, [question]);
  return last?.reply ?? null;
}

export function dataOf<Data>(reply: Reply<Data> | null): Data | null {
  return reply?.kind === "answer" ? reply.data : null;
}

/** A call that someone asks for with a button. */
export function useAction<Name extends OperationName>(name: Name) {
  const { client } = useDashboard();
  const [reply, setReply] = useState<Reply<Result<Name>> | null>(null);
  const [busy, setBusy] = useState(false);

  async function run(args: Arguments = {}): Promise<Reply<Result<Name>>> {
    setBusy(true);
    const fresh = await client.call(name, args);
    setReply(fresh);
    setBusy(false);
    if (/^(set|clear)_/.test(name) && !args.dry_run) {
      client.markStale();
      setTimeout(client.markStale, REPLANNED_AFTER_MS);
    }
    return fresh;
  }

  return { run, reply, busy, forget: () => setReply(null) };
}
