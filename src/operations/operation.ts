import type * as z from "zod";
import type { Locale } from "../core/language/locale.ts";
import type { Speech } from "../core/language/speech.ts";

export type Permission = "mcp.read" | "mcp.write" | "mcp.setup";

export const ROLES = ["viewer", "operator", "admin"] as const;

export type Role = (typeof ROLES)[number];
export type Origin = "mcp" | "rest" | "panel" | "mqtt";

export const ERROR_CODES = [
  "validation.input",
  "not_found",
  "permission.denied",
  "conflict.idempotency",
  "conflict.state",
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

export interface Caller {
  /** What vouches for it. A `user` is a person in the dashboard, and `voice` is Home Assistant's own MCP client. */
  kind: "anonymous" | "token" | "key" | "voice" | "user" | "automation";
  /** Unlike a name, never used again by another credential. */
  id: string;
  /** The credential's name, never its secret. */
  name: string;
  role: Role;
  origin: Origin;
  /** The inverters that it may know of. `null` is all. */
  inverterIds: readonly string[] | null;
}

export interface Call {
  caller: Caller;
  nowMs: number;
  locale: Locale;
  say: Speech;
}

export interface Answer<Data> {
  kind: "answer";
  /** One sentence fit to be spoken. */
  summary: string;
  data: Data;
}

/** Nothing to answer with yet. `reason` names the condition and when to retry. */
export interface Unavailable {
  kind: "unavailable";
  summary: string;
  reason: string;
}

export interface Refusal {
  kind: "refusal";
  code: ErrorCode;
  reason: string;
}

/** A write that has been worked out but not made. A dry run stops here. */
export interface Proposal<Data> {
  kind: "proposal";
  summary: string;
  dryRunSummary: string;
  data: Data;
  /** Laid over `data` in the first reply alone: not in a dry run or a replay, and never stored. */
  secret?: Partial<Data>;
  /** For the change log, which every reader may see: no secret belongs here. */
  change: { subject: string; inverterId: string | null; before: unknown; after: unknown };
  /**
   * For a write that lives outside the database, such as the add-on's options. Runs first; all but `null` ends the call.
   * After `null` the write counts as made, even if its record cannot be stored.
   */
  perform?(): Promise<Unavailable | Refusal | null>;
  /** Runs inside the transaction that also holds the audit row, so it touches nothing but the database. */
  commit(): void;
  /** Runs once that transaction has committed. */
  takeEffect(): void;
}

interface Described<Input extends z.ZodObject, Output extends z.ZodObject> {
  /** Without the `batcontrol_` prefix. */
  name: string;
  title: string;
  /** States the unit, the sign, the time base, and what the tool does not know. */
  description: string;
  /** Its REST twin, below /api/v1/. `{id}` is the argument `inverter_id`, `{name}` is `name`. */
  path: string;
  /** Flat and strict. The dispatcher answers `not_found` for an `inverter_id` that the caller cannot see. */
  input: Input;
  /** The shape of `data`. */
  output: Output;
  /** The dashboard's page for the same thing. */
  page: "now" | "journal" | "savings" | "health" | "control" | "setup" | "access";
  /** `voice`: also in the short list for Home Assistant's own client. `panel`: for the dashboard alone, and no tool. */
  audience?: "voice" | "panel";
}

interface ReadOperation<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodObject = z.ZodObject>
  extends Described<Input, Output> {
  kind: "read";
  permission: Permission;
  run(input: z.output<Input>, call: Call): ReadOutcome<z.output<Output>> | Promise<ReadOutcome<z.output<Output>>>;
}

export type ReadOutcome<Data> = Answer<Data> | Unavailable | Refusal;

/** The dispatcher adds `dry_run` and `idempotency_key`. One without `inverter_id` concerns the whole house. */
export interface WriteOperation<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodObject = z.ZodObject>
  extends Described<Input, Output> {
  kind: "write";
  permission: Exclude<Permission, "mcp.read">;
  propose(input: z.output<Input>, call: Call): Proposal<z.output<Output>> | Unavailable | Refusal;
}

export type Operation = ReadOperation | WriteOperation;

export function defineRead<Input extends z.ZodObject, Output extends z.ZodObject>(
  operation: Omit<ReadOperation<Input, Output>, "kind" | "permission"> & { permission?: Permission },
): Operation {
  return { kind: "read", permission: "mcp.read", ...operation };
}

export function defineWrite<Input extends z.ZodObject, Output extends z.ZodObject>(
  operation: Omit<WriteOperation<Input, Output>, "kind">,
): Operation {
  return { kind: "write", ...operation };
}

export function answer<Data>(summary: string, data: Data): Answer<Data> {
  return { kind: "answer", summary, data };
}

export function unavailable(summary: string, reason: string): Unavailable {
  return { kind: "unavailable", summary, reason };
}

export function refuse(code: ErrorCode, reason: string): Refusal {
  return { kind: "refusal", code, reason };
}

export function maySee(caller: Caller, inverterId: string): boolean {
  return caller.inverterIds?.includes(inverterId) ?? true;
}
