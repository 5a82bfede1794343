import { OwnerError } from "../runtime/owner-error.ts";
import { nameOf, type Path } from "./outline.ts";
import { readNumber } from "./typed.ts";

interface Dimension {
  /** How the names of its options end. */
  ending: RegExp;
  unit: string;
  /** By what each spelling, in lower case and without spaces, is multiplied. */
  spellings: readonly (readonly [RegExp, number])[];
}

const MONEY = "(?:[€$£]|kr\\.?|zł|kč|eur|euro|usd|gbp|chf|sek|nok|dkk|pln|czk|huf|aud|nzd|cad)";
const CENTS = "(?:ct|c|¢|cents?|p|pence|öre|øre|rp)";

const DIMENSIONS: readonly Dimension[] = [
  {
    ending: /_per_kwh$/,
    unit: "per kWh",
    spellings: [
      [new RegExp(`^${MONEY}?(?:(?:/|per)kwh)?$`), 1],
      [new RegExp(`^${CENTS}(?:(?:/|per)kwh)?$`), 0.01],
      [new RegExp(`^${MONEY}?(?:/|per)mwh$`), 0.001],
    ],
  },
  {
    ending: /_wh$/,
    unit: "Wh",
    spellings: [
      [/^wh$/, 1],
      [/^kwh$/, 1000],
    ],
  },
  {
    ending: /_w$/,
    unit: "W",
    spellings: [
      [/^(w|watts?)p?$/, 1],
      [/^kwp?$/, 1000],
    ],
  },
  { ending: /_percent$/, unit: "%", spellings: [[/^(%|percent|prozent)$/, 1]] },
  {
    ending: /_minutes$/,
    unit: "minutes",
    spellings: [
      [/^(m|mins?|minutes?|minuten)$/, 1],
      [/^(h|hours?)$/, 60],
    ],
  },
];

/** A sign, a currency symbol, digits with their separators, and a unit. */
const QUANTITY = /^([+-]?)([€$£]?)\s*([\d.,](?:[\d.,'’_\s]*\d)?)\s*([^\d]*)$/;
const DECIMALS_OR_THOUSANDS = /^[1-9]\d{0,2}[.,]\d{3}$/;
const GROUPED = /^[1-9]\d{0,2}([.,'’_\s])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/;

/** Nobody means so few watts or watt-hours, where the same figure in kW or kWh would do. */
const PLAINLY_KILO_BELOW = 100;
/** Nobody means less than 1 % for these. */
const WHOLE_PERCENTAGES = /(soc|reserve|ceiling|efficiency|vat|tax)_percent$/;

function withoutGrouping(digits: string): string {
  const separator = DECIMALS_OR_THOUSANDS.test(digits) ? undefined : GROUPED.exec(digits)?.[1];
  return separator ? digits.replaceAll(separator, "") : digits;
}

function rounded(value: number): number {
  return Number(value.toPrecision(12));
}

function refuseOtherScale(value: number, path: Path, unit: string | undefined, highest: number): void {
  const name = nameOf(path);
  const tiny = value > 0 && value < PLAINLY_KILO_BELOW;
  if ((unit === "W" || unit === "Wh") && tiny && value * 1000 <= highest) {
    throw new OwnerError(
      `The option ${name} is in ${unit}, and ${value} looks like k${unit}.`,
      `For ${value} k${unit}, write ${rounded(value * 1000)}.`,
    );
  }
  if (WHOLE_PERCENTAGES.test(String(path.at(-1))) && value > 0 && value < 1) {
    throw new OwnerError(
      `The option ${name} is in percent, and ${value} looks like a fraction.`,
      `For ${rounded(value * 100)} %, write ${rounded(value * 100)}.`,
    );
  }
}

/** "10,2 kWh" as 10200, for an option that ends in `_wh`. Hands on what is no quantity, and throws on a doubtful one. */
export function readQuantity(typed: unknown, path: Path, highest: number): unknown {
  const dimension = DIMENSIONS.find(({ ending }) => ending.test(String(path.at(-1))));
  const text = typeof typed === "string" ? typed.trim().replace(/^[−–]/, "-") : "";
  const [, sign, symbol, digits, suffix] = QUANTITY.exec(text) ?? [];
  const unit = `${symbol ?? ""}${suffix ?? ""}`.toLowerCase().replace(/\s/g, "");
  const factor = unit === "" ? 1 : dimension?.spellings.find(([spelling]) => spelling.test(unit))?.[1];
  const figure = readNumber(digits === undefined ? typed : sign + withoutGrouping(digits));
  if (typeof figure !== "number" || factor === undefined) return typed;

  const value = factor === 1 ? figure : rounded(figure * factor);
  // A price such as 1.234 kr has three decimals as a matter of course.
  const decimalPrice = dimension?.unit === "per kWh" && (digits?.includes(".") || factor !== 1);
  if (digits && DECIMALS_OR_THOUSANDS.test(digits) && !decimalPrice && Math.abs(value) * 1000 <= highest) {
    throw new OwnerError(
      `The option ${nameOf(path)} is ${digits}, which can mean ${rounded(figure * 1000)} or ${figure}.`,
      dimension?.unit === "per kWh"
        ? `Write ${rounded(value * 1000)} for the first, or ${value} with a point for the second.`
        : `Write it with no separator for thousands, such as ${rounded(value * 1000)}.`,
    );
  }
  if (unit === "") refuseOtherScale(value, path, dimension?.unit, highest);
  return value;
}
