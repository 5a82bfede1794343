import type { Clock } from "../core/clock.ts";
import type { CallRow } from "../store/calls.ts";
import { hashOfArguments } from "./access/secrets.ts";
import { controlsIn } from "./arguments.ts";
import { type Envelope, envelopeOf, type Outcome } from "./envelope.ts";
import type { Call, Operation } from "./operation.ts";
import { linksOf, toolName } from "./twin.ts";

export interface Reply {
  kind: Outcome["kind"];
  envelope: Envelope;
  /** The envelope, serialised once for every use. */
  json: string;
}

/** A reply, with the row that will record it. */
export interface Sealed extends Reply {
  row: CallRow;
}

/** One call on its way through the dispatcher. `operation` is `null` for a name that is not in the catalogue. */
interface Exchange {
  operation: Operation | null;
  given: unknown;
  call: Call;
}

export type Seal = (outcome: Outcome, replayed?: boolean) => Sealed;

function statusOf(outcome: Outcome, { dry_run }: Envelope): Pick<CallRow, "status" | "errorClass"> {
  const isWrite = dry_run !== undefined;
  if (outcome.kind === "failure") return { status: "error", errorClass: "internal" };
  if (outcome.kind === "unavailable" && isWrite) return { status: "error", errorClass: "unavailable" };
  if (outcome.kind !== "refusal") return { status: dry_run ? "dry_run" : "ok", errorClass: null };
  return { status: outcome.code === "permission.denied" ? "denied" : "error", errorClass: outcome.code };
}

/** Starts timing a call. The function returned makes its reply and its audit row from an outcome. */
export function sealer({ operation, given, call }: Exchange, clock: Clock, simulated: boolean): Seal {
  const startedMs = clock.elapsedMs();
  return (outcome, replayed = false) => {
    const answered = outcome.kind === "answer" || outcome.kind === "unavailable";
    const controls = operation?.kind === "write" ? controlsIn(given) : null;
    const envelope = envelopeOf(outcome, {
      say: call.say,
      simulated,
      links: operation && answered ? linksOf(operation, Object(given)) : [],
      write: controls && {
        dry_run: controls.dry_run ?? false,
        idempotency_key: controls.idempotency_key ?? null,
        idempotent_replay: replayed,
      },
    });
    const json = JSON.stringify(envelope);
    const row = {
      atMs: call.nowMs,
      callerId: call.caller.id,
      credential: call.caller.name,
      origin: call.caller.origin,
      // An unknown name is the caller's own text, and none of that is kept.
      tool: operation ? toolName(operation) : "unknown",
      argumentsHash: hashOfArguments(given),
      responseBytes: Buffer.byteLength(json),
      durationMs: Math.round((clock.elapsedMs() - startedMs) * 100) / 100,
      ...statusOf(outcome, envelope),
    };
    return { kind: outcome.kind, envelope, json, row };
  };
}
