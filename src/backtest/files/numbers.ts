import { quoted } from "../../runtime/owner-error.ts";
import type { Column, Row, Table } from "./table.ts";
import { rowError } from "./text.ts";

type Mark = "." | ",";

const LARGEST = 1e9;
const MARKS: readonly Mark[] = [".", ","];
const SPELLING: Record<Mark, RegExp> = {
  ".": /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i,
  ",": /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d*)?|,\d+)(?:e[+-]?\d+)?$/i,
};

/** Without a currency sign, and with one kind of minus, space and apostrophe. */
function plain(cell: string): string {
  return cell
    .normalize("NFKC")
    .replace(/ ?[€$£¥] ?/, "")
    .replace(/[−–]/, "-")
    .replaceAll("’", "'")
    .replace(/^'/, "")
    .replace(/^\((.*)\)$/, "-$1")
    .replace(/^(.*)-$/, "-$1");
}

function readWith(mark: Mark, text: string): number | null {
  if (!SPELLING[mark].test(text)) return null;
  return Number(text.replace(mark === "." ? /[, ']/g : /[. ']/g, "").replace(",", "."));
}

/** The decimal marks that some cell cannot be read without. */
function provenMarks(rows: readonly Row[], column: Column): Mark[] {
  const texts = rows.map(({ cells }) => plain(cells[column]));
  return MARKS.filter((mark) =>
    texts.some((text) => MARKS.every((other) => SPELLING[other].test(text) === (other === mark))),
  );
}

/**
 * Returns a reader of number cells, which gives `null` for an empty one. "1.234" is read as the rest of its column
 * shows, or else as the rest of the file does; where neither tells, it is refused.
 */
export function numberReader({ rows, delimiter }: Table, columns: readonly Column[]) {
  const ofColumn = new Map(columns.map((column) => [column, provenMarks(rows, column)]));
  const ofFile = [...new Set([...ofColumn.values()].flat())];
  const usual: Mark[] = delimiter === "," ? ["."] : [];

  return ({ row, cells }: Row, column: Column): number | null => {
    if (cells[column] === "") return null;
    const text = plain(cells[column]);
    const refusal = (cause: string, cure: string) =>
      rowError(row, `${column} is ${quoted(cells[column])}, ${cause}`, cure);
    const readings = [...new Set(MARKS.flatMap((mark) => readWith(mark, text) ?? []))];
    const [mark, rival] = [ofColumn.get(column) ?? [], ofFile, usual].find((marks) => marks.length > 0) ?? [];
    if (readings.length > 1 && (!mark || rival)) {
      throw refusal(`which may be ${readings.join(" or ")}`, "Use one decimal mark, and no mark for thousands.");
    }
    const value = readings.length > 1 && mark ? readWith(mark, text) : (readings[0] ?? null);
    if (value === null) throw refusal("which is not a number", "Write a number, without a unit.");
    if (Math.abs(value) > LARGEST) throw refusal("which is too large", "Give energy in Wh, and prices per kWh.");
    return value;
  };
}
