import * as z from "zod";
import { accessPhrases } from "../core/language/phrases/access.ts";
import type { Speech } from "../core/language/speech.ts";
import { type Answer, ERROR_CODES, type Operation, type Refusal, type Unavailable } from "./operation.ts";

const common = z.object({
  available: z.boolean(),
  reason: z.string().nullable(),
  summary: z.string(),
  data: z.unknown(),
  links: z.array(z.object({ type: z.enum(["ui", "api"]), url: z.string() })),
  simulated: z.boolean(),
  error_code: z.enum(ERROR_CODES).optional(),
});

const ofWrites = z.object({
  dry_run: z.boolean(),
  idempotency_key: z.string().nullable(),
  idempotent_replay: z.boolean(),
});

type WriteFacts = z.output<typeof ofWrites>;

/** What every surface returns. */
export type Envelope = z.output<typeof common> & Partial<WriteFacts>;

/** An exception, whose text is in the log under `reference` and nowhere else. */
export interface Failure {
  kind: "failure";
  reference: string;
}

export type Outcome = Answer<unknown> | Unavailable | Refusal | Failure;

/** Refusals fit it too, since clients check them against it. */
export function envelopeSchema(operation: Operation): z.ZodObject {
  return common.extend({ data: operation.output.nullable(), ...(operation.kind === "write" && ofWrites.shape) });
}

function wordsFor(outcome: Outcome, say: Speech): Pick<Envelope, "reason" | "summary"> {
  switch (outcome.kind) {
    case "answer":
      return { reason: null, summary: outcome.summary };
    case "unavailable":
      return outcome;
    case "refusal":
      return { reason: outcome.reason, summary: accessPhrases(say).refused[outcome.code] };
    case "failure":
      return {
        reason: `An internal error occurred. The log has it under the reference ${outcome.reference}. Try again in a minute.`,
        summary: accessPhrases(say).failed,
      };
  }
}

interface Surroundings {
  say: Speech;
  simulated: boolean;
  links: Envelope["links"];
  write: WriteFacts | null;
}

export function envelopeOf(outcome: Outcome, { say, simulated, links, write }: Surroundings): Envelope {
  const { reason, summary } = wordsFor(outcome, say);
  return {
    available: outcome.kind === "answer",
    reason,
    summary: simulated ? accessPhrases(say).simulated(summary) : summary,
    data: outcome.kind === "answer" ? outcome.data : null,
    links,
    simulated,
    ...(outcome.kind === "refusal" && { error_code: outcome.code }),
    ...write,
  };
}
