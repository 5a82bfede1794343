import type { Result } from "../api/results.ts";
import { useDashboard } from "../context.ts";
import { Card } from "../parts/card.tsx";
import { ModeLabel } from "../parts/mode.tsx";
import { Badge, Notice } from "../parts/notice.tsx";
import { usePaged } from "../parts/pager.tsx";
import { Loaded } from "../parts/reply.tsx";

const PAGE_ROWS = 25;

function Entry({ entry }: { entry: Result<"list_decisions">["decisions"][number] }) {
  const { text, format } = useDashboard();
  return (
    <li>
      <time>{format.dayAndClock(entry.decided_at)}</time>
      <div>
        <div class="row">
          <ModeLabel mode={entry.mode} powerW={entry.power_w} />
          {!entry.applied && <Badge tone="neutral">{text.notApplied}</Badge>}
          {entry.decided_by !== "planner" && (
            <Badge tone={entry.decided_by === "fail_safe" ? "warning" : "info"}>
              {text.journal.deciders[entry.decided_by]}
            </Badge>
          )}
        </div>
        <p>{entry.sentence}</p>
        <p class="quiet small">
          {text.level} {format.percent(entry.soc_percent)} · {text.price} {format.price(entry.import_price_per_kwh)}
        </p>
      </div>
    </li>
  );
}

export function JournalPage() {
  const { text } = useDashboard();
  const { reply, pager } = usePaged("list_decisions", PAGE_ROWS);
  return (
    <Card title={text.journal.title}>
      <Loaded reply={reply}>
        {({ decisions, flapping }, summary) => (
          <>
            {flapping ? <Notice tone="warning">{summary}</Notice> : <p class="quiet">{summary}</p>}
            <ol class="entries">
              {decisions.map((entry) => (
                <Entry key={entry} entry={entry} />
              ))}
            </ol>
          </>
        )}
      </Loaded>
      {pager}
    </Card>
  );
}
