import type { TargetedPointerEvent } from "preact";
import { useMemo, useState } from "preact/hooks";
import { MODES } from "../../../core/modes.ts";
import { clamp } from "../../../core/numbers.ts";
import { MINUTE_MS } from "../../../core/time.ts";
import { useDashboard } from "../../context.ts";
import type { Format } from "../../format.ts";
import { Icon } from "../../parts/icon.tsx";
import { ModeLabel } from "../../parts/mode.tsx";
import { Pane } from "./pane.tsx";
import { Readout, Steps } from "./readout.tsx";
import * as timeline from "./timeline.ts";

const QUARTER_MS = 15 * MINUTE_MS;
const LEVEL_SPLITS = [0, 50, 100];

/** Every sixth hour of the home's clock, also across a change of that clock. */
function ticksIn({ time_start, time_end }: timeline.Stretch, format: Format): number[] {
  const quarters = Array.from(
    { length: (time_end - time_start) / QUARTER_MS },
    (_, index) => time_start + index * QUARTER_MS,
  );
  return quarters.filter((timeMs) => /T(00|06|12|18):00$/.test(format.field(timeMs)));
}

interface Cursor {
  slot: timeline.Slot;
  periods: readonly timeline.Period[];
  whole: timeline.Stretch;
  nowMs: number;
}

function timeAfterKey(key: string, { slot, periods, whole, nowMs }: Cursor): number | undefined {
  const starts = periods.map(({ time_start }) => time_start);
  return {
    ArrowLeft: slot.time_start - 1,
    ArrowRight: slot.time_end,
    ArrowDown: starts.findLast((startMs) => startMs < slot.time_start) ?? whole.time_start,
    ArrowUp: starts.find((startMs) => startMs >= slot.time_end) ?? whole.time_end,
    Home: nowMs,
    End: whole.time_end,
  }[key];
}

function Key({ tone, children }: { tone: string; children: string }) {
  return <span class={`key ${tone}`}>{children}</span>;
}

interface Props {
  chart: timeline.ChartData;
  planned: readonly timeline.PlannedPeriod[];
}

export function Chart({ chart, planned }: Props) {
  const { text, format, session } = useDashboard();
  const [chosenMs, setChosenMs] = useState<number | null>(null);
  const { slots, whole, ticksMs, prices, powers, levels } = useMemo(() => {
    const all = timeline.slotsOf(chart);
    const stretch = { time_start: all[0]?.time_start ?? chart.now, time_end: all.at(-1)?.time_end ?? chart.now };
    const lines = {
      prices: timeline.priceLines(all),
      powers: timeline.powerLines(all),
      levels: timeline.levelLines(all),
    };
    return { slots: all, whole: stretch, ticksMs: ticksIn(stretch, format), ...lines };
  }, [chart, format]);
  const periods = timeline.periodsOf(chart, planned);
  const index = slots.findIndex(({ time_end }) => time_end > (chosenMs ?? chart.now));
  const slot = slots[index];
  if (!slot) return null;
  const period = timeline.periodOf(slot, periods, chart.now);

  const lengthMs = whole.time_end - whole.time_start;
  const share = (durationMs: number) => `${(100 * durationMs) / lengthMs}%`;
  const at = (timeMs: number) => ({ left: share(timeMs - whole.time_start) });
  const over = ({ time_start, time_end }: timeline.Stretch) => ({
    ...at(time_start),
    width: share(time_end - time_start),
  });
  const choose = (timeMs: number) => setChosenMs(clamp(timeMs, whole.time_start, whole.time_end - 1));

  function point({ clientX, currentTarget }: TargetedPointerEvent<HTMLElement>): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    choose(whole.time_start + ((clientX - left) / width) * lengthMs);
  }

  const press = (event: KeyboardEvent) => {
    const timeMs = timeAfterKey(event.key, { slot, periods, whole, nowMs: chart.now });
    if (timeMs === undefined) return;
    event.preventDefault();
    choose(timeMs);
  };

  const runs = timeline.runsOf(periods);
  const shared = { whole, ticksMs };
  return (
    <>
      <div class="chart">
        <div class="track ribbon">
          {runs.map((run) => (
            <span key={run.time_start} class={run.mode} style={over(run)}>
              <Icon name={run.mode} />
            </span>
          ))}
        </div>
        <div class="keys">
          <Key tone="price">{text.chart.pricePer(session.locale.currency)}</Key>
          <Key tone="export-price">{text.chart.exportPrice}</Key>
          {slots.some((each) => each.price_estimated) && <Key tone="price dashed">{text.estimated}</Key>}
        </div>
        <Pane {...shared} lines={prices} />
        <div class="keys">
          <Key tone="sun">{`${text.sun} (kW)`}</Key>
          <Key tone="load">{`${text.load} (kW)`}</Key>
          {slots.some((each) => each.solar_estimated) && <Key tone="sun dashed">{text.estimated}</Key>}
        </div>
        <Pane {...shared} lines={powers} />
        <div class="keys">
          <Key tone="level">{`${text.level} (%)`}</Key>
        </div>
        <Pane {...shared} lines={levels} splits={LEVEL_SPLITS} />
        <div class="track times">
          {ticksMs.map((timeMs) => {
            const hour = format.field(timeMs).slice(-5, -3);
            return (
              <span key={timeMs} class={`hour-${hour}`} style={at(timeMs)}>
                {hour === "00" ? format.weekday(timeMs) : format.clock(timeMs)}
              </span>
            );
          })}
        </div>
        <div
          class="cursor-area"
          role="slider"
          tabIndex={0}
          aria-label={text.chart.label}
          aria-valuemin={0}
          aria-valuemax={slots.length - 1}
          aria-valuenow={index}
          aria-valuetext={`${format.weekdayAndClock(slot.time_start)}. ${period?.reason ?? text.chart.noDecision}`}
          onPointerDown={point}
          onPointerMove={point}
          onKeyDown={press}
        >
          {runs.map(
            (run) =>
              run.mode !== "self_consumption" && (
                <span key={run.time_start} class={`band ${run.mode}`} style={over(run)} />
              ),
          )}
          <span class="past" style={over({ ...whole, time_end: chart.now })}>
            <span>{text.chart.now}</span>
          </span>
          {chosenMs !== null && <span class="cursor" style={at(timeline.middleOf(slot))} />}
        </div>
      </div>
      <div class="row small modes">
        {MODES.filter((mode) => runs.some((run) => run.mode === mode)).map((mode) => (
          <ModeLabel key={mode} mode={mode} />
        ))}
      </div>
      <Readout slot={slot} period={period} />
      <p class="quiet small">{text.chart.hint(session.locale.time_zone)}</p>
      {planned.length > 0 && <Steps periods={planned} />}
    </>
  );
}
