import { sum } from "../../../core/numbers.ts";
import { DAY_MS } from "../../../core/time.ts";
import type { Result } from "../../api/results.ts";
import { useDashboard } from "../../context.ts";

export type Row = Result<"get_savings">["breakdown"][number];

interface Props {
  title: string;
  rows: readonly Row[];
  figures: readonly Exclude<keyof Row, "date">[];
}

/** Less is shown as 0.00. */
export function isLoss(amount: number | null): boolean {
  return amount !== null && amount <= -0.005;
}

/** Every day or month from the first to the last, so that one without a record leaves a gap. */
function datesOf(rows: readonly Row[]): string[] {
  const [first = "", last = ""] = [rows[0]?.date, rows.at(-1)?.date];
  const dates = new Set<string>();
  for (let timeMs = Date.parse(first); timeMs <= Date.parse(last); timeMs += DAY_MS) {
    dates.add(new Date(timeMs).toISOString().slice(0, first.length));
  }
  return [...dates];
}

export function Bars({ title, rows, figures }: Props) {
  const { text, format } = useDashboard();
  const amountOf = (row: Row) => sum(figures.map((figure) => row[figure] ?? 0));
  const [lowest, highest] = [Math.min(0, ...rows.map(amountOf)), Math.max(0.01, ...rows.map(amountOf))];
  const share = (amount: number) => `${(100 * amount) / (highest - lowest)}%`;
  const dates = datesOf(rows);

  function column(date: string) {
    const row = rows.find((each) => each.date === date);
    if (!row) return <span key={date} class="gap" title={`${format.date(date)}: ${text.savings.noRecord}`} />;
    const amount = amountOf(row);
    // A day that is in any part an estimate is drawn as one.
    const figure = figures.findLast((each) => row[each] !== null);
    return (
      <span key={date} title={`${format.date(date)}: ${format.money(amount)}`}>
        <span
          class={`bar-fill ${figure} ${isLoss(amount) ? "loss" : ""}`}
          style={{ bottom: share(Math.min(0, amount) - lowest), height: share(Math.abs(amount)) }}
        />
      </span>
    );
  }

  return (
    <figure class="bars">
      <figcaption>
        <strong>{title}</strong>
        <span class="quiet">
          {text.savings.range(
            format.money(Math.min(...rows.map(amountOf))),
            format.money(Math.max(...rows.map(amountOf))),
          )}
        </span>
      </figcaption>
      <div class="plot" aria-hidden="true">
        <hr style={{ bottom: share(-lowest) }} />
        {dates.map(column)}
      </div>
      <div class="ends quiet small">
        {[dates[0], dates.at(-1)].map((date) => date && <span key={date}>{format.date(date)}</span>)}
      </div>
    </figure>
  );
}
