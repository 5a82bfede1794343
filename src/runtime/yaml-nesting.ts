import { Lexer, Parser } from "yaml";

/**
 * Where the text first nests deeper than `mostLevels`, or `null`. Ask before parsing: composing a document recurses,
 * and running out of stack there can end the whole process.
 */
export function tooDeepAt(text: string, mostLevels: number): number | null {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.filter((token) => "items" in token).length > mostLevels) return parser.offset - lexeme.length;
  }
  return null;
}
