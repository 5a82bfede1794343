import { createProgram } from "../../src/cli/program.ts";
import { entityIdOf } from "../../src/homeassistant/entities/entity.ts";
import { createApp } from "../../src/http/app.ts";
import { createOverrideControls } from "../../src/operations/entities/override-controls.ts";
import { createOwnReads } from "../../src/operations/own-reads.ts";
import { OPTIONS_OUTLINE, parseOptions } from "../../src/options/load.ts";
import { leavesOf } from "../../src/options/outline.ts";
import { packagePath } from "../../src/runtime/package.ts";
import { addKey } from "../support/endpoint.ts";
import { memoryLog } from "../support/log.ts";
import { startProgram } from "../support/program.ts";

// All that users build on, as one promise a line. An addition makes new lines, and changes none.

export const RELEASED_SURFACE = packagePath("test", "compatibility", "surface.txt");

const alternativesOf = (schema) => (schema.anyOf ?? schema.oneOf)?.flatMap(alternativesOf) ?? [schema];

/** A JSON Schema's fields with their types, and each value that a field may have. */
export function fieldLines(path, schema) {
  const alternatives = alternativesOf(schema);
  const types = [...new Set(alternatives.flatMap(({ type }) => type ?? "any"))].sort();
  const inner = alternatives.flatMap((one) => [
    ...(one.enum ?? ("const" in one ? [one.const] : [])).map((value) => `${path} = ${value}`),
    ...(one.items ? fieldLines(`${path}[]`, one.items) : []),
    ...(one.additionalProperties ? fieldLines(`${path}.*`, one.additionalProperties) : []),
    ...Object.entries(one.properties ?? {}).flatMap(([name, field]) => fieldLines(`${path}.${name}`, field)),
  ]);
  return [`${path}: ${types.join(" | ")}`, ...inner];
}

/** Every tool has the same envelope, so its fields stand once. */
async function toolLines({ app, http }) {
  const { tools } = (await http.rpc("tools/list", {}, { key: addKey(app.database, "owner", "admin") })).json.result;
  return tools.flatMap(({ name, inputSchema, outputSchema }) => {
    const { data, ...envelope } = outputSchema.properties;
    return [
      `tool ${name} requires (${(inputSchema.required ?? []).toSorted().join(", ")})`,
      ...fieldLines(`tool ${name} arguments`, inputSchema),
      ...fieldLines(`tool ${name} data`, data),
      ...fieldLines("envelope result", { type: "object", properties: envelope }),
    ];
  });
}

function routeLines({ app: { dispatcher }, clock }) {
  const options = parseOptions({ mcp: { enabled: true } });
  const setup = { dispatcher, clock, options, log: memoryLog().log, host: "127.0.0.1", ingress: null, webDir: "." };
  const { routes } = createApp(setup, async () => null);
  // The others that take every method only say which methods a path has.
  const served = routes.filter(({ method, path }) => method !== "ALL" || path.startsWith("/mcp"));
  return served.map(({ method, path }) => `route ${method} ${path}`);
}

function optionLines() {
  return leavesOf(OPTIONS_OUTLINE).flatMap(({ path, field: { outline } }) => {
    const name = `option ${path.join(".")}`;
    const kind = outline.kind === "list" ? `list of ${outline.item.kind}` : outline.kind;
    return [`${name}: ${kind}`, ...(outline.choices ?? []).map((choice) => `${name} = ${choice}`)];
  });
}

function commandLines(command, parents = "command") {
  const name = `${parents} ${command.name()}`;
  return [
    `${name} requires (${command.registeredArguments.filter(({ required }) => required).map((one) => one.name())})`,
    ...command.options.map(({ long, required }) => `${name} ${long}${required ? " VALUE" : ""}`),
    ...command.commands.flatMap((inner) => commandLines(inner, name)),
  ];
}

/** The controls exist over MQTT alone, so the simulated home does not show them. */
function entityLines({ app, home, clock }) {
  const call = createOwnReads([], clock, app.home.locale).now();
  const controls = createOverrideControls({ ...app, log: memoryLog().log }).entities(call);
  const shown = [...home.hub.states.all.keys()].filter((entityId) => entityId.includes(".batcontrol_edge_"));
  return [...shown, ...controls.map(entityIdOf)].map((entityId) => `entity ${entityId}`);
}

export async function presentSurface(): Promise<string[]> {
  const program = await startProgram({ options: { mcp: { allow_writes: true } }, home: { historyDays: 2 } });
  try {
    await program.advance(60_000);
    const served = [...(await toolLines(program)), ...routeLines(program), ...entityLines(program)];
    return [...new Set([...served, ...optionLines(), ...commandLines(createProgram())])];
  } finally {
    await program.stop();
  }
}
