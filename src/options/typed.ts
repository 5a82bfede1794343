/** Values as people type them. Each reader hands on what it cannot read, for the schema to refuse. */

/** An empty box in the options panel, or a YAML key with nothing after it, means "not set". */
export function tidy(value: unknown): unknown {
  const trimmed = typeof value === "string" ? value.trim() : value;
  return trimmed === "" || trimmed === null ? undefined : trimmed;
}

/** YAML reads `id: 1` as a number. */
export function readText(value: unknown): unknown {
  return typeof value === "number" ? String(value) : tidy(value);
}

export function readLowerCase(value: unknown): unknown {
  const text = readText(value);
  return typeof text === "string" ? text.toLowerCase() : text;
}

export function readChoice(value: unknown, choices: readonly string[]): unknown {
  const text = readText(value);
  if (typeof text !== "string") return text;
  const bare = (word: string) => word.toLowerCase().replace(/[\s_-]+/g, "");
  return choices.find((choice) => bare(choice) === bare(text)) ?? text;
}

export function readNumber(value: unknown): unknown {
  const text = tidy(value);
  return typeof text === "string" && /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i.test(text)
    ? Number(text.replace(",", "."))
    : text;
}

export function readSwitch(value: unknown): unknown {
  const word = readLowerCase(value);
  if (typeof word !== "string") return word;
  if (/^(true|yes|y|on|1|enabled?|ja|an|ein)$/.test(word)) return true;
  return /^(false|no|n|off|0|disabled?|nein|aus)$/.test(word) ? false : word;
}

/** One item may stand where a list goes. */
export function readList(value: unknown): unknown[] {
  return (Array.isArray(value) ? value : [value]).filter((item) => tidy(item) !== undefined);
}

/**
 * YAML 1.1 turns 7:00 into 420 and 7:00:00 into 25200, and people type 700 for it.
 * Where just one of these readings falls on a quarter of an hour, that one is meant.
 */
function readBareTime(figure: number): number | null {
  if (figure <= 24) return figure * 60;
  const readings = [figure, figure >= 3600 ? figure / 60 : Number.NaN];
  if (figure >= 100 && figure % 100 < 60) readings.push(Math.floor(figure / 100) * 60 + (figure % 100));
  const [only, other] = readings.filter((minutes) => minutes >= 60 && minutes <= 24 * 60 && minutes % 15 === 0);
  return other === undefined ? (only ?? null) : null;
}

/** Minutes after 00:00, up to 1440 for "24:00". `null` if it is no time of day, or could be two. */
export function readClockTime(typed: string): number | null {
  if (/^\d+$/.test(typed) && !/^0\d{3}$/.test(typed)) return readBareTime(Number(typed));
  const parts = /^(\d{1,2})(?:[:.h]?([0-5]\d)(?::00)?)?\s*(?:([ap])\.?m\.?|h|uhr)?$/i.exec(typed);
  if (!parts) return null;
  const [hour, minute, half] = [Number(parts[1]), Number(parts[2] ?? 0), parts[3]?.toLowerCase()];
  if (half) return hour >= 1 && hour <= 12 ? ((hour % 12) + (half === "p" ? 12 : 0)) * 60 + minute : null;
  return hour * 60 + minute <= 24 * 60 ? hour * 60 + minute : null;
}
