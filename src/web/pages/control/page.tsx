import { SECOND_MS } from "../../../core/time.ts";
import { dataOf, useRead } from "../../api/hooks.ts";
import { every } from "../../api/polling.ts";
import { useDashboard } from "../../context.ts";
import { Notice } from "../../parts/notice.tsx";
import { Loaded } from "../../parts/reply.tsx";
import { Goal } from "./goal.tsx";
import { Override } from "./override.tsx";
import { Pause } from "./pause.tsx";
import { Settings } from "./settings.tsx";
import { Trial } from "./trial.tsx";

function Controls() {
  const { text, may } = useDashboard();
  const reply = useRead("get_status", every(15 * SECOND_MS));
  const inverters = dataOf(useRead("list_inverter_details", every(15 * SECOND_MS)))?.inverters ?? [];
  return (
    <Loaded reply={reply}>
      {(status) => (
        <>
          {!status.control_enabled && (
            <Notice
              tone="info"
              title={`${text.now.standing.advice}.`}
              action={may("get_setup") && <a href="#/setup">{text.pages.setup}</a>}
            >
              {text.now.adviceMeaning}
            </Notice>
          )}
          <div class="columns">
            {may("set_pause") && <Pause status={status} />}
            {may("set_charge_goal") && <Goal status={status} />}
            {inverters.length > 0 && <Override status={status} inverters={inverters} />}
            {may("set_setting") && <Settings />}
          </div>
          {may("set_trial") && inverters.length > 0 && <Trial inverters={inverters} enabled={status.control_enabled} />}
        </>
      )}
    </Loaded>
  );
}

export function ControlPage() {
  const { text, may, session } = useDashboard();
  if (may("set_override")) return <Controls />;
  return <Notice tone="info">{session.role === "viewer" ? text.forAdministrators : text.writesOff}</Notice>;
}
