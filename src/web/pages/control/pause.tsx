import { useState } from "preact/hooks";
import { HOUR_MS } from "../../../core/time.ts";
import { useAction } from "../../api/hooks.ts";
import type { Status } from "../../api/results.ts";
import { useDashboard } from "../../context.ts";
import { Card } from "../../parts/card.tsx";
import { useDirectiveTexts } from "../../parts/directives.ts";
import { Field, Form } from "../../parts/form.tsx";
import { Notice } from "../../parts/notice.tsx";
import { Failure } from "../../parts/reply.tsx";
import { nextAt } from "./moments.ts";

const SUNDAY = 0;

export function Pause({ status }: { status: Status }) {
  const { text, format } = useDashboard();
  const sentence = useDirectiveTexts();
  const [pause, resume] = [useAction("set_pause"), useAction("clear_pause")];
  const [typed, setTyped] = useState<string | null>(null);
  // Minutes ahead at most, and by the add-on's clock, which the browser's may not match.
  const nowMs = status.next_evaluation;
  const presets = {
    twoHours: format.field(nowMs + 2 * HOUR_MS),
    morning: nextAt(format.field(nowMs), "07:00"),
    sunday: nextAt(format.field(nowMs), "20:00", SUNDAY),
  };
  const until = typed ?? presets.sunday;
  const resumeButton = (
    <button type="button" class="primary" disabled={resume.busy} onClick={() => resume.run()}>
      {text.control.resume}
    </button>
  );
  return (
    <Card title={text.control.pause} intro={text.control.pauseIntro}>
      {(status.pause || status.reason_code === "taken_over") && (
        <Notice tone="warning" action={resumeButton}>
          {status.pause ? sentence.pause(status.pause) : text.control.takenOver}
        </Notice>
      )}
      <div class="chips">
        {(["twoHours", "morning", "sunday"] as const).map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={until === presets[name]}
            onClick={() => setTyped(presets[name])}
          >
            {text.control.pausePresets[name]}
          </button>
        ))}
      </div>
      <Form onSubmit={() => pause.run({ until })}>
        <Field label={text.control.until}>
          <input
            type="datetime-local"
            required
            value={until}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </Field>
        <div class="actions">
          <button type="submit" class={status.pause ? undefined : "primary"}>
            {text.control.pauseNow}
          </button>
        </div>
      </Form>
      <Failure reply={pause.reply} />
      <Failure reply={resume.reply} />
    </Card>
  );
}
