import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { isMapping } from "../../src/core/plain-data.ts";

/** The Supervisor reads YAML 1.1, where `on` is true and 7:00 is 420. */
export function readAsSupervisor(path: string) {
  return parse(readFileSync(new URL(`../../${path}`, import.meta.url), "utf8"), { version: "1.1" });
}

function coerceValue(type: string, value: unknown, key: string) {
  const [, name, inside = ""] = /^(\w+)(?:\((.*)\))?\??$/.exec(type) ?? [];
  if (value === null) throw new Error(`Missing required option '${key}'`);
  if ((name === "str" || name === "password") && typeof value === "string") return value;
  if (name === "bool" && typeof value === "boolean") return value;
  if (name === "list" && inside.split("|").includes(String(value))) return String(value);
  if (name === "int" || name === "float") {
    const [lowest, highest] = inside.split(",");
    const figure = name === "int" ? Math.trunc(Number(value)) : Number(value);
    if (figure >= Number(lowest || -Infinity) && figure <= Number(highest || Infinity)) return figure;
  }
  throw new Error(`Option '${key}' is not a valid ${type}`);
}

/** What the Supervisor makes of options under the `schema` of a config.yaml. Throws where it would refuse them. */
export function coerceAsSupervisor(schema: unknown, value: unknown, key = "root"): unknown {
  if (Array.isArray(schema)) {
    if (!Array.isArray(value)) throw new Error(`Invalid list for option '${key}'`);
    return value.map((item) => coerceAsSupervisor(schema[0], item, key));
  }
  if (!isMapping(schema)) return coerceValue(String(schema), value, key);
  if (!isMapping(value)) throw new Error(`Invalid dict for option '${key}'`);
  const kept = Object.entries(schema).flatMap(([name, type]) => {
    if (name in value) return [[name, coerceAsSupervisor(type, value[name], name)]];
    const [first] = [type].flat();
    if (typeof first === "string" && first.endsWith("?")) return [];
    throw new Error(`Missing option '${name}' in ${key}`);
  });
  return Object.fromEntries(kept);
}
