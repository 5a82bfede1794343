import { isDeepStrictEqual } from "node:util";
import { clockOfMinute } from "../../core/local-time.ts";
import { isMapping } from "../../core/plain-data.ts";
import type { InverterSetup } from "../../homeassistant/detection/inverters.ts";
import { layOver, OPTIONS_OUTLINE, parseOptions, tidyOptions } from "../../options/load.ts";
import { type Field, leavesOf } from "../../options/outline.ts";
import type { Options } from "../../options/schema.ts";
import { OwnerError } from "../../runtime/owner-error.ts";

type Mapping = Record<string, unknown>;

/** A form's texts, by names such as `tariff.vat_percent` and `inverters.garage.capacity_wh`. Empty is the default. */
export type FormTexts = Readonly<Record<string, string>>;

/** No inverter's id can be this. */
export const NEW_INVERTER = "inverters.+";

/** With secrets and the group `api` left out, the form can neither show nor erase one. */
const EDITABLE = leavesOf(OPTIONS_OUTLINE).filter(
  ({ path, field }) => path.length === 2 && path[0] !== "api" && field.outline.kind !== "secret",
);

export const GROUPS = [...new Set(EDITABLE.map(({ path }) => String(path[0])))].filter((name) => name !== "inverters");

export function fieldsOf(group: string): [key: string, field: Field][] {
  return EDITABLE.filter(({ path }) => path[0] === group).map(({ path, field }) => [String(path[1]), field]);
}

/** Parsing turns a clock time into minutes, and a band into its parts. */
function asTyped(value: unknown, { outline }: Field): unknown {
  if (outline.kind === "time" && typeof value === "number") return clockOfMinute(value);
  return Array.isArray(value) ? value.map((item) => (isMapping(item) ? item.text : item)) : value;
}

/** A parsed group as its owner would write it, without what is the default. */
export function typedGroup(group: string, parsed: unknown): Mapping {
  const values = isMapping(parsed) ? parsed : {};
  const own = fieldsOf(group).filter(([key, field]) => !isDeepStrictEqual(values[key], field.fallback));
  return Object.fromEntries(own.map(([key, field]) => [key, asTyped(values[key], field)]));
}

export function typedGroups(options: Options): Mapping {
  const groups = Object.entries(options).filter(([name]) => GROUPS.includes(name));
  return Object.fromEntries(groups.map(([name, parsed]) => [name, typedGroup(name, parsed)]));
}

function optionValueOf(text: string, { outline }: Field): unknown {
  if (outline.kind !== "list") return text.trim() || null;
  const items = text.split(outline.item.kind === "entity" ? /[\n,;]/ : "\n");
  return items.map((item) => item.trim()).filter(Boolean);
}

/** Once one inverter has an entry, only those with one are planned for. So each gets one that finds it again. */
function entryOf({ id, options, level }: InverterSetup, changed: Mapping = {}): Mapping {
  const entry: Mapping = { id, ...typedGroup("inverters", options), ...changed };
  return { ...entry, id: entry.id ?? id, soc_entity: entry.soc_entity ?? level.value };
}

function bySection(texts: FormTexts, sections: readonly string[]): Map<string, Mapping> {
  const changed = new Map<string, Mapping>();
  for (const [name, text] of Object.entries(texts)) {
    const section = name.slice(0, name.lastIndexOf("."));
    const fields = sections.includes(section) ? fieldsOf(section.replace(/\..*/, "")) : [];
    const [key, field] = fields.find(([own]) => name === `${section}.${own}`) ?? [];
    if (!key || !field) throw new OwnerError("A change names no option of the set-up page.", "Reload the page.");
    changed.set(section, { ...changed.get(section), [key]: optionValueOf(text, field) });
  }
  return changed;
}

/** Of all options, those that `changes` name. `null` is the default. */
function partOf(all: unknown, changes: Mapping): Mapping {
  const values = isMapping(all) ? all : {};
  const parts = Object.entries(changes).map(([key, inner]) => [
    key,
    isMapping(inner) ? partOf(values[key], inner) : (values[key] ?? null),
  ]);
  return Object.fromEntries(parts);
}

/** The options that a form changes, before and after. Throws an `OwnerError` where the add-on would not start with them. */
export function readForm(texts: FormTexts, options: Options, inverters: readonly InverterSetup[]) {
  const sectionOf = ({ id }: InverterSetup) => `inverters.${id}`;
  const changed = bySection(texts, [...GROUPS, ...inverters.map(sectionOf), NEW_INVERTER]);
  const changes: Mapping = Object.fromEntries([...changed].filter(([section]) => GROUPS.includes(section)));
  if ([...changed.keys()].some((section) => !GROUPS.includes(section))) {
    const added = changed.get(NEW_INVERTER);
    const known = inverters.map((inverter) => entryOf(inverter, changed.get(sectionOf(inverter))));
    changes.inverters = added ? [...known, added] : known;
  }
  const before = { ...typedGroups(options), inverters: options.inverters.map((own) => typedGroup("inverters", own)) };
  const after = tidyOptions(layOver(before, changes));
  parseOptions(after);
  return { before: partOf(before, changes), after: partOf(after, changes) };
}
