import { useState } from "preact/hooks";
import type { Status } from "../../api/results.ts";
import { useDashboard } from "../../context.ts";
import { Card } from "../../parts/card.tsx";
import { CostedForm, useConfirmed } from "../../parts/confirmation.tsx";
import { DecimalInput, decimalOf } from "../../parts/decimal-input.tsx";
import { useDirectiveTexts } from "../../parts/directives.ts";
import { Field } from "../../parts/form.tsx";
import { Notice } from "../../parts/notice.tsx";
import { nextAt } from "./moments.ts";

export function Goal({ status: { charge_goal: goal, next_evaluation } }: { status: Status }) {
  const { text, format } = useDashboard();
  const [suggested] = useState(() => nextAt(format.field(next_evaluation), "18:00"));
  const sentence = useDirectiveTexts();
  const drop = useConfirmed("clear_charge_goal");
  return (
    <Card title={text.control.goal} intro={text.control.goalIntro}>
      {goal && (
        <Notice
          tone="info"
          action={
            <button type="button" onClick={() => drop.ask()}>
              {text.control.end}
            </button>
          }
        >
          {sentence.goal(goal)}
        </Notice>
      )}
      {drop.view}
      <CostedForm name="set_charge_goal" argumentsOf={({ level, by }) => ({ soc_percent: decimalOf(level), by })}>
        <Field label={`${text.level} (%)`}>
          <DecimalInput name="level" unit="%" defaultValue="80" required />
        </Field>
        <Field label={text.control.by}>
          <input name="by" type="datetime-local" defaultValue={suggested} required />
        </Field>
      </CostedForm>
    </Card>
  );
}
