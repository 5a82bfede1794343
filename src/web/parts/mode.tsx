import { type Mode, takesPower } from "../../core/modes.ts";
import { useDashboard } from "../context.ts";
import { Icon } from "./icon.tsx";

export function ModeLabel({ mode, powerW }: { mode: Mode; powerW?: number }) {
  const { text, format } = useDashboard();
  return (
    <span class={`mode ${mode}`} title={text.modeMeanings[mode]}>
      <span class="disc">
        <Icon name={mode} />
      </span>
      <span>
        {text.modes[mode]}
        {powerW !== undefined && takesPower(mode) && <span class="quiet"> {format.power(powerW)}</span>}
      </span>
    </span>
  );
}
