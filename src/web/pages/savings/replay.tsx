import { useState } from "preact/hooks";
import { SECOND_MS } from "../../../core/time.ts";
import { useRead } from "../../api/hooks.ts";
import { useDashboard } from "../../context.ts";
import { Card } from "../../parts/card.tsx";
import { Notice } from "../../parts/notice.tsx";
import { Loaded } from "../../parts/reply.tsx";
import { Report } from "./report.tsx";

function Run() {
  const { text, format } = useDashboard();
  const reply = useRead("get_replay", (data) => (data?.result === null ? 2 * SECOND_MS : null));
  return (
    <Loaded reply={reply}>
      {({ result, progress_percent, assumptions }, summary) => (
        <>
          <p class="why">{summary}</p>
          {result ? <Report savings={result} /> : <progress max={100} value={progress_percent} aria-label={summary} />}
          {result && <p class="quiet">{text.replay.commands(format.rounded(result.commands_per_day))}</p>}
          <Notice tone="info" title={assumptions.length > 0 ? text.replay.assumed : text.replay.nothingAssumed}>
            {assumptions.map(({ input, note }) => (
              <p key={input}>{note}</p>
            ))}
          </Notice>
        </>
      )}
    </Loaded>
  );
}

/** It makes a plan for each slot of a month, so it waits to be asked for. */
export function Replay() {
  const { text } = useDashboard();
  const [asked, setAsked] = useState(false);
  return (
    <Card title={text.replay.title} intro={text.replay.intro}>
      {asked ? (
        <Run />
      ) : (
        <div class="actions">
          <button type="button" class="primary" onClick={() => setAsked(true)}>
            {text.replay.start}
          </button>
        </div>
      )}
    </Card>
  );
}
