import { distance } from "fastest-levenshtein";
import type * as z from "zod";
import { isMapping } from "../core/plain-data.ts";
import { OwnerError } from "../runtime/owner-error.ts";
import { leavesOf, nameOf, type Outline, outlineAt, type Path } from "./outline.ts";

function nearest(typed: string, known: readonly string[]): string | undefined {
  const withoutUnit = (key: string) => key.replace(/_(k?wh?|percent|per_kwh|minutes|entity|entities)$/, "");
  const away = (key: string) => Math.min(distance(typed, key), distance(withoutUnit(typed), withoutUnit(key)) + 0.5);
  const [best] = known.toSorted((one, other) => away(one) - away(other));
  return best !== undefined && away(best) <= Math.max(2, typed.length / 4) ? best : undefined;
}

/** Beside a secret, a slip of a colon or a line break can put its text into a neighbour's key or value. */
function holdsSecret(outline: Outline | undefined): boolean {
  return outline?.kind === "group" && [...outline.fields.values()].some((field) => field.outline.kind === "secret");
}

export function unknownOption(root: Outline, parentPath: Path, key: string): OwnerError {
  const parent = outlineAt(root, parentPath);
  const siblings = parent?.kind === "group" ? [...parent.fields.keys()] : [];
  const word = key.replace(/(token).+/s, "$1…").replace(/[^\w.…].*/s, "…");
  const homes = leavesOf(root).flatMap(({ path }) => (path.at(-1) === word ? [path.join(".")] : []));
  const near = nearest(word.slice(0, 60), siblings);
  const shown = word.length <= 32 && (near || homes.length > 0 || !holdsSecret(parent));
  const place = parentPath.length > 0 ? ` in ${nameOf(parentPath)}` : "";
  const cause = shown ? `There is no option "${word}"${place}.` : `There is an unknown option${place}.`;
  if (homes.length > 0) return new OwnerError(cause, `Check its indentation: it belongs at ${homes.join(" or ")}.`);
  return new OwnerError(cause, near ? `Did you mean "${near}"?` : `Remove it, or use one of: ${siblings.join(", ")}.`);
}

function valueAt(value: unknown, [step, ...rest]: Path): unknown {
  if (step === undefined) return value;
  if (Array.isArray(value)) return valueAt(value[Number(step)], rest);
  return isMapping(value) ? valueAt(value[String(step)], rest) : undefined;
}

function quotable(root: Outline, path: Path, value: unknown): string | null {
  const kind = outlineAt(root, path)?.kind;
  const nearSecret = path.some((_, depth) => holdsSecret(outlineAt(root, path.slice(0, depth))));
  if (nearSecret || kind === "group" || value === undefined || typeof value === "object") return null;
  const text = typeof value === "string" ? JSON.stringify(value.trim()) : String(value);
  return text.length <= 60 && !/token|bce_/i.test(text) ? text : null;
}

function wanted(outline: Outline | undefined): string {
  switch (outline?.kind) {
    case "group":
      return `a group of options (${[...outline.fields.keys()].join(", ")})`;
    case "list":
      return "a list";
    case "number":
      return `a ${outline.whole ? "whole " : ""}number from ${outline.lowest} to ${outline.highest}`;
    case "choice":
      return `one of ${outline.choices.join(", ")}`;
    case "switch":
      return "true or false";
    case "entity":
      return "one entity id, such as sensor.battery_level";
    case "time":
      return 'a time of day in quotes, such as "14:00"';
    default:
      return "text in quotes";
  }
}

/** Goes on from the option's name. */
function demand(issue: z.core.$ZodIssue, outline: Outline | undefined): string {
  if (issue.code === "custom" || issue.code === "invalid_format") return issue.message.replace(/\.$/, "");
  if (issue.code === "too_big" && issue.origin !== "number") {
    return `must have at most ${issue.maximum} ${issue.origin === "array" ? "items" : "characters"}`;
  }
  return `must be ${wanted(outline)}`;
}

/** The first fault in full, and the names of the other options that have one. */
export function invalidOptions(root: Outline, options: unknown, issues: readonly z.core.$ZodIssue[]): OwnerError {
  const [issue] = issues;
  if (!issue || (issue.path.length === 0 && issue.code !== "custom")) {
    return new OwnerError("The options are not a set of keys and values.", 'Write one "key: value" on each line.');
  }
  const outline = outlineAt(root, issue.path);
  const value = valueAt(options, issue.path);
  const quoted = quotable(root, issue.path, value);
  const name = nameOf(issue.path);
  const problem = demand(issue, outline);
  const cause = /^[a-z]/.test(problem) ? `The option ${name} ${problem}` : `Check the option ${name}: ${problem}`;
  const meant =
    outline?.kind === "choice" &&
    quoted &&
    typeof value === "string" &&
    nearest(value.toLowerCase(), outline.choices.map(String));
  const cure = meant ? `Did you mean "${meant}"?` : `${value === undefined ? "Set" : "Correct"} it in the options.`;
  const others = [...new Set(issues.map(({ path }) => nameOf(path)))].slice(1, 6);
  return new OwnerError(
    `${cause}${quoted ? `; it is ${quoted}` : ""}.`,
    others.length > 0 ? `${cure} Also check ${others.join("; ")}.` : cure,
  );
}
