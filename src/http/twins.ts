import type { Hono } from "hono";
import { publicInput } from "../operations/arguments.ts";
import type { Dispatcher } from "../operations/dispatcher.ts";
import { type JsonSchema, jsonSchemaOf } from "../operations/json-schema.ts";
import type { Operation } from "../operations/operation.ts";
import { API_ROOT, argumentFor, methodOf, PATH_PARAMETER } from "../operations/twin.ts";
import { isObject, readJson } from "./body.ts";
import { type Env, header, replyResponse, type Visit } from "./context.ts";
import type { Gate } from "./gate.ts";

const NUMBER = /^[+-]?\d+(\.\d+)?$/;

/** A URL holds only text. What does not fit its type stays text, for the dispatcher to refuse. */
function typed(text: string, schema: JsonSchema | boolean | undefined): unknown {
  const type = typeof schema === "object" ? schema.type : undefined;
  if ((type === "number" || type === "integer") && NUMBER.test(text)) return Number(text);
  if (type === "boolean" && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  return text;
}

/** An argument given twice, differently, becomes a list, which is refused: we do not guess which was meant. */
function merged(entries: readonly (readonly [string, unknown])[]): Record<string, unknown> {
  const values = new Map<string, unknown>();
  for (const [name, value] of entries) {
    values.set(name, values.has(name) && values.get(name) !== value ? [value] : value);
  }
  return Object.fromEntries(values);
}

function argumentsReader(operation: Operation): (visit: Visit) => Promise<unknown> {
  let schema: JsonSchema | undefined;
  return async (visit) => {
    const isWrite = operation.kind === "write";
    const body = isWrite ? ((await readJson(visit)) ?? {}) : {};
    if (!isObject(body)) return body;
    const idempotencyKey = isWrite && header(visit, "idempotency-key");
    const texts: [string, string][] = [
      ...Object.entries(visit.req.param()).map(([name, text]): [string, string] => [argumentFor(name), text]),
      ...Object.entries(visit.req.queries()).flatMap(([name, all]) =>
        all.map((text): [string, string] => [name, text]),
      ),
    ];
    if (idempotencyKey) texts.push(["idempotency_key", idempotencyKey]);
    schema ??= jsonSchemaOf(publicInput(operation), "input");
    const fromUrl = texts.map(([name, text]) => [name, typed(text, schema?.properties?.[name])] as const);
    return merged([...fromUrl, ...Object.entries(body)]);
  };
}

/** Each operation's REST route. */
export function addTwins(app: Hono<Env>, dispatcher: Dispatcher, gate: Gate): void {
  for (const operation of dispatcher.operations) {
    const readArguments = argumentsReader(operation);
    app.on(methodOf(operation), API_ROOT + operation.path.replace(PATH_PARAMETER, ":$1"), async (visit) => {
      const caller = await gate.admitToRest(visit);
      return replyResponse(await dispatcher.call(caller, operation.name, await readArguments(visit)));
    });
  }
}
