import { isTroubled } from "../../../core/health.ts";
import { MINUTE_MS, SECOND_MS } from "../../../core/time.ts";
import { dataOf, useRead } from "../../api/hooks.ts";
import { every } from "../../api/polling.ts";
import type { Status } from "../../api/results.ts";
import { useDashboard } from "../../context.ts";
import { Card } from "../../parts/card.tsx";
import { Badge, Notice } from "../../parts/notice.tsx";
import { Loaded } from "../../parts/reply.tsx";
import { Chart } from "./chart.tsx";
import { Present, standingOf } from "./present.tsx";

function Outlook({ status }: { status: Status }) {
  const { text } = useDashboard();
  const chart = useRead("get_chart", every(MINUTE_MS));
  const plan = useRead("get_plan", every(MINUTE_MS));
  const standing = standingOf(status);
  const badge = (standing === "advice" || standing === "paused") && (
    <Badge tone="neutral">{text.now.standing[standing]}</Badge>
  );
  return (
    <Card title={text.chart.title} aside={badge}>
      <Loaded reply={chart}>{(data) => <Chart chart={data} planned={dataOf(plan)?.periods ?? []} />}</Loaded>
    </Card>
  );
}

function Trouble() {
  const { text } = useDashboard();
  const troubled = dataOf(useRead("get_health", every(MINUTE_MS)))?.sources.filter(isTroubled);
  if (!troubled?.length) return null;
  return (
    <Notice tone="warning" action={<a href="#/health">{text.now.seeHealth}</a>}>
      {text.now.trouble(troubled.length)}
    </Notice>
  );
}

export function NowPage() {
  const reply = useRead("get_status", every(10 * SECOND_MS));
  const status = dataOf(reply);
  return (
    <>
      <Trouble />
      <Loaded reply={reply}>{(data, summary) => <Present status={data} summary={summary} />}</Loaded>
      {status && <Outlook status={status} />}
    </>
  );
}
