import { useState } from "preact/hooks";
import { takesPower } from "../../../core/modes.ts";
import type { Inverter, Status } from "../../api/results.ts";
import { useDashboard } from "../../context.ts";
import { Card } from "../../parts/card.tsx";
import { CostedForm, useConfirmed } from "../../parts/confirmation.tsx";
import { DecimalInput, decimalOf } from "../../parts/decimal-input.tsx";
import { useDirectiveTexts } from "../../parts/directives.ts";
import { Field, type FormValues } from "../../parts/form.tsx";
import { Notice } from "../../parts/notice.tsx";

const DURATIONS_MINUTES = [15, 30, 60, 120, 180, 240, 360, 480, 720, 1440];

function argumentsOf({ inverter_id, mode, kilowatts, minutes }: FormValues) {
  const power = kilowatts ? { power_w: Math.round(decimalOf(kilowatts) * 1000) } : {};
  return { inverter_id, mode, duration_minutes: Number(minutes), ...power };
}

export function Override({ status, inverters }: { status: Status; inverters: readonly Inverter[] }) {
  const { text } = useDashboard();
  const sentence = useDirectiveTexts();
  const [inverterId, setInverterId] = useState<string | null>(null);
  const [wanted, setWanted] = useState("hold");
  const [minutes, setMinutes] = useState("60");
  const end = useConfirmed("clear_override");
  const inverter = inverters.find(({ id }) => id === inverterId) ?? inverters[0];
  const mode = inverter?.modes.find((each) => each === wanted) ?? "self_consumption";
  return (
    <Card title={text.control.override} intro={text.control.overrideIntro}>
      {status.overrides.map((standing) => (
        <Notice
          key={standing.inverter_id}
          tone="info"
          action={
            <button type="button" onClick={() => end.ask({ inverter_id: standing.inverter_id })}>
              {text.control.end}
            </button>
          }
        >
          {sentence.override(standing)}
        </Notice>
      ))}
      {end.view}
      <CostedForm name="set_override" argumentsOf={argumentsOf}>
        <Field label={text.inverter}>
          <select name="inverter_id" value={inverter?.id} onInput={(event) => setInverterId(event.currentTarget.value)}>
            {inverters.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </Field>
        <Field label={text.control.mode}>
          <select name="mode" value={mode} onInput={(event) => setWanted(event.currentTarget.value)}>
            {inverter?.modes.map((each) => (
              <option key={each} value={each}>
                {text.modes[each]}
              </option>
            ))}
          </select>
        </Field>
        <Field label={text.control.duration}>
          <select name="minutes" value={minutes} onInput={(event) => setMinutes(event.currentTarget.value)}>
            {DURATIONS_MINUTES.map((each) => (
              <option key={each} value={each}>
                {each < 60 ? `${each} min` : `${each / 60} h`}
              </option>
            ))}
          </select>
        </Field>
        {takesPower(mode) && (
          <Field label={text.control.power}>
            <DecimalInput
              name="kilowatts"
              unit="kW"
              required={mode === "limit_charge"}
              placeholder={mode === "limit_charge" ? "" : text.control.fullPower}
            />
          </Field>
        )}
        <p class="wide quiet small">{text.modeMeanings[mode]}</p>
      </CostedForm>
    </Card>
  );
}
