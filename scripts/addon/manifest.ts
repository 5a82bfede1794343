import { stringify } from "yaml";
import type { Field, Outline } from "../../src/options/outline.ts";

const bound = (figure: number) => (Math.abs(figure) < Number.MAX_SAFE_INTEGER ? String(figure) : "");

/** In the Supervisor's own notation. */
function typeOf(outline: Outline, required: boolean): unknown {
  const mark = required ? "" : "?";
  switch (outline.kind) {
    case "group":
      return Object.fromEntries(
        [...outline.fields].map(([key, field]) => [key, typeOf(field.outline, field.required)]),
      );
    case "list":
      return [typeOf(outline.item, false)];
    case "number":
      return `${outline.whole ? "int" : "float"}(${bound(outline.lowest)},${bound(outline.highest)})${mark}`;
    case "choice":
      return `list(${outline.choices.join("|")})${mark}`;
    case "switch":
      return `bool${mark}`;
    case "secret":
      return `password${mark}`;
    default:
      return `str${mark}`;
  }
}

function defaultOf({ outline, fallback }: Pick<Field, "outline" | "fallback">): unknown {
  if (outline.kind === "group") {
    return Object.fromEntries([...outline.fields].map(([key, field]) => [key, defaultOf(field)]));
  }
  // The panel's drop-down matches its choices as text.
  return outline.kind === "choice" && fallback !== undefined ? String(fallback) : fallback;
}

/** config.yaml with its `options` and `schema`, which stand last, written anew. */
export function withOptions(manifest: string, outline: Outline): string {
  const generated = { options: defaultOf({ outline, fallback: undefined }), schema: typeOf(outline, true) };
  const yaml = stringify(generated, { version: "1.1", lineWidth: 0, aliasDuplicateObjects: false });
  return manifest.slice(0, manifest.search(/^options:/m)) + yaml;
}
