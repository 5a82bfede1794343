import { useDashboard } from "../../context.ts";
import { Card } from "../../parts/card.tsx";
import { Badge } from "../../parts/notice.tsx";
import { usePaged } from "../../parts/pager.tsx";
import { Loaded } from "../../parts/reply.tsx";

const PAGE_ROWS = 10;
const TONES = { ok: "ok", dry_run: "neutral", denied: "warning", error: "error" } as const;

/** Epoch times have a local one beside them, and the row itself says who and where. */
const REDUNDANT = /^(until|by|set_by|inverter_id|\w+_at)$/;

/** `{a: {b: 1}}` gives "a.b: 1". */
function factsOf(value: unknown, path: readonly string[] = []): string[] {
  if (value === null || value === undefined) return [];
  if (typeof value !== "object") return [path.length > 0 ? `${path.join(".")}: ${value}` : String(value)];
  return Object.entries(value).flatMap(([key, own]) =>
    REDUNDANT.test(key) ? [] : factsOf(own, [...path, key.replace(/_local$/, "")]),
  );
}

function Difference({ before, after }: { before: unknown; after: unknown }) {
  const [was, is] = [factsOf(before), factsOf(after)];
  const [gone, come] = [was.filter((fact) => !is.includes(fact)), is.filter((fact) => !was.includes(fact))];
  return (
    <p class="small">
      {gone.length > 0 && <del>{gone.join(", ")}</del>} {come.length > 0 && <ins>{come.join(", ")}</ins>}
    </p>
  );
}

function bare(tool: string): string {
  return tool.replace(/^batcontrol_/, "");
}

export function Changes() {
  const { text, format } = useDashboard();
  const { reply, pager } = usePaged("list_changes", PAGE_ROWS);
  return (
    <Card title={text.trail.changes}>
      <Loaded reply={reply}>
        {({ changes }, summary) => (
          <>
            <p class="quiet">{summary}</p>
            <ol class="entries">
              {changes.map((change) => (
                <li key={change}>
                  <time>{format.dayAndClock(change.changed_at)}</time>
                  <div>
                    <div class="row">
                      <code>{bare(change.tool)}</code>
                      <span>{change.inverter_id ?? (change.tool.endsWith("_setting") && change.subject)}</span>
                      <span class="quiet">
                        {change.credential} · {change.origin}
                      </span>
                    </div>
                    <Difference before={change.before} after={change.after} />
                  </div>
                </li>
              ))}
            </ol>
          </>
        )}
      </Loaded>
      {pager}
    </Card>
  );
}

export function Calls() {
  const { text, format } = useDashboard();
  const { reply, pager } = usePaged("list_calls", PAGE_ROWS);
  return (
    <Card title={text.trail.calls} intro={text.trail.callsIntro}>
      <Loaded reply={reply}>
        {({ calls }) => (
          <ol class="entries">
            {calls.map((call) => (
              <li key={call}>
                <time>{format.dayAndClock(call.called_at)}</time>
                <div class="row">
                  <code>{bare(call.tool)}</code>
                  <Badge tone={TONES[call.status]}>{text.trail.statuses[call.status]}</Badge>
                  <span class="quiet">
                    {[call.credential, call.origin, call.error_class].filter(Boolean).join(" · ")}
                  </span>
                </div>
              </li>
            ))}
          </ol>
        )}
      </Loaded>
      {pager}
    </Card>
  );
}
