import { useState } from "preact/hooks";
import { PERIODS } from "../../../core/savings/periods.ts";
import { MINUTE_MS, SECOND_MS } from "../../../core/time.ts";
import { useRead } from "../../api/hooks.ts";
import type { Result } from "../../api/results.ts";
import { useDashboard } from "../../context.ts";
import { Card } from "../../parts/card.tsx";
import { Notice } from "../../parts/notice.tsx";
import { Loaded } from "../../parts/reply.tsx";
import { Replay } from "./replay.tsx";
import { Report } from "./report.tsx";

function Gaps({ gaps, missing_hours }: Result<"get_savings">) {
  const { text, format } = useDashboard();
  if (gaps.length === 0) return null;
  const named = gaps.map(({ first_date, last_date, missing_hours: hours }) => {
    const days = [...new Set([first_date, last_date])].map(format.date).join(" – ");
    return `${days} (${format.rounded(hours)} h)`;
  });
  return (
    <Notice tone="info" title={text.savings.missing(format.rounded(missing_hours))}>
      {named.join("; ")}
    </Notice>
  );
}

export function SavingsPage() {
  const { text, may } = useDashboard();
  const [period, setPeriod] = useState("last_30_days");
  const reply = useRead("get_savings", (data) => (data?.still_counting === false ? 5 * MINUTE_MS : 5 * SECOND_MS), {
    period,
  });
  const choice = (
    <select aria-label={text.savings.period} value={period} onChange={(event) => setPeriod(event.currentTarget.value)}>
      {PERIODS.map((each) => (
        <option key={each} value={each}>
          {text.savings.periods[each]}
        </option>
      ))}
    </select>
  );
  return (
    <>
      <Card title={text.pages.savings} aside={choice}>
        <Loaded reply={reply}>
          {(savings, summary) => (
            <>
              <p class="why">{summary}</p>
              <Report savings={savings} />
              <Gaps {...savings} />
              <p class="quiet small">{text.savings.method}</p>
            </>
          )}
        </Loaded>
      </Card>
      {may("get_replay") && <Replay />}
    </>
  );
}
