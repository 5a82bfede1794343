import { publicInput } from "./arguments.ts";
import type { Dispatcher } from "./dispatcher.ts";
import { envelopeSchema } from "./envelope.ts";
import { jsonSchemaOf } from "./json-schema.ts";
import type { Caller, Operation } from "./operation.ts";
import { toolName } from "./twin.ts";

export type Tool = ReturnType<typeof toolOf>;

function toolOf(operation: Operation) {
  const reads = operation.kind === "read";
  return {
    name: toolName(operation),
    title: operation.title,
    description: operation.description,
    inputSchema: jsonSchemaOf(publicInput(operation), "input"),
    outputSchema: jsonSchemaOf(envelopeSchema(operation), "output"),
    // A write replaces what stood, and a second one moves the time at which it ends.
    annotations: { readOnlyHint: reads, destructiveHint: !reads, idempotentHint: reads, openWorldHint: false },
  };
}

/** Each spoken command carries this list. Home Assistant retries no call, so it can do without `idempotency_key`. */
function forVoice(tool: Tool): Tool {
  const { idempotency_key: _key, ...properties } = tool.inputSchema.properties ?? {};
  return { ...tool, inputSchema: { ...tool.inputSchema, properties } };
}

/** Converts every schema once, yielding after each. The function returned gives the tools that a caller is listed. */
export function* toolLister(
  dispatcher: Dispatcher,
  allToolsForVoice: boolean,
): Generator<void, (caller: Caller) => Tool[]> {
  const all = new Map<Operation, Tool>();
  for (const operation of dispatcher.operations.filter(({ audience }) => audience !== "panel")) {
    yield;
    all.set(operation, toolOf(operation));
  }
  const short = new Map(
    [...all].filter(([{ audience }]) => audience === "voice").map(([operation, tool]) => [operation, forVoice(tool)]),
  );
  return (caller) => {
    const tools = caller.kind === "voice" && !allToolsForVoice ? short : all;
    return dispatcher.allowed(caller).flatMap((operation) => tools.get(operation) ?? []);
  };
}
