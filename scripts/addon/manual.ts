import { z } from "zod";
import { type Field, leavesOf, type Outline } from "../../src/options/outline.ts";

const entry = z.strictObject({
  name: z.string().min(1),
  description: z.string().min(1),
  get fields() {
    return z.record(z.string(), entry).optional();
  },
});

export const translationsSchema = z.strictObject({
  configuration: z.record(z.string(), entry),
  network: z.record(z.string(), z.string()),
});

type Entries = z.output<typeof translationsSchema>["configuration"];

function describe(entries: Entries | undefined, path: readonly string[], depth = 0): string {
  const found = entries?.[path[depth] ?? ""];
  if (!found)
    throw new Error(`The option ${path.join(".")} has no entry in translations/en.yaml. Add one, in each language.`);
  return depth === path.length - 1 ? found.description : describe(found.fields, path, depth + 1);
}

function takes(outline: Outline): string {
  switch (outline.kind) {
    case "list":
      return `list: ${takes(outline.item)}`;
    case "number":
      return `${outline.lowest} to ${outline.highest}`;
    case "choice":
      return outline.choices.map((choice) => `\`${choice}\``).join(", ");
    case "time":
      return "time of day";
    default:
      return outline.kind;
  }
}

function defaultCell({ required, fallback }: Field): string {
  if (required) return "required";
  return fallback === undefined || String(fallback) === "" ? "" : `\`${fallback}\``;
}

function tableOf(header: string[], rows: string[][]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function section(key: string, field: Field, entries: Entries): string {
  const inner = leavesOf(field.outline, [key]);
  const rows = (inner.length > 0 ? inner : [{ path: [key], field }]).map(({ path, field: leaf }) => {
    const name = path.slice(inner.length > 0 ? 1 : 0).join(".");
    return [`\`${name}\``, takes(leaf.outline), defaultCell(leaf), describe(entries, path)];
  });
  const table = tableOf(["Key", "Takes", "Default", "Meaning"], rows);
  return [`## \`${key}\``, ...(inner.length > 0 ? [describe(entries, [key])] : []), table].join("\n\n");
}

const MARK = "<!-- From here on, `npm run generate:options` writes this page. -->";

/** docs/options.md with its tables written anew. */
export function withTables(page: string, outline: Outline, entries: Entries): string {
  const fields = outline.kind === "group" ? [...outline.fields] : [];
  const sections = fields.map(([key, field]) => section(key, field, entries));
  return `${[page.split(MARK)[0] + MARK, ...sections].join("\n\n")}\n`;
}
