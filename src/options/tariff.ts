import * as z from "zod";
import { describeMoment, HIGHEST_PRICE, parseBand } from "../core/tariff/band-text.ts";
import { firstClash, firstUncovered } from "../core/tariff/bands.ts";
import { parsePriceUnit } from "../core/tariff/price-unit.ts";
import { group, listOf, optionalEntity, optionalNumber, optionalText, switchOr } from "./fields.ts";

const price = () => optionalNumber(-HIGHEST_PRICE, HIGHEST_PRICE);

const BAND = 'must be a band such as "mon-fri 7:00-22:00 0.32"';

const bandText = z
  .string()
  .max(200)
  .transform((text, context) => {
    const parsed = parseBand(text);
    if (typeof parsed !== "string") return parsed;
    context.addIssue(`${BAND}, but ${parsed}`);
    return z.NEVER;
  });

const band = z.preprocess((value, context) => {
  if (typeof value === "object") context.addIssue(`${BAND}, on one line and in quotes`);
  return value;
}, bandText);

function bands() {
  return listOf(band).superRefine((list, context) => {
    const [one, other] = firstClash(list) ?? [];
    if (one && other) context.addIssue(`must give each time one price, but "${one.text}" overlaps "${other.text}"`);
  });
}

const fields = group({
  price_entity: optionalEntity(),
  price_unit: optionalText().refine(
    (text) => text === undefined || parsePriceUnit(text) !== null,
    'must be a unit such as "EUR/kWh", "ct/kWh" or "EUR/MWh"',
  ),
  fixed_price_per_kwh: price(),
  time_of_use: bands(),
  fees_per_kwh: price(),
  network_charges: bands(),
  vat_percent: optionalNumber(0, 100),
  billed_hourly: switchOr(false),
  export_entity: optionalEntity(),
  export_price_per_kwh: price(),
  export_time_of_use: bands(),
  export_factor: optionalNumber(-10, 10),
  export_offset_per_kwh: price(),
});

export type TariffOptions = z.output<typeof fields>;

type Key = keyof TariffOptions;

/** Two ways to say one thing: of each pair of lists, only one may be used. */
const RIVALS: readonly [Key[], Key[]][] = [
  [["price_entity"], ["fixed_price_per_kwh", "time_of_use"]],
  [
    ["export_entity", "export_factor", "export_offset_per_kwh"],
    ["export_price_per_kwh", "export_time_of_use"],
  ],
];

const SCHEDULES = [
  ["time_of_use", "fixed_price_per_kwh"],
  ["export_time_of_use", "export_price_per_kwh"],
] as const;

function mistakesIn(options: TariffOptions): [Key, string][] {
  const isSet = (key: Key) => [options[key] ?? []].flat().length > 0;
  const mistakes: [Key, string][] = [];
  for (const keys of RIVALS) {
    const [one, other] = keys.map((list) => list.find(isSet));
    if (one && other)
      mistakes.push([other, `must be empty while tariff.${one} is set, since both give the same price`]);
  }
  for (const [key, otherwise] of SCHEDULES) {
    const gap = isSet(key) && !isSet(otherwise) ? firstUncovered(options[key]) : null;
    const cure = `add a band, or set tariff.${otherwise} for all other times`;
    if (gap) mistakes.push([key, `must cover the whole week, but ${describeMoment(gap)} has no price: ${cure}`]);
  }
  return mistakes;
}

export const tariff = fields.superRefine((options, context) => {
  for (const [key, message] of mistakesIn(options)) context.addIssue({ code: "custom", path: [key], message });
});
