import { z } from "zod";

/** An empty box in the options panel, or a YAML key with nothing after it, means "not set". */
function tidy(value: unknown): unknown {
  const trimmed = typeof value === "string" ? value.trim() : value;
  return trimmed === "" || trimmed === null ? undefined : trimmed;
}

function lowerCase(value: unknown): unknown {
  const tidied = tidy(value);
  return typeof tidied === "string" ? tidied.toLowerCase() : tidied;
}

/** Takes "12,5" as well as 12.5. */
export function numeric<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((value) => {
    const tidied = tidy(value);
    return typeof tidied === "string" && /^[+-]?\d+([.,]\d+)?$/.test(tidied)
      ? Number(tidied.replace(",", "."))
      : tidied;
  }, schema);
}

export function optionalNumber(lowest: number, highest: number) {
  return numeric(z.number().min(lowest).max(highest).optional());
}

export function numberOr(fallback: number, lowest: number, highest: number) {
  return numeric(z.number().min(lowest).max(highest).default(fallback));
}

export function switchOr(fallback: boolean) {
  return z.preprocess(tidy, z.boolean().default(fallback));
}

export function optionalText() {
  return z.preprocess(tidy, z.string().max(500).optional());
}

export function secret() {
  return z.preprocess(tidy, z.string().max(500).default(""));
}

export function optionalChoice<const Choice extends string>(choices: readonly Choice[]) {
  return z.preprocess(lowerCase, z.enum(choices).optional());
}

export function choiceOr<const Choice extends string>(fallback: NoInfer<Choice>, choices: readonly Choice[]) {
  return optionalChoice(choices).transform((choice) => choice ?? fallback);
}

const entityId = z.string().regex(/^[a-z0-9_]+\.[a-z0-9_]+$/, "must be an entity id, such as sensor.battery_level");

export function optionalEntity() {
  return z.preprocess(lowerCase, entityId.optional());
}

export function entityList() {
  return listOf(z.preprocess(lowerCase, entityId));
}

export function listOf<Item extends z.ZodType>(item: Item) {
  return z.preprocess(tidy, z.array(item).max(64).default([]));
}

/** "7:00", as minutes after 00:00. */
export function optionalClockTime() {
  return z.preprocess(
    tidy,
    z
      .string()
      .regex(/^([01]?\d|2[0-3]):[0-5]\d$/, "must be a time of day, such as 14:00")
      .transform((text) => Number(text.split(":")[0]) * 60 + Number(text.split(":")[1]))
      .optional(),
  );
}

/** A group may be left out whole. */
export function group<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.preprocess((value) => value ?? {}, z.strictObject(shape));
}
