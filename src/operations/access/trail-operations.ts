import * as z from "zod";
import { accessPhrases } from "../../core/language/phrases/access.ts";
import { CALL_STATUSES } from "../../store/calls.ts";
import { answer, type Call, defineRead, type Operation } from "../operation.ts";
import { pageFacts, pageInput, pageOutput } from "../paging.ts";
import { stamp } from "../times.ts";
import { FOR_ADMINISTRATORS } from "./policy.ts";
import type { Records } from "./records.ts";

const DEFAULT_ROWS = 50;
const input = z.strictObject(pageInput(String(DEFAULT_ROWS)));

export const callsOutput = z.object({
  calls: z.array(
    z.object({
      called_at: z.number(),
      called_at_local: z.string(),
      credential: z.string(),
      origin: z.string(),
      tool: z.string(),
      arguments_sha256: z.string(),
      response_bytes: z.number(),
      duration_ms: z.number(),
      status: z.enum(CALL_STATUSES),
      error_class: z.string().nullable(),
    }),
  ),
  ...pageOutput,
});

export const changesOutput = z.object({
  changes: z.array(
    z.object({
      changed_at: z.number(),
      changed_at_local: z.string(),
      credential: z.string(),
      origin: z.string(),
      tool: z.string(),
      subject: z.string(),
      inverter_id: z.string().nullable(),
      before: z.unknown().describe("What stood before; null is nothing."),
      after: z.unknown().describe("What stands since; null is nothing."),
    }),
  ),
  ...pageOutput,
});

function listCalls(records: Records, callerId: string | null, page: z.output<typeof input>, call: Call) {
  records.audit.flush();
  const { total, rows } = records.calls.newestFirst(callerId, page.limit ?? DEFAULT_ROWS, page.offset);
  return answer(accessPhrases(call.say).calls(total), {
    calls: rows.map((row) => ({
      called_at: row.atMs,
      called_at_local: stamp(row.atMs, call),
      credential: row.credential,
      origin: row.origin,
      tool: row.tool,
      arguments_sha256: row.argumentsHash.toString("hex"),
      response_bytes: row.responseBytes,
      duration_ms: row.durationMs,
      status: row.status,
      error_class: row.errorClass,
    })),
    ...pageFacts(total, page.offset, rows.length),
  });
}

function listChanges({ changes }: Records, page: z.output<typeof input>, call: Call) {
  const { inverterIds } = call.caller;
  const { total, rows } = changes.newestFirst(inverterIds, page.limit ?? DEFAULT_ROWS, page.offset);
  const [newest] = page.offset === 0 ? rows : changes.newestFirst(inverterIds, 1, 0).rows;
  const phrases = accessPhrases(call.say);
  return answer(newest ? phrases.changes(total, newest.atMs, newest.credential) : phrases.noChanges, {
    changes: rows.map(({ atMs, inverterId, ...change }) => ({
      changed_at: atMs,
      changed_at_local: stamp(atMs, call),
      inverter_id: inverterId,
      ...change,
    })),
    ...pageFacts(total, page.offset, rows.length),
  });
}

export function trailOperations(records: Records): Operation[] {
  return [
    defineRead({
      name: "list_activity",
      title: "Own calls",
      description:
        "The calls made with this credential in the last 90 days, newest first, with the status of each. " +
        "Units: bytes and milliseconds. Sign: never negative. Time: epoch ms, with local time beside it. " +
        "Does not know: a call's arguments (only their SHA-256 is kept), or other credentials' calls.",
      path: "privacy/mcp-activity",
      page: "access",
      input,
      output: callsOutput,
      run: (page, call) => listCalls(records, call.caller.id, page, call),
    }),
    defineRead({
      name: "list_changes",
      title: "Change log",
      description:
        "Every write of the last 90 days, newest first: who made it, its origin (mcp, rest, panel, mqtt), before and after. " +
        "Units: in each field's name (W, percent). Sign: power is never negative; the mode gives its direction. " +
        "Time: epoch ms, with local time beside it. " +
        "Does not know: changes made on the inverter itself or in the add-on's options panel, nor the planner's own decisions.",
      path: "audit",
      page: "access",
      input,
      output: changesOutput,
      run: (page, call) => listChanges(records, page, call),
    }),
    defineRead({
      ...FOR_ADMINISTRATORS,
      name: "list_calls",
      title: "Audit trail",
      description: "The calls of every credential, newest first.",
      path: "audit/calls",
      input,
      output: callsOutput,
      run: (page, call) => listCalls(records, null, page, call),
    }),
  ];
}
