import { useId } from "preact/hooks";
import type { Result } from "../../api/results.ts";
import { useDashboard } from "../../context.ts";
import { optionText } from "../../texts/options.ts";

export type Option = Result<"get_setup">["sections"][number]["fields"][number];

type Entity = Result<"list_entities">["entities"][number];

function listId(kinds: Option["entity_kinds"]): string {
  return `entities-${kinds.join("-")}`;
}

/** The browser's own picker: it searches ids and names, and works by touch and keyboard. */
export function EntityLists({ entities, options }: { entities: readonly Entity[]; options: readonly Option[] }) {
  const lists = new Map(options.map(({ entity_kinds }) => [listId(entity_kinds), entity_kinds]));
  return (
    <>
      {[...lists].map(([id, kinds]) => (
        <datalist key={id} id={id}>
          {entities
            .filter(({ kind }) => kinds.includes(kind))
            .map((entity) => (
              <option key={entity.id} value={entity.id} label={`${entity.name} (${entity.reading})`} />
            ))}
        </datalist>
      ))}
    </>
  );
}

interface Props {
  group: string;
  option: Option;
  /** Detection leaves it to the owner. */
  asked: boolean;
  typed: string;
  onChange(typed: string): void;
}

function Control({
  id,
  label,
  option,
  typed,
  onChange,
}: Omit<Props, "group" | "asked"> & { id: string; label: string }) {
  const { text } = useDashboard();
  const unset = option.finding?.value ?? option.default;
  const shared = { "aria-describedby": `${id}-help` };
  if (option.kind === "switch") {
    const toggle = (on: boolean) => onChange(String(on) === option.default ? "" : String(on));
    const checked = (typed || option.default) === "true";
    return (
      <input
        {...shared}
        id={id}
        type="checkbox"
        checked={checked}
        onChange={(event) => toggle(event.currentTarget.checked)}
      />
    );
  }
  if (option.kind === "choice") {
    return (
      <select {...shared} id={id} value={typed} onChange={(event) => onChange(event.currentTarget.value)}>
        <option value="">{unset ? `${text.setup.automatic} (${unset})` : text.setup.automatic}</option>
        {option.choices.map((choice) => (
          <option key={choice} value={choice}>
            {choice}
          </option>
        ))}
      </select>
    );
  }
  // A list has a field for each item, and an empty one for the next.
  const items = option.list ? [...(typed === "" ? [] : typed.split("\n")), ""] : [typed];
  return (
    <>
      {items.map((item, index) => (
        <input
          {...shared}
          key={index}
          {...(index === 0
            ? { id, placeholder: unset }
            : { "aria-label": `${label} ${index + 1}`, placeholder: text.setup.another })}
          type="text"
          list={option.kind === "entity" ? listId(option.entity_kinds) : undefined}
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          value={item}
          onInput={(event) => onChange(items.with(index, event.currentTarget.value).join("\n").replace(/\n+$/, ""))}
        />
      ))}
    </>
  );
}

export function OptionField({ group, option, asked, typed, onChange }: Props) {
  const { text, session } = useDashboard();
  const id = useId();
  const { name, description } = optionText(session.locale.language, group, option.key);
  const { finding } = option;
  const chosen = typed.split("\n").filter(Boolean);
  const candidates = finding?.value ? [] : (finding?.candidates ?? []).filter((each) => !chosen.includes(each));
  return (
    <div class={`option ${option.kind}`}>
      <label for={id}>{name}</label>
      <Control id={id} label={name} option={option} typed={typed} onChange={onChange} />
      {finding?.value && typed === "" && (
        <p class="found small">
          {text.setup.detected}
          {finding.source && <span lang="en">: {finding.source}</span>}
        </p>
      )}
      {asked && typed === "" && <p class="wanted small">{text.setup.notFound}</p>}
      {candidates.length > 0 && (option.list || typed === "") && (
        <div class="chips">
          {candidates.map((each) => (
            <button key={each} type="button" onClick={() => onChange([...chosen, each].join("\n"))}>
              {each}
            </button>
          ))}
        </div>
      )}
      <p class="quiet small" id={`${id}-help`}>
        {description} <code>{option.key}</code>
      </p>
    </div>
  );
}
