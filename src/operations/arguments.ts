import * as z from "zod";
import { isMapping } from "../core/plain-data.ts";
import { type Operation, type Refusal, refuse } from "./operation.ts";

const MAX_COMPLAINTS = 5;
/** Longer than any argument's name, and shorter than a key. */
const MAX_QUOTED_LENGTH = 30;

const writeControls = z.object({
  dry_run: z.boolean().optional().describe("True: show the effect and its cost, and change nothing."),
  idempotency_key: z.string().min(1).max(200).optional().describe("Any text. A retry with the same one acts once."),
});

type WriteControls = z.output<typeof writeControls>;

export interface Arguments {
  kind: "arguments";
  input: Record<string, unknown>;
  controls: WriteControls;
}

/** All that an operation takes, as its callers are told. */
export function publicInput({ kind, input }: Operation): z.ZodObject {
  return kind === "write" ? input.safeExtend(writeControls.shape) : input;
}

const readableControls = z.object({
  dry_run: writeControls.shape.dry_run.catch(undefined),
  idempotency_key: writeControls.shape.idempotency_key.catch(undefined),
});

/** The two controls, as far as they can be read. A refusal repeats them too. */
export function controlsIn(given: unknown): WriteControls {
  return readableControls.safeParse(given).data ?? {};
}

// Values are never quoted back: one may be a secret that was pasted in the wrong place.
function complaint(issue: z.core.$ZodIssue, given: object, known: readonly string[]): string {
  const name = issue.path.join(".");
  if (issue.code === "unrecognized_keys" && name === "") {
    const unknown = issue.keys
      .slice(0, MAX_COMPLAINTS)
      .map((key) => (key.length > MAX_QUOTED_LENGTH ? "with a very long name" : JSON.stringify(key)));
    return `Unknown argument ${unknown.join(", ")}. This takes ${known.length > 0 ? known.join(", ") : "no arguments"}.`;
  }
  if (issue.path.length === 1 && !(name in given)) return `${name} is required.`;
  return `${name ? `${name}: ` : ""}${issue.message.replace(/\.$/, "")}.`;
}

export function argumentReader(operation: Operation): (given: unknown) => Arguments | Refusal {
  let schema: z.ZodObject | undefined;
  return (given) => {
    if (!isMapping(given)) {
      return refuse("validation.input", "The arguments must be a JSON object.");
    }
    schema ??= publicInput(operation).strict();
    const parsed = schema.safeParse(given);
    if (parsed.success) {
      const { dry_run: _dryRun, idempotency_key: _key, ...input } = parsed.data;
      return { kind: "arguments", input, controls: operation.kind === "write" ? controlsIn(given) : {} };
    }
    const known = Object.keys(schema.shape);
    const complaints = parsed.error.issues.slice(0, MAX_COMPLAINTS).map((issue) => complaint(issue, given, known));
    return refuse("validation.input", complaints.join(" "));
  };
}
