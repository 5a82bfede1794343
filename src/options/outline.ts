import * as z from "zod";

/** What an option takes, read off its schema. Messages, config.yaml and the manual are all made from this. */
export type Outline =
  | { kind: "group"; fields: ReadonlyMap<string, Field> }
  | { kind: "list"; item: Outline }
  | { kind: "number"; lowest: number; highest: number; whole: boolean }
  | { kind: "choice"; choices: readonly (string | number)[] }
  | { kind: "switch" | "text" | "secret" | "entity" | "time" };

export interface Field {
  outline: Outline;
  required: boolean;
  /** Its value when it is left out. */
  fallback: unknown;
}

export type Path = readonly PropertyKey[];

function fieldOf(schema: z.core.$ZodType): Field {
  const absent = z.safeParse(schema, undefined);
  return { outline: outlineOf(schema), required: !absent.success, fallback: absent.data };
}

function textKind(schema: z.ZodString): Outline {
  const meta = schema.meta();
  if (meta?.secret) return { kind: "secret" };
  if (meta?.entity) return { kind: "entity" };
  return { kind: meta?.clockTime ? "time" : "text" };
}

export function outlineOf(schema: z.core.$ZodType): Outline {
  if (schema instanceof z.ZodPipe) return outlineOf(schema.in instanceof z.ZodTransform ? schema.out : schema.in);
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) {
    return outlineOf(schema.unwrap());
  }
  if (schema instanceof z.ZodObject) {
    return { kind: "group", fields: new Map(Object.entries(schema.shape).map(([key, own]) => [key, fieldOf(own)])) };
  }
  if (schema instanceof z.ZodArray) return { kind: "list", item: outlineOf(schema.element) };
  if (schema instanceof z.ZodNumber) {
    const [lowest, highest] = [schema.minValue ?? -Infinity, schema.maxValue ?? Infinity];
    return { kind: "number", lowest, highest, whole: schema.format?.includes("int") ?? false };
  }
  if (schema instanceof z.ZodEnum) return { kind: "choice", choices: schema.options };
  if (schema instanceof z.ZodLiteral) {
    return { kind: "choice", choices: [...schema.values].map((own) => (typeof own === "number" ? own : String(own))) };
  }
  if (schema instanceof z.ZodBoolean) return { kind: "switch" };
  return schema instanceof z.ZodString ? textKind(schema) : { kind: "text" };
}

export function outlineAt(outline: Outline | undefined, [step, ...rest]: Path): Outline | undefined {
  if (step === undefined) return outline;
  if (outline?.kind === "list") return outlineAt(outline.item, rest);
  return outline?.kind === "group" ? outlineAt(outline.fields.get(String(step))?.outline, rest) : undefined;
}

/** Every option that takes a value, a list of values counting as one. A list's position is not part of the path. */
export function leavesOf(outline: Outline, path: readonly string[] = []): { path: string[]; field: Field }[] {
  const group = outline.kind === "list" ? outline.item : outline;
  if (group.kind !== "group") return [];
  return [...group.fields].flatMap(([key, field]) => {
    const inner = leavesOf(field.outline, [...path, key]);
    return inner.length > 0 ? inner : [{ path: [...path, key], field }];
  });
}

/** Every group and list, empty. The Supervisor refuses options that lack one. */
export function skeletonOf(outline: Outline): unknown {
  if (outline.kind !== "group") return outline.kind === "list" ? [] : undefined;
  const parts = [...outline.fields].map(([key, field]) => [key, skeletonOf(field.outline)]);
  return Object.fromEntries(parts.filter(([, part]) => part !== undefined));
}

/** "capacity_wh in item 2 of inverters", or "planner.slot_minutes". */
export function nameOf(path: Path): string {
  const at = path.findLastIndex((step) => typeof step === "number");
  if (at < 0) return path.join(".");
  const item = `item ${Number(path[at]) + 1} of ${nameOf(path.slice(0, at))}`;
  return at === path.length - 1 ? item : `${path.slice(at + 1).join(".")} in ${item}`;
}
