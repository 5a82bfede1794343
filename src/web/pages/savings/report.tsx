import type { Result } from "../../api/results.ts";
import { useDashboard } from "../../context.ts";
import { Figure } from "../../parts/card.tsx";
import { Bars, isLoss, type Row } from "./bars.tsx";

type Savings = Omit<NonNullable<Result<"get_replay">["result"]>, "commands_per_day">;

const FIGURES = ["battery_saving", "planning_saving", "estimated_planning_saving"] as const;

function Table({ title, rows }: { title: string; rows: readonly Row[] }) {
  const { text, format } = useDashboard();
  const figures = FIGURES.filter((figure) => rows.some((row) => row[figure] !== null));
  return (
    <details>
      <summary>{title}</summary>
      <table class="amounts">
        <thead>
          <tr>
            <th>{text.savings.date}</th>
            {figures.map((figure) => (
              <th key={figure}>{text.savings.figures[figure]}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.date}>
              <th>{format.date(row.date)}</th>
              {figures.map((figure) => (
                <td key={figure} class={isLoss(row[figure]) ? "loss" : undefined}>
                  {format.money(row[figure])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

/** The same for what was saved, and for what a replay would have saved. */
export function Report({ savings }: { savings: Savings }) {
  const { text, format } = useDashboard();
  const { breakdown, losing_days, losing_day_count } = savings;
  return (
    <>
      <dl class="figures large">
        {FIGURES.filter((figure) => savings[figure] !== null).map((figure) => (
          <Figure
            key={figure}
            tone={figure}
            label={text.savings.figures[figure]}
            value={format.money(savings[figure])}
            note={text.savings.notes[figure]}
          />
        ))}
        <Figure
          tone={losing_day_count > 0 ? "loss" : "neutral"}
          label={text.savings.losingDays}
          value={format.number(losing_day_count)}
        />
      </dl>
      {breakdown.length > 1 && (
        <div class="columns">
          <Bars title={text.savings.figures.battery_saving} rows={breakdown} figures={["battery_saving"]} />
          <Bars
            title={text.savings.planning}
            rows={breakdown}
            figures={["planning_saving", "estimated_planning_saving"]}
          />
        </div>
      )}
      {losing_days.length > 0 && <Table title={text.savings.worstDays} rows={losing_days} />}
      <Table title={text.savings.table[savings.breakdown_by]} rows={breakdown.toReversed()} />
    </>
  );
}
