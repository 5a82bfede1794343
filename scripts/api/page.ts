import { z } from "zod";
import { FALLBACK_LOCALE } from "../../src/core/language/locale.ts";
import { GUIDE_RESOURCE, PROMPTS, TOOL_RESOURCES } from "../../src/http/mcp/offer.ts";
import { SERVICE_ROUTES } from "../../src/http/openapi.ts";
import { createCatalogue } from "../../src/operations/catalogue.ts";
import { createDispatcher } from "../../src/operations/dispatcher.ts";
import { type JsonSchema, jsonSchemaOf } from "../../src/operations/json-schema.ts";
import type { Operation } from "../../src/operations/operation.ts";
import { API_ROOT, methodOf, toolName } from "../../src/operations/twin.ts";
import { parseOptions } from "../../src/options/load.ts";
import { createLog } from "../../src/runtime/log.ts";
import { systemClock } from "../../src/runtime/system-clock.ts";
import { openDatabase } from "../../src/store/database.ts";

const MARK = "<!-- Written by `npm run generate:api` from here on. -->";

function wholeCatalogue(): readonly Operation[] {
  const options = parseOptions({});
  const database = openDatabase(":memory:");
  // Operations reach for the running program only when they are called, and here none is.
  const context = { options } as Parameters<typeof createCatalogue>[0];
  const { operations } = createDispatcher({
    operations: createCatalogue(context),
    database,
    clock: systemClock,
    log: createLog({ level: "error", secrets: [], write: (line) => process.stderr.write(line) }),
    options,
    simulated: false,
    locale: () => FALLBACK_LOCALE,
    inverterIds: () => null,
    addon: null,
  });
  database.close();
  return operations;
}

const code = (text: unknown) => `\`${text}\``;

function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function valuesOf({ type, enum: choices, minimum, maximum }: JsonSchema): string {
  if (choices) return choices.map(code).join(", ");
  return maximum === undefined ? String(type) : `${type}, ${minimum} to ${maximum}`;
}

function argumentTable(operation: Operation): string[] {
  const { properties = {}, required = [] } = jsonSchemaOf(operation.input, "input");
  const rows = Object.entries(properties).map(([name, property]) => {
    const schema = typeof property === "object" ? property : {};
    const notes = [
      required.includes(name) && "Required.",
      schema.description,
      schema.default !== undefined && `Default: ${schema.default}.`,
    ];
    return [code(name), valuesOf(schema), notes.filter(Boolean).join(" ")];
  });
  return rows.length > 0 ? [table(["Argument", "Values", "Notes"], rows)] : [];
}

const twinOf = (operation: Operation) => code(`${methodOf(operation)} ${API_ROOT}${operation.path}`);

function section(operation: Operation): string[] {
  const fields = Object.entries(operation.output.shape).map(([name, field]) =>
    code(field instanceof z.ZodArray ? `${name}[]` : name),
  );
  const voice = operation.audience === "voice" ? " In the voice list." : "";
  return [
    `### ${toolName(operation)}`,
    `${twinOf(operation)}, with ${code(operation.permission)}.${voice}`,
    operation.description,
    ...argumentTable(operation),
    `${code("data")}: ${fields.join(", ")}.`,
  ];
}

/** The page, with all that follows its mark written anew. */
export function withReference(page: string): string {
  const operations = wholeCatalogue();
  const tools = operations.filter(({ audience }) => audience !== "panel");
  const parts = [
    page.slice(0, page.indexOf(MARK)) + MARK,
    "## Read tools",
    ...tools.filter(({ kind }) => kind === "read").flatMap(section),
    "## Write tools",
    ...tools.filter(({ kind }) => kind === "write").flatMap(section),
    "## Resources and prompts",
    table(
      ["Resource", "Holds"],
      [...TOOL_RESOURCES, GUIDE_RESOURCE].map(({ uri, description }) => [code(uri), description]),
    ),
    table(
      ["Prompt", "Asks for"],
      PROMPTS.map(({ name, description }) => [code(name), description]),
    ),
    "## Other routes",
    table(
      ["Route", "Needs a credential", "Gives"],
      SERVICE_ROUTES.map(({ method, path, open, summary }) => [
        code(`${method} ${API_ROOT}${path}`),
        open ? "no" : "yes",
        summary,
      ]),
    ),
    "## The dashboard's own operations",
    "These are no tools, and [only the dashboard's users](security.md#the-dashboard) reach them.",
    table(
      ["Route", "Permission", "Does"],
      operations
        .filter(({ audience }) => audience === "panel")
        .map((operation) => [twinOf(operation), code(operation.permission), operation.title]),
    ),
  ];
  return `${parts.join("\n\n")}\n`;
}
