import { useEffect, useState } from "preact/hooks";
import { isTroubled } from "../../../core/health.ts";
import type { Result } from "../../api/results.ts";
import { useDashboard } from "../../context.ts";
import { type HealthRow, toneOf } from "../../health-rows.ts";
import { Badge, FaultNotice } from "../../parts/notice.tsx";
import { optionText } from "../../texts/options.ts";
import { type Option, OptionField } from "./option-field.tsx";

/** Without these a battery cannot be planned. */
const ESSENTIAL = ["soc_entity", "capacity_wh", "max_charge_w", "max_discharge_w"];
/** Shown at once, though nothing is detected for them. */
const COMMON = ["id", ...ESSENTIAL, "fixed_price_per_kwh", "fees_per_kwh", "vat_percent", "export_price_per_kwh"];
const MOST_WITHOUT_FOLD = 8;

interface Props {
  section: Result<"get_setup">["sections"][number];
  /** Its inputs that have a fault or a warning. */
  faulty: readonly HealthRow[];
  noBattery: boolean;
  changes: Readonly<Record<string, string>>;
  /** `null` takes a change back. */
  onChange(name: string, typed: string | null): void;
}

function isOpenQuestion({ key, text, finding }: Option): boolean {
  return text === "" && finding?.value === null && (ESSENTIAL.includes(key) || finding.candidates.length > 0);
}

/** Any fault of the import price counts: with none there is no plan, and without its fees a wrong one. */
function needsAttention(row: HealthRow): boolean {
  return isTroubled(row) || row.id === "import_price";
}

export function Section({ section, faulty, noBattery, changes, onChange }: Props) {
  const { id, group, inverter_name, fields } = section;
  const { text, session } = useDashboard();
  const { language } = session.locale;
  const words = optionText(language, group);
  const isBlank = group === "inverters" && inverter_name === null;
  const asks = fields.some(isOpenQuestion) || (isBlank && noBattery);
  const troubled = faulty.some(needsAttention);
  const [open, setOpen] = useState(asks);
  useEffect(() => {
    if (troubled) setOpen(true);
  }, [troubled]);

  const cureWords = faulty.filter(needsAttention).flatMap(({ fault }) => fault?.cure.match(/\w+/g) ?? []);
  const isCommon = (option: Option) =>
    fields.length <= MOST_WITHOUT_FOLD ||
    cureWords.includes(option.key) ||
    option.finding !== null ||
    option.text !== "" ||
    COMMON.includes(option.key);
  const found = fields.filter((option) => option.finding?.value && option.text === "");
  const inForce = fields.flatMap((option) => {
    const value = option.text.replaceAll("\n", ", ") || option.finding?.value;
    const shown = option.kind === "switch" ? text.setup[value === "true" ? "on" : "off"] : value;
    return value && option.key !== "id" ? `${optionText(language, group, option.key).name}: ${shown}` : [];
  });
  const field = (option: Option) => {
    const name = `${id}.${option.key}`;
    const change = (typed: string) => onChange(name, typed === option.text ? null : typed);
    return (
      <OptionField
        key={name}
        group={group}
        option={option}
        asked={isOpenQuestion(option)}
        typed={changes[name] ?? option.text}
        onChange={change}
      />
    );
  };

  return (
    <details class="section" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span class="row">
          <strong>
            {isBlank
              ? text.setup.addBattery
              : inverter_name === null
                ? words.name
                : `${text.inverter} · ${inverter_name}`}
          </strong>
          {asks && <Badge tone="warning">{text.setup.needsYou}</Badge>}
          {troubled && !asks && <Badge tone="warning">{text.setup.needsAttention}</Badge>}
          {found.length > 0 && <Badge tone="ok">{text.setup.detected}</Badge>}
          {Object.keys(changes).some((name) => name.startsWith(`${id}.`)) && (
            <Badge tone="info">{text.setup.changed}</Badge>
          )}
        </span>
        <span class="quiet small gist">{inForce.join(" · ") || (group !== "inverters" && words.description)}</span>
      </summary>
      {/* An open question says itself what is not set up. */}
      {faulty
        .filter(({ state }) => !asks || state !== "not_configured")
        .map((row) => (
          <FaultNotice key={row.id} fault={row.fault} tone={toneOf(row)} />
        ))}
      <div class="options">{fields.filter(isCommon).map(field)}</div>
      {!fields.every(isCommon) && (
        <details>
          <summary>{text.setup.more}</summary>
          <div class="options">{fields.filter((option) => !isCommon(option)).map(field)}</div>
        </details>
      )}
    </details>
  );
}
