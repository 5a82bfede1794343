import { LineCounter, parseDocument } from "yaml";
import { isMapping } from "../../core/plain-data.ts";
import type { Fields } from "../../homeassistant/sources/payload.ts";
import { instantIn } from "../../homeassistant/sources/timestamps.ts";
import { messageOf, OwnerError, quoted } from "../../runtime/owner-error.ts";
import { MIB, readOrdinaryFile } from "../../runtime/read-file.ts";
import { tooDeepAt } from "../../runtime/yaml-nesting.ts";

const MOST_BYTES = 4 * MIB;
const MOST_LEVELS = 32;
const MOST_WRAPPERS = 8;
const WRAPPERS = ["input", "result", "response", "service_response", "new_state"];
const COPY_AGAIN = "Copy a state's attributes or an action's response from the developer tools, whole.";

/** What a file holds, out of its envelopes. */
export interface Saved {
  fields: Fields;
  /** `unknown`: it stands bare in the file. */
  kind: "state" | "response" | "unknown";
  /** The state itself, such as "unavailable". */
  state?: unknown;
  writtenAtMs: number | null;
  /** The areas that the saved request asked for. */
  areas: string[];
}

function textOf(path: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readOrdinaryFile(path, MOST_BYTES));
  } catch (error) {
    throw new OwnerError(
      `${messageOf(error).replace(/^./, (initial) => initial.toUpperCase())}.`,
      "Give the path of a JSON or YAML file, saved as UTF-8.",
    );
  }
}

function yamlIn(text: string): unknown {
  if (tooDeepAt(text, MOST_LEVELS) !== null) {
    throw new OwnerError(`It is nested over ${MOST_LEVELS} levels deep.`, COPY_AGAIN);
  }
  const lineCounter = new LineCounter();
  // The check for repeated keys takes quadratic time, and a forecast can have thousands.
  const document = parseDocument(text, {
    lineCounter,
    uniqueKeys: false,
    merge: true,
    prettyErrors: false,
    logLevel: "error",
  });
  const [error] = document.errors;
  if (error) {
    const { line, col } = lineCounter.linePos(error.pos[0]);
    const place = `line ${line}, column ${col}, in ${quoted(text.split("\n")[line - 1]?.trim())}`;
    throw new OwnerError(`It is neither JSON nor YAML at ${place}: ${error.message}.`, COPY_AGAIN);
  }
  try {
    return document.toJS();
  } catch (failure) {
    throw new OwnerError(`Its YAML cannot be expanded: ${messageOf(failure)}.`, COPY_AGAIN);
  }
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return yamlIn(text);
  }
}

function unwrapped(value: unknown, timeZone: string, outer: Pick<Saved, "kind" | "areas">, depth: number): Saved {
  const content = Array.isArray(value) && value.length === 1 && isMapping(value[0]?.attributes) ? value[0] : value;
  if (Array.isArray(content)) {
    if (!content.some((item) => isMapping(item) && "attributes" in item))
      return { ...outer, fields: { data: content }, writtenAtMs: null };
    throw new OwnerError(`It holds ${content.length} states.`, "Save one in each file.");
  }
  if (!isMapping(content) || depth > MOST_WRAPPERS)
    throw new OwnerError("It holds no state and no response.", COPY_AGAIN);
  if (isMapping(content.attributes)) {
    const writtenAtMs = instantIn(content.last_updated ?? content.last_changed, timeZone);
    return { ...outer, kind: "state", fields: content.attributes, state: content.state, writtenAtMs };
  }
  if (content.success === false && isMapping(content.error)) {
    throw new OwnerError(
      `It holds Home Assistant's refusal: ${quoted(content.error.message)}.`,
      "Save a reply that succeeded.",
    );
  }
  const wrapper = WRAPPERS.find((key) => typeof content[key] === "object" && content[key] !== null);
  if (!wrapper) return { ...outer, fields: content, writtenAtMs: null };
  if (!wrapper.endsWith("response")) return unwrapped(content[wrapper], timeZone, outer, depth + 1);
  const areas = isMapping(content.data) ? [content.data.areas].flat().filter((area) => typeof area === "string") : [];
  return unwrapped(content[wrapper], timeZone, { kind: "response", areas: areas.length === 1 ? areas : [] }, depth + 1);
}

export function readSaved(path: string, timeZone: string): Saved {
  return unwrapped(parsed(textOf(path)), timeZone, { kind: "unknown", areas: [] }, 0);
}
