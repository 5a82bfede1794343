import { isMapping } from "../core/plain-data.ts";
import { publicInput } from "../operations/arguments.ts";
import { type JsonSchema, jsonSchemaOf } from "../operations/json-schema.ts";
import type { Operation } from "../operations/operation.ts";
import { header, type Visit } from "./context.ts";
import { Rejection } from "./rejection.ts";

const NUMBER = /^[+-]?\d+(\.\d+)?$/;

type Named<Value> = readonly [name: string, value: Value];

// A schema never changes, and converting one takes longer than a call.
const schemas = new WeakMap<Operation, JsonSchema>();

function propertiesOf(operation: Operation) {
  const schema = schemas.get(operation) ?? jsonSchemaOf(publicInput(operation), "input");
  schemas.set(operation, schema);
  return schema.properties ?? {};
}

/** A URL holds only text. What does not fit its type stays text, for the dispatcher to refuse. */
function typed(text: string, schema: JsonSchema | boolean | undefined): unknown {
  const type = typeof schema === "object" ? schema.type : undefined;
  if ((type === "number" || type === "integer") && NUMBER.test(text)) return Number(text);
  if (type === "boolean" && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  return text;
}

/** Path, query, header and body together, so that a `dry_run` is heeded wherever it was put. */
export function argumentsOf(
  visit: Visit,
  operation: Operation,
  body: unknown,
  fromPath: Named<string>[] = [],
): unknown {
  if (!isMapping(body)) return body;
  const properties = propertiesOf(operation);
  const texts = [...fromPath, ...new URLSearchParams(visit.env.incoming.url?.match(/\?.*/)?.[0])];
  const idempotencyKey = operation.kind === "write" && header(visit, "idempotency-key");
  if (idempotencyKey) texts.push(["idempotency_key", idempotencyKey]);

  const values = new Map(Object.entries(body));
  for (const [name, text] of texts) {
    const value = typed(text, properties[name]);
    if (Object.hasOwn(properties, name) && values.has(name) && values.get(name) !== value) {
      throw new Rejection(400, `${name} was given twice, with different values. Give it once.`);
    }
    values.set(name, value);
  }
  return Object.fromEntries(values);
}
