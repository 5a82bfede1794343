import { SECOND_MS } from "../../core/time.ts";
import { useRead } from "../api/hooks.ts";
import { every } from "../api/polling.ts";
import { useDashboard } from "../context.ts";
import { type HealthRow, toneOf, WORST_FIRST } from "../health-rows.ts";
import { Card } from "../parts/card.tsx";
import { Icon } from "../parts/icon.tsx";
import { Badge, FaultNotice, Notice } from "../parts/notice.tsx";
import { Loaded } from "../parts/reply.tsx";

function Row({ source }: { source: HealthRow }) {
  const { text, format } = useDashboard();
  const [kind = "", inverterId] = source.id.split(":");
  const names: Record<string, string> = text.health.inputs;
  const tone = toneOf(source);
  const facts = [
    source.source,
    source.updated_at !== null && text.health.updated(format.dayAndClock(source.updated_at)),
    source.reaches !== null && text.health.reaches(format.weekdayAndClock(source.reaches)),
  ].filter(Boolean);
  return (
    <li class={tone}>
      <Icon name={tone} />
      <div>
        <div class="row">
          <strong>
            {names[kind] ?? kind}
            {inverterId && ` · ${inverterId}`}
          </strong>
          <Badge tone={tone}>{text.health.states[source.state]}</Badge>
        </div>
        {facts.length > 0 && <p class="quiet small">{facts.join(" · ")}</p>}
        <FaultNotice fault={source.fault} tone={tone} />
      </div>
    </li>
  );
}

export function HealthPage() {
  const { text, may } = useDashboard();
  const reply = useRead("get_health", every(15 * SECOND_MS));
  const version = useRead("get_version");
  const rank = (source: HealthRow) => WORST_FIRST.indexOf(toneOf(source));
  return (
    <Card title={text.health.title}>
      <Loaded reply={reply}>
        {({ healthy, sources }, summary) => (
          <>
            <Notice
              tone={healthy ? "ok" : "warning"}
              action={!healthy && may("get_setup") && <a href="#/setup">{text.pages.setup}</a>}
            >
              {summary}
            </Notice>
            <ul class="checks">
              {sources
                .toSorted((one, other) => rank(one) - rank(other))
                .map((source) => (
                  <Row key={source.id} source={source} />
                ))}
            </ul>
          </>
        )}
      </Loaded>
      {version?.kind === "answer" && <p class="quiet small">{version.summary}</p>}
    </Card>
  );
}
