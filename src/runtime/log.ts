import { pino } from "pino";

export const LOG_LEVELS = ["debug", "info", "warn", "error"] as const;

export type LogLevel = (typeof LOG_LEVELS)[number];

/** Pass an exception as `{ err }`. */
export type Log = Pick<pino.Logger, LogLevel>;

export interface LogSetup {
  level: LogLevel;
  /** Struck from every line, as a last defence: a library's error may quote a request. */
  secrets: readonly string[];
  write(line: string): void;
}

const SERVICE_KEY = /bce_[\w-]{16,}/g;

/** Owners read the log in the add-on's panel, so lines are plain text. Details follow as JSON. */
function readable(json: string): string {
  const { time, level, msg, ...details } = JSON.parse(json) as Record<string, unknown>;
  const message = String(msg).replace(/\p{Cc}+/gu, " ");
  const tail = Object.keys(details).length > 0 ? ` ${JSON.stringify(details)}` : "";
  return `${time} ${String(level).toUpperCase()} ${message}${tail}\n`;
}

export function createLog({ level, secrets, write }: LogSetup): Log {
  const spellings = secrets.filter(Boolean).flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)]);
  const masked = (line: string) =>
    spellings.reduce((text, secret) => text.replaceAll(secret, "[secret]"), line).replace(SERVICE_KEY, "[secret]");
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    { write: (json) => write(masked(readable(json))) },
  );
}
