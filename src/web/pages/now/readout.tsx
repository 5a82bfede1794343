import { useDashboard } from "../../context.ts";
import { Figure } from "../../parts/card.tsx";
import { ModeLabel } from "../../parts/mode.tsx";
import { Badge } from "../../parts/notice.tsx";
import type { Period, PlannedPeriod, Slot } from "./timeline.ts";

/** The figures of the chosen slot, and the reason for its mode. */
export function Readout({ slot, period }: { slot: Slot; period: Period | null }) {
  const { text, format } = useDashboard();
  const estimate = (estimated: boolean) => (estimated ? text.estimated : undefined);
  return (
    <div class="readout">
      <div>
        <div class="row">
          <strong>
            {format.weekdayAndClock(slot.time_start)}–{format.clock(slot.time_end)}
          </strong>
          {period && <ModeLabel mode={period.mode} powerW={period.power_w} />}
          <Badge tone="neutral">{slot.past ? text.chart.measured : text.chart.expected}</Badge>
          {period?.applied === false && <Badge tone="neutral">{text.notApplied}</Badge>}
        </div>
        <p>
          {/* A reason quotes the prices at its period's start. */}
          {period && period.time_start < slot.time_start && (
            <span class="quiet">{text.chart.from(format.weekdayAndClock(period.time_start))} </span>
          )}
          {period?.reason ?? text.chart.noDecision}
        </p>
      </div>
      <dl class="figures">
        <Figure
          tone="price"
          label={text.price}
          value={format.price(slot.import_price_per_kwh)}
          note={estimate(slot.price_estimated)}
        />
        <Figure tone="sun" label={text.sun} value={format.power(slot.solar_w)} note={estimate(slot.solar_estimated)} />
        <Figure tone="load" label={text.load} value={format.power(slot.load_w)} />
        <Figure tone="level" label={text.level} value={format.percent(slot.soc_percent)} />
      </dl>
    </div>
  );
}

/** The plan without the picture. */
export function Steps({ periods }: { periods: readonly PlannedPeriod[] }) {
  const { text, format } = useDashboard();
  return (
    <details>
      <summary>{text.chart.steps}</summary>
      <ol class="entries">
        {periods.map((period) => (
          <li key={period.time_end}>
            <time>{format.weekdayAndClock(period.time_start)}</time>
            <div>
              <div class="row">
                <ModeLabel mode={period.mode} powerW={period.power_w} />
                <span class="quiet">
                  {format.percent(period.soc_start_percent)} → {format.percent(period.soc_end_percent)}
                </span>
                {period.price_estimated && <Badge tone="neutral">{text.chart.priceEstimated}</Badge>}
              </div>
              <p>{period.reason}</p>
            </div>
          </li>
        ))}
      </ol>
    </details>
  );
}
