import { useState } from "preact/hooks";
import { MINUTE_MS } from "../../core/time.ts";
import { dataOf, useRead } from "../api/hooks.ts";
import { every } from "../api/polling.ts";
import { useDashboard } from "../context.ts";

/** A list that is read a page at a time, newest first. */
export function usePaged<Name extends "list_decisions" | "list_changes" | "list_calls">(name: Name, limit: number) {
  const { text } = useDashboard();
  const [offset, setOffset] = useState(0);
  // Reading the audit trail adds to it.
  const follows = offset === 0 && name !== "list_calls";
  const reply = useRead(name, follows ? every(MINUTE_MS) : undefined, { limit, offset });
  const totalCount = dataOf(reply)?.total_count ?? 0;
  const pager = totalCount > limit && (
    <div class="pager">
      <span class="quiet">{text.pager.range(offset + 1, Math.min(offset + limit, totalCount), totalCount)}</span>
      <button type="button" disabled={offset === 0} onClick={() => setOffset(offset - limit)}>
        {text.pager.newer}
      </button>
      <button type="button" disabled={offset + limit >= totalCount} onClick={() => setOffset(offset + limit)}>
        {text.pager.older}
      </button>
    </div>
  );
  return { reply, pager };
}
