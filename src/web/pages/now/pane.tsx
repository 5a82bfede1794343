import { useEffect, useRef } from "preact/hooks";
import UPlot from "uplot";
import { useDashboard } from "../../context.ts";
import type { Line, Lines, Stretch } from "./timeline.ts";

/** As `--axis` and `--edge` in now.css, so that ribbon, cursor and panes line up. */
const [AXIS_PX, EDGE_PX] = [44, 4];

interface Props {
  lines: Lines;
  whole: Stretch;
  /** Where the upright grid lines go. */
  ticksMs: number[];
  /** Otherwise the range fits the values, and includes 0. */
  splits?: number[];
}

function optionsOf({ lines, whole, ticksMs, splits }: Props, box: HTMLElement, label: (value: number) => string) {
  const style = getComputedStyle(box);
  const colour = (name: string) => style.getPropertyValue(`--${name}`).trim();
  const quiet = { ticks: { show: false }, grid: { stroke: colour("grid"), width: 1 } };
  const seriesOf = ({ tone, dashed, filled }: Line): UPlot.Series => ({
    stroke: colour(tone),
    width: tone === "export-price" ? 1 : 1.75,
    points: { show: false },
    ...(dashed && { dash: [3 * devicePixelRatio, 3 * devicePixelRatio] }),
    ...(filled && { fill: `${colour(tone)}2e` }),
  });
  const range: UPlot.Range.Function = (_plot, least, most) =>
    splits
      ? [Math.min(...splits), Math.max(...splits)]
      : [Math.min(0, (least ?? 0) * 1.1), Math.max(0, most ?? 0) * 1.1 || 1];
  return {
    width: box.clientWidth,
    height: box.clientHeight,
    padding: [8, EDGE_PX, 8, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false, range: [whole.time_start, whole.time_end] }, y: { range } },
    series: [{}, ...lines.lines.map(seriesOf)],
    axes: [
      { ...quiet, size: 0, splits: ticksMs, values: () => [] },
      {
        ...quiet,
        size: AXIS_PX,
        space: 24,
        stroke: colour("quiet"),
        font: `12px ${style.fontFamily}`,
        splits,
        values: (_plot, values) => values.map(label),
      },
    ],
  } satisfies UPlot.Options;
}

export function Pane(props: Props) {
  const { format, theme } = useDashboard();
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = box.current;
    if (!element) return;
    const { timesMs, lines } = props.lines;
    const plot = new UPlot(
      optionsOf(props, element, format.number),
      [timesMs, ...lines.map(({ values }) => values)],
      element,
    );
    const observer = new ResizeObserver(() =>
      plot.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    observer.observe(element);
    return () => {
      observer.disconnect();
      plot.destroy();
    };
  }, [props.lines, theme, format]);
  return <div class="pane" ref={box} />;
}
