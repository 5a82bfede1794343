import { MINUTE_MS } from "../../../core/time.ts";
import { dataOf, useRead } from "../../api/hooks.ts";
import { every } from "../../api/polling.ts";
import type { Status } from "../../api/results.ts";
import { useDashboard } from "../../context.ts";
import { Figure } from "../../parts/card.tsx";
import { useDirectiveTexts } from "../../parts/directives.ts";
import { ModeLabel } from "../../parts/mode.tsx";
import { Badge, FaultNotice, Notice } from "../../parts/notice.tsx";

/** Less is a sensor's noise. */
const IDLE_W = 30;

const TONES = {
  advice: "neutral",
  paused: "warning",
  unconfirmed: "warning",
  notFollowing: "error",
  applied: "ok",
} as const;

/** Whether the mode is a fact. */
export function standingOf({ decided_by, control_enabled, applied, following }: Status): keyof typeof TONES {
  if (!control_enabled) return "advice";
  if (decided_by === "pause") return "paused";
  if (!applied) return "unconfirmed";
  return following === false ? "notFollowing" : "applied";
}

function Measured({ measured }: Pick<Status, "measured">) {
  const { text, format } = useDashboard();
  const { battery_power_w: batteryW, grid_power_w: gridW, battery } = measured;
  const size = (powerW: number | null) => format.power(powerW === null ? null : Math.abs(powerW));
  const gridNote =
    gridW === null || Math.abs(gridW) < IDLE_W ? undefined : gridW > 0 ? text.now.importing : text.now.exporting;
  return (
    <dl class="figures measured" aria-label={text.now.measured}>
      <Figure tone="level" label={text.level} value={format.percent(measured.soc_percent)} />
      <Figure tone="level" label={text.now.battery} value={size(batteryW)} note={text.now.motions[battery]} />
      <Figure tone="sun" label={text.sun} value={format.power(measured.solar_power_w)} />
      <Figure tone="load" label={text.load} value={format.power(measured.load_power_w)} />
      <Figure tone="price" label={text.now.grid} value={size(gridW)} note={gridNote} />
    </dl>
  );
}

function EachInverter({ status }: { status: Status }) {
  const { format, text } = useDashboard();
  const details = dataOf(useRead("list_inverter_details", every(MINUTE_MS)))?.inverters ?? [];
  return (
    <ul class="batteries">
      {status.inverters.map(({ id, mode, power_w }) => {
        const own = details.find((inverter) => inverter.id === id);
        return (
          <li key={id}>
            <strong>{own?.name ?? id}</strong>
            <span class="gauge">
              <span style={{ width: `${own?.soc_percent ?? 0}%` }} />
            </span>
            <span title={text.level}>{format.percent(own?.soc_percent ?? null)}</span>
            <ModeLabel mode={mode} powerW={power_w} />
          </li>
        );
      })}
    </ul>
  );
}

function Directives({ status: { overrides, charge_goal: goal, pause } }: { status: Status }) {
  const sentence = useDirectiveTexts();
  const lines = [pause && sentence.pause(pause), goal && sentence.goal(goal), ...overrides.map(sentence.override)];
  return (
    <>
      {lines.map(
        (line) =>
          line && (
            <Notice key={line} tone="info">
              {line}
            </Notice>
          ),
      )}
    </>
  );
}

export function Present({ status, summary }: { status: Status; summary: string }) {
  const { text, format, may } = useDashboard();
  const standing = standingOf(status);
  const until = status.next_change === null ? null : format.weekdayAndClock(status.next_change);
  return (
    <section class="card present" aria-label={text.pages.now}>
      <header>
        <h2>
          <ModeLabel mode={status.mode} powerW={status.power_w} />
        </h2>
        <Badge tone={TONES[standing]}>{text.now.standing[standing]}</Badge>
        <span class="quiet span">{text.now.span(format.weekdayAndClock(status.since), until)}</span>
      </header>
      <p class="why">{summary}</p>
      {standing === "advice" && !status.fault && (
        <p class="quiet">
          {text.now.adviceMeaning} {may("get_replay") && <a href="#/savings">{text.replay.title}</a>}
        </p>
      )}
      <FaultNotice fault={status.fault} />
      {status.fault && may("get_setup") && <a href="#/setup">{text.now.toSetup}</a>}
      <Directives status={status} />
      <Measured measured={status.measured} />
      {status.inverters.length > 1 && <EachInverter status={status} />}
    </section>
  );
}
