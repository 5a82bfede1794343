import { SETTINGS, type Setting } from "../../../core/settings.ts";
import { useRead } from "../../api/hooks.ts";
import type { Result } from "../../api/results.ts";
import { useDashboard } from "../../context.ts";
import { Card } from "../../parts/card.tsx";
import { useConfirmed } from "../../parts/confirmation.tsx";
import { DecimalInput, decimalOf } from "../../parts/decimal-input.tsx";
import { Form } from "../../parts/form.tsx";
import { Loaded } from "../../parts/reply.tsx";
import { optionText } from "../../texts/options.ts";

function SettingRow({ name, config }: { name: Setting; config: Result<"get_config"> }) {
  const { text, format, session } = useDashboard();
  const [change, restore] = [useConfirmed("set_setting"), useConfirmed("clear_setting")];
  const words = optionText(session.locale.language, "planner", name);
  const value = config.effective[name];
  const isMoney = name.endsWith("_per_kwh");
  return (
    <div class="setting">
      <Form onSubmit={({ typed }) => change.ask({ name, value: decimalOf(typed) })} onInput={change.forget}>
        {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is its child */}
        <label>
          <span>
            {words.name}
            {isMoney && ` (${config.currency})`}
          </span>
          <DecimalInput
            key={value}
            name="typed"
            unit={isMoney ? undefined : "%"}
            defaultValue={String(value)}
            required
          />
        </label>
        <button type="submit">{text.control.showCost}</button>
      </Form>
      <p class="quiet small">{words.description}</p>
      {config.overridden_settings.includes(name) && (
        <button type="button" class="plain" onClick={() => restore.ask({ name })}>
          {text.control.restore(format.number(config.configured[name]))}
        </button>
      )}
      {change.view}
      {restore.view}
    </div>
  );
}

export function Settings() {
  const { text } = useDashboard();
  const reply = useRead("get_config");
  return (
    <Card title={text.control.settings} intro={text.control.settingsIntro}>
      <Loaded reply={reply}>
        {(config) => SETTINGS.map((name) => <SettingRow key={name} name={name} config={config} />)}
      </Loaded>
    </Card>
  );
}
