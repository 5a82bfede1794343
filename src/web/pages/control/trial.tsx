import type { TrialStep } from "../../../core/control.ts";
import { SECOND_MS } from "../../../core/time.ts";
import { dataOf, useAction, useRead } from "../../api/hooks.ts";
import type { Inverter, Result } from "../../api/results.ts";
import { useDashboard } from "../../context.ts";
import { Card } from "../../parts/card.tsx";
import { useConfirmed } from "../../parts/confirmation.tsx";
import { ModeLabel } from "../../parts/mode.tsx";
import { Badge, FaultNotice, Notice, type Tone } from "../../parts/notice.tsx";
import { Failure } from "../../parts/reply.tsx";

type Report = Result<"get_trial">;

const TONES: Record<TrialStep["outcome"], Tone> = {
  waiting: "neutral",
  running: "info",
  followed: "ok",
  not_followed: "error",
  inconclusive: "warning",
  not_written: "error",
};

function TrialSteps({ report }: { report: Report }) {
  const { text, format } = useDashboard();
  return (
    <>
      <h4>{text.trial.of(format.dayAndClock(report.started_at))}</h4>
      <ol class="trial-steps">
        {report.steps.map((step) => (
          <li key={step}>
            <div class="row">
              <ModeLabel mode={step.mode} powerW={step.power_w} />
              <Badge tone={TONES[step.outcome]}>{text.trial.outcomes[step.outcome]}</Badge>
              {step.measured_w !== null && (
                <span class="quiet small">{text.trial.measured(format.power(step.measured_w))}</span>
              )}
            </div>
            {step.note && (
              <p class="quiet small" lang="en">
                {step.note}
              </p>
            )}
          </li>
        ))}
      </ol>
    </>
  );
}

function InverterTrial({ inverter, report, enabled }: { inverter: Inverter; report: Report | null; enabled: boolean }) {
  const { text } = useDashboard();
  const [start, stop] = [useConfirmed("set_trial", text.trial.warning), useAction("clear_trial")];
  const { id, name, profile, control_state, fault } = inverter;
  const fixedPower = profile?.fixed_power_modes.map((mode) => text.modes[mode]) ?? [];
  const [running, own] = [report?.finished_at === null, report?.inverter_id === id];
  return (
    <section class="inverter" aria-label={name}>
      <div class="row">
        <h3>{name}</h3>
        <Badge tone={control_state === "applied" ? "ok" : "neutral"}>
          {!profile && control_state === "blocked" ? text.now.standing.advice : text.trial.states[control_state]}
        </Badge>
      </div>
      {!profile && <Notice tone="info">{text.trial.noProfile}</Notice>}
      {profile && !profile.tested_on_hardware && <Notice tone="warning">{text.trial.untested(profile.name)}</Notice>}
      {profile && (
        <p>
          <strong>{text.trial.ifWeDie}</strong> <span lang="en">{profile.if_add_on_dies}</span>
        </p>
      )}
      {fixedPower.length > 0 && <p class="quiet small">{text.trial.fixedPower(fixedPower.join(", "))}</p>}
      {profile?.notes.map((note) => (
        <p key={note} class="quiet small" lang="en">
          {note}
        </p>
      ))}
      <FaultNotice fault={fault} />
      <div class="actions">
        {running && own ? (
          <button type="button" onClick={() => stop.run().then(start.forget)}>
            {text.trial.stop}
          </button>
        ) : (
          <button
            type="button"
            disabled={!enabled || !profile || running}
            onClick={() => start.ask({ inverter_id: id })}
          >
            {text.trial.start}
          </button>
        )}
      </div>
      {start.view}
      <Failure reply={stop.reply} />
      {report && own && <TrialSteps report={report} />}
    </section>
  );
}

export function Trial({ inverters, enabled }: { inverters: readonly Inverter[]; enabled: boolean }) {
  const { text } = useDashboard();
  const report = dataOf(useRead("get_trial", (data) => (data?.finished_at === null ? 3 * SECOND_MS : null)));
  return (
    <Card
      title={text.trial.title}
      intro={enabled ? text.trial.intro : `${text.trial.intro} ${text.trial.needsControl}`}
    >
      <div class="columns">
        {inverters.map((inverter) => (
          <InverterTrial key={inverter.id} inverter={inverter} report={report} enabled={enabled} />
        ))}
      </div>
    </Card>
  );
}
