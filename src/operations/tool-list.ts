import { publicInput } from "./arguments.ts";
import type { Dispatcher } from "./dispatcher.ts";
import { envelopeSchema } from "./envelope.ts";
import { jsonSchemaOf } from "./json-schema.ts";
import type { Caller, Operation } from "./operation.ts";
import { toolName } from "./twin.ts";

export type Tool = ReturnType<typeof toolOf>;

export function toolOf(operation: Operation) {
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

/** Converts every schema once. The function returned gives the tools that a caller is listed. */
export function toolLister(dispatcher: Dispatcher, allToolsForVoice: boolean): (caller: Caller) => Tool[] {
  const offered = dispatcher.operations.filter(({ audience }) => audience !== "panel");
  const tools = new Map(offered.map((operation) => [operation, toolOf(operation)]));
  return (caller) =>
    dispatcher
      .allowed(caller)
      .filter(({ audience }) => caller.kind !== "voice" || allToolsForVoice || audience === "voice")
      .flatMap((operation) => tools.get(operation) ?? []);
}
