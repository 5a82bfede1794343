import { type Document, type ErrorCode, isCollection, parseDocument, visit } from "yaml";
import { messageOf, OwnerError } from "../runtime/owner-error.ts";
import { readOrdinaryFile } from "../runtime/read-file.ts";
import { tooDeepAt } from "../runtime/yaml-nesting.ts";

const MOST_BYTES = 64 * 1024;
const MOST_LEVELS = 8;
const MOST_ALIASES = 50;

/** The parser's own messages quote the file, which may hold a secret. */
const CURES: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: "Indent with spaces, not tabs.",
  DUPLICATE_KEY: "A key is set twice: remove one.",
  MULTIPLE_DOCS: 'Remove the "---" between the options.',
  BAD_DQ_ESCAPE: "Write a backslash twice, or use single quotes.",
  TAG_RESOLVE_FAILED:
    'Tags such as !secret are not read here: write the value itself, in quotes if it starts with "!".',
};

function usualCure(text: string): string {
  if (/^\s*```/m.test(text)) return "Remove the lines of backticks around the options.";
  if (/^\s*\/[/*]/m.test(text)) return 'Start a comment with "#", not with a slash.';
  return "Check the indentation, colons, commas and quotes there and on the line before.";
}

function readText(path: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readOrdinaryFile(path, MOST_BYTES));
  } catch (error) {
    throw new OwnerError(
      `The options file ${path} cannot be read: ${messageOf(error)}.`,
      "Give the path of a JSON or YAML file, saved as UTF-8.",
    );
  }
}

interface Slip {
  offset: number;
  cure: string;
}

function unreadable(path: string, text: string, { offset, cure }: Slip): OwnerError {
  const lines = text.slice(0, offset).split("\n");
  const place = `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
  return new OwnerError(`The options file ${path} cannot be read at ${place}.`, cure);
}

/** Returns the first place that breaks a limit. On the way, figures get back the spelling that YAML took from them. */
function inspect(document: Document): Slip | null {
  let found: Slip | null = null;
  let aliases = 0;
  const stop = (offset: number | undefined, cure: string) => {
    found = { offset: offset ?? 0, cure };
    return visit.BREAK;
  };
  const quoteIt = 'Put a value that starts with "*" or "&" in quotes.';
  visit(document, {
    Pair: (_, { key }) => (isCollection(key) ? stop(key.range?.[0], "Put a value with braces in quotes.") : undefined),
    Alias(_, node, parents) {
      const target = node.resolve(document);
      if (!target) return stop(node.range?.[0], quoteIt);
      if (parents.includes(target)) return stop(node.range?.[0], "An alias cannot stand inside its own anchor.");
      return ++aliases > MOST_ALIASES ? stop(node.range?.[0], `Use at most ${MOST_ALIASES} aliases.`) : undefined;
    },
    Scalar(_, node) {
      if (node.anchor && node.value === null) return stop(node.range?.[0], quoteIt);
      // 10.000 may mean ten thousand, and 0123 may be a token.
      if (typeof node.value === "number" && String(node.value) !== node.source) node.value = node.source;
      return undefined;
    },
  });
  return found;
}

/** JSON or YAML. What it holds is checked by `parseOptions`. */
export function readOptionsFile(path: string): unknown {
  // Text copied from a web page is indented with no-break spaces.
  const text = readText(path).replaceAll("\u00a0", " ").replace(/\r\n?/g, "\n");
  const deepAt = tooDeepAt(text, MOST_LEVELS);
  if (deepAt !== null)
    throw unreadable(path, text, { offset: deepAt, cure: `Nest at most ${MOST_LEVELS} levels deep.` });
  const document = parseDocument(text, { merge: true, prettyErrors: false, logLevel: "error" });
  const [error] = [...document.errors, ...document.warnings];
  const slip = error ? { offset: error.pos[0], cure: CURES[error.code] ?? usualCure(text) } : inspect(document);
  if (slip) throw unreadable(path, text, slip);
  try {
    return document.toJS({ maxAliasCount: 2 * MOST_ALIASES }) ?? {};
  } catch {
    throw new OwnerError(`The aliases in the options file ${path} cannot be expanded.`, "Write their values out.");
  }
}
