import * as z from "zod";
import { publicInput } from "../operations/arguments.ts";
import { envelopeSchema } from "../operations/envelope.ts";
import { type JsonSchema, jsonSchemaOf } from "../operations/json-schema.ts";
import type { Operation } from "../operations/operation.ts";
import { API_ROOT, argumentFor, methodOf, PATH_PARAMETER, toolName } from "../operations/twin.ts";
import { VERSION } from "../runtime/package.ts";

export const validateRequest = z.strictObject({ api_key: z.string().trim() });

/** The routes that are no operation's twin. */
export const SERVICE_ROUTES = [
  { method: "GET", path: "health", open: true, summary: "Whether the server is up, with no detail" },
  { method: "GET", path: "info", summary: "Version, and `capabilities`: `mcp.v1` and `mcp.write.v1`, when each is on" },
  { method: "GET", path: "session", summary: "Who the caller is, and the `operations` that it may use" },
  { method: "GET", path: "openapi.json", summary: "The OpenAPI document" },
  { method: "GET", path: "mcp/tools", summary: "The caller's `tools`. Counts as MCP" },
  { method: "POST", path: "mcp/tools/{name}", summary: "Calls a tool, with its arguments as the body. Counts as MCP" },
  {
    method: "POST",
    path: "auth/service-accounts/validate",
    open: true,
    body: validateRequest,
    summary: "Takes `{api_key}`, and gives that key's `name`, `role`, `scope` and `mcp_permissions`",
  },
];

const json = (schema: JsonSchema) => ({ content: { "application/json": { schema } } });
const parametersIn = (path: string) => [...path.matchAll(PATH_PARAMETER)].map(([, name = ""]) => name);
const REFUSED = { $ref: "#/components/responses/refused" };

function twinEntry(operation: Operation) {
  const { properties = {}, required = [] } = jsonSchemaOf(publicInput(operation), "input");
  const inPath = parametersIn(operation.path);
  const others = Object.entries(properties).filter(([name]) => !inPath.map(argumentFor).includes(name));
  const hasBody = methodOf(operation) === "PUT";
  const requiredInBody = required.filter((name) => others.some(([other]) => other === name));
  const body: JsonSchema = {
    type: "object",
    properties: Object.fromEntries(others),
    required: requiredInBody,
    additionalProperties: false,
  };
  return {
    operationId: toolName(operation),
    summary: operation.title,
    description: operation.description,
    "x-permission": operation.permission,
    parameters: [
      ...inPath.map((name) => ({ name, in: "path", required: true, schema: properties[argumentFor(name)] })),
      ...(hasBody
        ? []
        : others.map(([name, schema]) => ({ name, in: "query", required: required.includes(name), schema }))),
    ],
    ...(hasBody && { requestBody: { required: requiredInBody.length > 0, ...json(body) } }),
    responses: {
      200: { description: "The result", ...json(jsonSchemaOf(envelopeSchema(operation), "output")) },
      default: REFUSED,
    },
  };
}

function serviceEntry({ method, path, summary, open, body }: (typeof SERVICE_ROUTES)[number]) {
  return {
    summary,
    parameters: parametersIn(path).map((name) => ({ name, in: "path", required: true, schema: { type: "string" } })),
    ...(method === "POST" && {
      requestBody: { required: body !== undefined, ...json(body ? jsonSchemaOf(body, "input") : { type: "object" }) },
    }),
    ...(open && { security: [] }),
    responses: { 200: { description: "The result", ...json({ type: "object" }) }, default: REFUSED },
  };
}

/** The dashboard's own operations are left out: they are not for other callers. */
export function openApiDocument(operations: readonly Operation[]) {
  const paths: Record<string, Record<string, object>> = {};
  const add = (method: string, path: string, entry: object) => {
    paths[API_ROOT + path] = { ...paths[API_ROOT + path], [method.toLowerCase()]: entry };
  };
  for (const operation of operations) {
    if (operation.audience !== "panel") add(methodOf(operation), operation.path, twinEntry(operation));
  }
  for (const route of SERVICE_ROUTES) add(route.method, route.path, serviceEntry(route));
  const text = { type: "string" } as const;
  return {
    openapi: "3.1.0",
    info: { title: "Batcontrol Edge", version: VERSION, license: { name: "MIT", identifier: "MIT" } },
    security: [{ bearer: [] }, { apiKey: [] }],
    paths,
    components: {
      securitySchemes: {
        bearer: { type: "http", scheme: "bearer" },
        apiKey: { type: "apiKey", in: "header", name: "X-API-Key" },
      },
      responses: {
        refused: {
          description: "Not done. `reason` names the cause and the cure.",
          ...json({ type: "object", properties: { available: { const: false }, reason: text, error_code: text } }),
        },
      },
    },
  };
}
