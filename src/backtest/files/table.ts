import { CsvError, parse } from "csv-parse/sync";
import { OwnerError } from "../../runtime/owner-error.ts";
import { rowError } from "./text.ts";

export const COLUMNS = ["start", "load_wh", "pv_wh", "pv_forecast_wh", "import_price", "export_price"] as const;

export type Column = (typeof COLUMNS)[number];

export interface Row {
  row: number;
  cells: Record<Column, string>;
}

export interface Table {
  delimiter: string;
  rows: Row[];
}

const DELIMITERS = [",", ";", "\t", "|"];
const MOST_TITLE_ROWS = 50;
const MOST_ROWS = 400_000;
const MOST_ROW_LENGTH = 10_000;
const LINE_BREAKS = ["\r\n", "\n", "\r"];
const TOTALS_LABEL = /^(grand total|totals?|sum|summe|gesamt)\b/i;

function bare(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]/g, "");
}

function positionsIn(names: readonly string[]): number[] {
  return COLUMNS.map((column) => names.map(bare).indexOf(bare(column)));
}

/** The line and the delimiter that show the most of our columns. */
function findHeader(text: string): { line: number; delimiter: string; names: string[] } {
  const candidates = text.split(/\r\n|\n|\r/, MOST_TITLE_ROWS + 1).flatMap((content, index) =>
    DELIMITERS.map((delimiter) => {
      const names = content.slice(0, MOST_ROW_LENGTH).split(delimiter);
      return { line: index + 1, delimiter, names, found: positionsIn(names).filter((at) => at >= 0).length };
    }),
  );
  const best = candidates.reduce((most, candidate) => (candidate.found > most.found ? candidate : most));
  const cure = `The header must name ${COLUMNS.join(", ")}.`;
  if (best.found === 0) {
    throw new OwnerError(
      `No header is in the first ${MOST_TITLE_ROWS} rows.`,
      `${cure} Save the file as CSV, in UTF-8.`,
    );
  }
  for (const column of COLUMNS) {
    const count = best.names.filter((name) => bare(name) === bare(column)).length;
    if (count !== 1) throw rowError(best.line, `the column ${column} is ${count ? "there twice" : "missing"}`, cure);
  }
  return best;
}

function eachRecord(text: string, delimiter: string, afterLine: number, use: (cells: string[], row: number) => void) {
  const body = text.replace(new RegExp(`^(?:[^\\r\\n]*(?:\\r\\n|\\n|\\r|$)){${afterLine}}`), "");
  let lastRow = afterLine;
  try {
    parse(body, {
      delimiter,
      record_delimiter: LINE_BREAKS,
      relax_column_count: true,
      relax_quotes: true,
      max_record_size: MOST_ROW_LENGTH,
      on_record(cells: string[], { lines }) {
        lastRow = afterLine + lines;
        use(cells, lastRow);
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause = `a quote is never closed, or the row is longer than ${MOST_ROW_LENGTH} characters`;
    throw rowError(lastRow + 1, cause, "Mend that row.");
  }
}

/** Passes over title rows, a row of our own units, empty rows, comments, a repeated header and a row of totals. */
export function readTable(text: string): Table {
  const { line, delimiter, names } = findHeader(text);
  const positions = positionsIn(names);
  const rows: Row[] = [];
  eachRecord(text, delimiter, line, (record, row) => {
    if (row > MOST_ROWS) throw rowError(row, `the file has more than ${MOST_ROWS} rows`, "Split it by years.");
    const cells = record.map((cell) => cell.trim().replace(/^"(.*)"$/, "$1"));
    const [start = "", load_wh = "", pv_wh = "", pv_forecast_wh = "", import_price = "", export_price = ""] =
      positions.map((position) => cells[position]);
    const first = cells.find(Boolean) ?? "#";
    if (first.startsWith("#") || TOTALS_LABEL.test(start || first) || bare(start) === "start") return;
    if (rows.length === 0 && bare(load_wh) === "wh" && !/mwh|ct|cent/i.test(import_price)) return;
    if (cells.slice(names.length).some(Boolean)) {
      const cause = `it has ${cells.length} cells, and the header ${names.length}`;
      throw rowError(row, cause, "With decimal commas, put the numbers in quotes or separate cells by semicolons.");
    }
    rows.push({ row, cells: { start, load_wh, pv_wh, pv_forecast_wh, import_price, export_price } });
  });
  return { delimiter, rows };
}
