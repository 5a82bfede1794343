import { atLocalTime, isTimeZone, localDate } from "../core/local-time.ts";
import { isMapping } from "../core/plain-data.ts";
import { type PriceUnit, parsePriceUnit } from "../core/tariff/price-unit.ts";
import {
  looksLikePriceResponse,
  PlaceUnknown,
  readPriceResponse,
  readPrices,
  UnitUnknown,
} from "../homeassistant/prices/read.ts";
import { readSolar } from "../homeassistant/solar/read.ts";
import { listed } from "../homeassistant/sources/health.ts";
import type { Payload, Reading } from "../homeassistant/sources/payload.ts";
import { dayIn } from "../homeassistant/sources/timestamps.ts";
import { OwnerError, quoted } from "../runtime/owner-error.ts";
import { sumOfRoofs } from "./inspect/roofs.ts";
import { readSaved, type Saved } from "./inspect/saved-file.ts";
import { asJson, asTable } from "./inspect/table.ts";

interface InspectFlags {
  timeZone: string;
  json?: boolean;
  unit?: string;
  area?: string;
  date?: string;
}

interface Job {
  saved: Saved;
  payload: Payload;
  unit: PriceUnit | null;
  area: string | undefined;
  notes: string[];
}

const MOST_FORECASTS = 16;

function pricesOf({ saved, payload, unit, area }: Job): Reading | null {
  const isResponse = saved.kind === "unknown" ? looksLikePriceResponse(saved.fields) : saved.kind === "response";
  return isResponse ? readPriceResponse(payload, area ? [area] : saved.areas, unit) : readPrices(payload, { unit });
}

/** The Energy dashboard's reply holds a forecast for each config entry, and `{}` if it has none. */
function solarOf({ saved, payload, area, notes }: Job): Reading | null {
  const entries = Object.entries(saved.fields);
  const byEntry = entries.flatMap(([id, fields]) =>
    isMapping(fields) && "wh_hours" in fields ? [{ id, fields }] : [],
  );
  if (saved.kind === "state" || byEntry.length < entries.length) return readSolar(payload);
  const chosen = byEntry.filter(({ id }) => area === undefined || id === area);
  const ids = listed(byEntry.map(({ id }) => quoted(id)));
  if ((area !== undefined && chosen.length === 0) || chosen.length > MOST_FORECASTS) {
    throw new OwnerError(`It has the forecasts ${ids}.`, "Choose one with --area.");
  }
  const readings = chosen.flatMap(({ fields }) => readSolar({ ...payload, fields }) ?? []);
  if (readings.length <= 1) return readings[0] ?? { shape: "no forecast linked to the Energy dashboard", rows: [] };
  notes.push(`${ids} are added as separate roofs. If they forecast the same roof, choose one with --area.`);
  return { shape: "Wh by time", rows: sumOfRoofs(readings.map(({ rows }) => rows)) };
}

const KINDS = new Map([
  ["price", { read: pricesOf, unit: "currency units per kWh", series: "list of prices" }],
  ["solar", { read: solarOf, unit: "Wh", series: "solar forecast" }],
]);

function nothingFound({ fields, state }: Saved, series: string): OwnerError {
  if (state === "unavailable")
    return new OwnerError("The entity was unavailable.", "Save it again when it has a state.");
  const keys = Object.keys(fields).map(quoted);
  return new OwnerError(
    keys.length > 0 ? `There is no ${series} in ${listed(keys)}.` : "It is empty.",
    "The series is often on another entity of the same integration, or behind an action: save that.",
  );
}

function checkedFlags({ timeZone, unit: typedUnit, date }: InspectFlags) {
  if (!isTimeZone(timeZone))
    throw new OwnerError(`${quoted(timeZone)} is no time zone.`, "Give one such as Europe/Berlin.");
  const unit = typedUnit === undefined ? null : parsePriceUnit(typedUnit);
  if (typedUnit !== undefined && !unit) {
    throw new OwnerError(`${quoted(typedUnit)} is no price unit.`, "Give one such as EUR/kWh, ct/kWh or EUR/MWh.");
  }
  const day = date === undefined ? null : dayIn(date);
  if (date !== undefined && day === null)
    throw new OwnerError(`${quoted(date)} is no date.`, "Give one such as 2026-12-25.");
  return { unit, dateMs: day === null ? null : atLocalTime(day, 0, timeZone) };
}

/** The readers' cures speak of options. Here a flag does the same. */
function cureOf(error: OwnerError): string {
  if (error instanceof UnitUnknown)
    return "Name it with --unit, such as --unit ct/kWh. The option is tariff.price_unit.";
  return error instanceof PlaceUnknown ? "Choose one with --area." : error.fault.cure;
}

/** Reads a saved state or reply with the readers that the add-on runs. `notes` are for standard error. */
export function runInspect(kind: string, file: string, flags: InspectFlags, nowMs: number) {
  const { timeZone, area } = flags;
  const reader = KINDS.get(kind.toLowerCase());
  if (!reader) throw new OwnerError(`${quoted(kind)} cannot be inspected.`, "Give price or solar.");
  const { unit, dateMs } = checkedFlags(flags);
  const notes: string[] = [];
  try {
    const saved = readSaved(file, timeZone);
    const writtenAtMs = dateMs ?? saved.writtenAtMs;
    const payload = { fields: saved.fields, timeZone, writtenAtMs: writtenAtMs ?? nowMs };
    const reading = reader.read({ saved, payload, unit, area, notes });
    if (!reading) throw nothingFound(saved, reader.series);
    if (reading.undated && writtenAtMs === null) {
      notes.push(
        `The file names no date, so today is taken as ${localDate(nowMs, timeZone)}. Give another with --date.`,
      );
    }
    if (reading.skipped) notes.push(`Rows left out, since their time or value is unknown: ${reading.skipped}.`);
    return { output: flags.json ? asJson(reading) : asTable(reading, reader.unit, timeZone), notes };
  } catch (error) {
    if (!(error instanceof OwnerError)) throw error;
    throw new OwnerError(`${file} cannot be read. ${error.fault.cause}`, cureOf(error));
  }
}
