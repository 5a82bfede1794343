import * as z from "zod";
import { readChoice, readClockTime, readList, readLowerCase, readNumber, readSwitch, readText, tidy } from "./typed.ts";

/** Takes "12,5" as well as 12.5. A unit after it is read by `parseOptions`, from the ending of the option's name. */
export function numeric<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess(readNumber, schema);
}

export function optionalNumber(lowest: number, highest: number) {
  return numeric(z.number().min(lowest).max(highest).optional());
}

export function numberOr(fallback: number, lowest: number, highest: number) {
  return numeric(z.number().min(lowest).max(highest).default(fallback));
}

export function switchOr(fallback: boolean) {
  return z.preprocess(readSwitch, z.boolean().default(fallback));
}

export function optionalText() {
  return z.preprocess(readText, z.string().max(500).optional());
}

export function secret() {
  return z.preprocess(readText, z.string().max(500).meta({ secret: true }).default(""));
}

export function optionalChoice<const Choice extends string>(choices: readonly Choice[]) {
  return z.preprocess((value) => readChoice(value, choices), z.enum(choices).optional());
}

export function choiceOr<const Choice extends string>(fallback: NoInfer<Choice>, choices: readonly Choice[]) {
  return optionalChoice(choices).transform((choice) => choice ?? fallback);
}

const entityId = z
  .string()
  .max(255)
  .regex(/^[a-z0-9_]+\.[a-z0-9_]+$/, "must be an entity id, such as sensor.battery_level")
  .meta({ entity: true });

export function optionalEntity() {
  return z.preprocess(readLowerCase, entityId.optional());
}

/** Also takes "sensor.east, sensor.west". An entity that is named twice counts once. */
export function entityList() {
  const split = (item: unknown) => (typeof item === "string" ? item.split(/[,;\n]/) : [item]);
  return z.preprocess(
    (value) => [...new Set(readList(readList(value).flatMap(split)).map(readLowerCase))],
    listOf(entityId),
  );
}

export function listOf<Item extends z.ZodType>(item: Item) {
  return z.preprocess((value) => readList(value).map(tidy), z.array(item).max(64).default([]));
}

/** "7:00", as minutes after 00:00. "24:00" is 1440. */
export function optionalClockTime() {
  const minutes = z
    .string()
    .meta({ clockTime: true })
    .transform((text, context) => {
      const read = readClockTime(text);
      if (read === null) context.addIssue('must be a time of day in quotes, such as "14:00"');
      return read ?? z.NEVER;
    });
  return z.preprocess(readText, minutes.optional());
}

/** A group may be left out whole. */
export function group<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.preprocess((value) => tidy(value) ?? {}, z.strictObject(shape));
}
