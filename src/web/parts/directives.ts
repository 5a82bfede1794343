import type { Status } from "../api/results.ts";
import { useDashboard } from "../context.ts";

/** The sentence for a pause, a goal and an override that stand. */
export function useDirectiveTexts() {
  const { text, format } = useDashboard();
  return {
    pause: ({ until, set_by }: NonNullable<Status["pause"]>) =>
      text.control.pausedUntil(format.dayAndClock(until), set_by),
    goal: ({ soc_percent, by, set_by }: NonNullable<Status["charge_goal"]>) =>
      text.control.goalStands(format.percent(soc_percent), format.weekdayAndClock(by), set_by),
    override: ({ inverter_id, mode, until, set_by }: Status["overrides"][number]) =>
      text.control.overrideStands(inverter_id, text.modes[mode], format.weekdayAndClock(until), set_by),
  };
}
