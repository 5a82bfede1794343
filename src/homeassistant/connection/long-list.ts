/**
 * The registry of a house with 10,000 entities is one reply of 7 MB. Parsed at once, it stalls the event loop and takes
 * four times its size in memory. So such a reply is cut between its rows, and each piece parsed when it is needed.
 */

const PIECE_BYTES = 128 * 1024;
const PIECE_ROWS = 250;
const RESULT_OPENING = /^\{"id": ?(\d+), ?"type": ?"result", ?"success": ?true, ?"result": ?\[/;
const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** The first comma between two rows from `earliest` on, or else the end. No byte of a UTF-8 sequence is one of these. */
function nextCut(rows: Buffer, start: number, earliest: number): number {
  let depth = 0;
  let inText = false;
  for (let at = start; at < rows.length; at += 1) {
    const byte = rows[at];
    if (byte === BACKSLASH) at += 1;
    else if (byte === QUOTE) inText = !inText;
    else if (inText) continue;
    else if (byte === OPEN_LIST || byte === OPEN_OBJECT) depth += 1;
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth -= 1;
    else if (byte === COMMA && depth === 0 && at >= earliest) return at;
  }
  return rows.length;
}

function* piecesOf(rows: Buffer): Generator<unknown[]> {
  for (let start = 0; start < rows.length; ) {
    const cut = nextCut(rows, start, start + PIECE_BYTES);
    yield JSON.parse(`[${rows.toString("utf8", start, cut)}]`);
    start = cut + 1;
  }
}

/** `null` for any frame but a long result that is a list. */
export function longListIn(frame: Buffer): { id: number; pieces: Iterable<unknown[]> } | null {
  const opening = frame.length > PIECE_BYTES ? RESULT_OPENING.exec(frame.toString("utf8", 0, 100)) : null;
  if (!opening || frame.toString("utf8", frame.length - 2) !== "]}") return null;
  return { id: Number(opening[1]), pieces: piecesOf(frame.subarray(opening[0].length, -2)) };
}

/** For a list that was parsed whole, because it was short or shared its frame with other messages. */
export function* inPieces(rows: unknown[]): Generator<unknown[]> {
  while (rows.length > 0) yield rows.splice(0, PIECE_ROWS);
}
