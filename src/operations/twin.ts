import type { Envelope } from "./envelope.ts";
import type { Operation } from "./operation.ts";

export const API_ROOT = "/api/v1/";
export const PATH_PARAMETER = /\{(\w+)\}/g;

const TOOL_PREFIX = "batcontrol_";

export function toolName({ name }: Operation): string {
  return TOOL_PREFIX + name;
}

/** The method of an operation's REST twin. */
export function methodOf({ kind, name }: Operation): "GET" | "PUT" | "DELETE" {
  if (kind === "read") return "GET";
  return name.startsWith("clear_") ? "DELETE" : "PUT";
}

/** The argument that a parameter of the path stands for. */
export function argumentFor(parameter: string): string {
  return parameter === "id" ? "inverter_id" : parameter;
}

/** Where to see the same thing again. `given` has passed validation. */
export function linksOf(operation: Operation, given: object): Envelope["links"] {
  const values = new URLSearchParams(Object.entries(given).map(([name, value]) => [name, String(value)]));
  const path = operation.path.replace(PATH_PARAMETER, (_match, parameter: string) => {
    const value = values.get(argumentFor(parameter)) ?? "";
    values.delete(argumentFor(parameter));
    return encodeURIComponent(value);
  });
  values.sort();
  const query = operation.kind === "read" && values.size > 0 ? `?${values}` : "";
  return [
    { type: "ui", url: `/#/${operation.page}` },
    { type: "api", url: API_ROOT + path + query },
  ];
}
