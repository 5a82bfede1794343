import { isMapping } from "../core/plain-data.ts";
import { OwnerError } from "../runtime/owner-error.ts";
import { invalidOptions, unknownOption } from "./complaints.ts";
import { nameOf, type Outline, outlineOf, type Path } from "./outline.ts";
import { readQuantity } from "./quantity.ts";
import { type Options, optionsSchema } from "./schema.ts";
import { readChoice, readList, readSwitch, readText, tidy } from "./typed.ts";

export { readOptionsFile } from "./file.ts";

export const OPTIONS_OUTLINE = outlineOf(optionsSchema);

/** "Slot Minutes", "slot-minutes" and "slotMinutes" are all `slot_minutes`. */
function knownKey(typed: string, known: Iterable<string>): string | undefined {
  const bare = (key: string) => key.toLowerCase().replace(/[\s_-]/g, "");
  return [...known].find((key) => bare(key) === bare(typed));
}

/** The manual names options as `mcp.enabled`, so that is how some people write them. */
function undotted([key, value]: [string, unknown]): [string, unknown] {
  const dot = key.indexOf(".");
  return dot > 0 ? [key.slice(0, dot), { [key.slice(dot + 1)]: value }] : [key, value];
}

function joined(earlier: unknown, later: unknown, path: Path): unknown {
  if (earlier === undefined) return later;
  if (!isMapping(earlier) || !isMapping(later)) {
    throw new OwnerError(`The option ${nameOf(path)} is set twice.`, "Remove one of the two.");
  }
  const both = Object.entries(later).map(([key, value]) => [key, joined(earlier[key], value, [...path, key])]);
  return { ...earlier, ...Object.fromEntries(both) };
}

function tidyGroup(typed: Record<string, unknown>, group: Outline & { kind: "group" }, path: Path): unknown {
  const tidied: Record<string, unknown> = {};
  for (const [typedKey, typedValue] of Object.entries(typed).map(undotted)) {
    const key = knownKey(typedKey, group.fields.keys());
    const field = key === undefined ? undefined : group.fields.get(key);
    if (key === undefined || !field) throw unknownOption(OPTIONS_OUTLINE, path, typedKey);
    if (tidy(typedValue) === undefined) continue;
    tidied[key] = joined(tidied[key], tidyValue(typedValue, field.outline, [...path, key]), [...path, key]);
  }
  return tidied;
}

function tidyValue(typed: unknown, outline: Outline, path: Path): unknown {
  switch (outline.kind) {
    case "group":
      return isMapping(typed) ? tidyGroup(typed, outline, path) : typed;
    case "list":
      return readList(isMapping(typed) && Object.keys(typed).length === 0 ? [] : typed).map((item, index) =>
        tidyValue(item, outline.item, [...path, index]),
      );
    case "number":
      return readQuantity(typed, path, outline.highest);
    case "choice":
      return typeof outline.choices[0] === "number"
        ? readQuantity(typed, path, Math.max(...outline.choices.map(Number)))
        : readChoice(typed, outline.choices.map(String));
    case "switch":
      return readSwitch(typed);
    default:
      return readText(typed);
  }
}

/** The same options in their proper spelling, with no defaults added: fit to be stored, or laid over others. */
export function tidyOptions(raw: unknown): unknown {
  return tidyValue(raw ?? {}, OPTIONS_OUTLINE, []);
}

/** A group is merged key by key; a list or a value is replaced; `null` takes an option back to its default. */
export function layOver(base: unknown, changes: unknown): unknown {
  if (!isMapping(base) || !isMapping(changes)) return changes;
  const changed = Object.entries(changes).map(([key, value]) => [key, layOver(base[key], value)]);
  return { ...base, ...Object.fromEntries(changed) };
}

/** Throws an `OwnerError` that names the option, and never quotes a secret. */
export function parseOptions(raw: unknown): Options {
  const tidied = tidyOptions(raw);
  const parsed = optionsSchema.safeParse(tidied);
  if (!parsed.success) throw invalidOptions(OPTIONS_OUTLINE, tidied, parsed.error.issues);
  return parsed.data;
}
