import type { ComponentChildren } from "preact";
import type { Reply, Setback } from "../api/client.ts";
import { useDashboard } from "../context.ts";
import { Notice } from "./notice.tsx";

function SetbackNotice({ setback }: { setback: Setback }) {
  const { text } = useDashboard();
  if (setback.kind === "offline") return <Notice tone="error">{text.offline.unanswered}</Notice>;
  return (
    <Notice tone={setback.kind === "waiting" ? "info" : "error"} title={setback.summary}>
      <span lang="en">{setback.reason}</span>
    </Notice>
  );
}

interface LoadedProps<Data> {
  reply: Reply<Data> | null;
  children(data: Data, summary: string): ComponentChildren;
}

/** What was read, or why there is nothing to show. */
export function Loaded<Data>({ reply, children }: LoadedProps<Data>) {
  const { text } = useDashboard();
  if (reply === null || reply.kind === "offline")
    return <div class="skeleton" role="status" aria-label={text.loading} />;
  return reply.kind === "answer" ? children(reply.data, reply.summary) : <SetbackNotice setback={reply} />;
}

/** What came of a button's call. */
export function Outcome({ reply }: { reply: Reply<unknown> | null }) {
  if (reply === null) return null;
  return reply.kind === "answer" ? <Notice tone="ok">{reply.summary}</Notice> : <SetbackNotice setback={reply} />;
}

/** For a call whose success shows by itself. */
export function Failure({ reply }: { reply: Reply<unknown> | null }) {
  return reply?.kind === "answer" ? null : <Outcome reply={reply} />;
}
