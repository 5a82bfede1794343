import * as z from "zod";
import type { Log } from "../runtime/log.ts";
import { durably } from "../store/durably.ts";
import type { Records } from "./access/records.ts";
import { hashOfArguments } from "./access/secrets.ts";
import type { Arguments } from "./arguments.ts";
import type { Seal, Sealed } from "./exchange.ts";
import { logFailure } from "./failure.ts";
import {
  answer,
  type Call,
  type Proposal,
  type Refusal,
  refuse,
  type Unavailable,
  type WriteOperation,
} from "./operation.ts";
import { toolName } from "./twin.ts";

export interface WriteCall extends Arguments {
  operation: WriteOperation;
  call: Call;
  seal: Seal;
  propose(): Proposal<Record<string, unknown>> | Unavailable | Refusal;
}

/** `committed`: its audit row is written already. */
export type Written = Sealed & { committed?: boolean };

const firstResult = z.object({ summary: z.string(), data: z.unknown() });

export function createWriteRunner(records: Records, log: Log): (write: WriteCall) => Promise<Written> {
  const underWay = new Map<string, Promise<Written>>();

  function replay({ input, call, seal }: WriteCall, keyHash: Buffer): Sealed | null {
    const first = records.idempotency.find(keyHash, call.nowMs);
    if (!first) return null;
    if (!first.argumentsHash.equals(hashOfArguments(input))) {
      const reason = "This idempotency_key was used with other arguments in the last 24 hours. Use a new one.";
      return seal(refuse("conflict.idempotency", reason));
    }
    const { summary, data } = firstResult.parse(JSON.parse(first.resultJson));
    return seal(answer(summary, data), true);
  }

  function record(write: WriteCall, proposal: Proposal<object>, { row }: Sealed, keyHash: Buffer | null): void {
    const { atMs, credential, origin, tool } = row;
    // Earlier calls go first, so that the trail stays in order.
    records.audit.flush();
    durably(records.database, () => {
      proposal.commit();
      records.changes.add({ ...proposal.change, atMs, credential, origin, tool }, write.operation.audience === "panel");
      records.calls.add([row]);
      if (!keyHash) return;
      const resultJson = JSON.stringify({ summary: proposal.summary, data: proposal.data });
      records.idempotency.add(keyHash, atMs, { argumentsHash: hashOfArguments(write.input), resultJson });
    });
  }

  // Once a write stands, to report a failure would be untrue, and would invite a second.
  function commit(write: WriteCall, proposal: Proposal<object>, keyHash: Buffer | null): Written {
    const sealed = write.seal(answer(proposal.summary, { ...proposal.data, ...proposal.secret }));
    const { tool, credential } = sealed.row;
    let committed = false;
    try {
      record(write, proposal, sealed, keyHash);
      committed = true;
    } catch (error) {
      if (!proposal.perform) throw error;
      logFailure(log, `Recording ${tool} by ${credential}`, error, write.input);
    }
    try {
      proposal.takeEffect();
    } catch (error) {
      logFailure(log, `Taking up ${tool}`, error, write.input);
    }
    return { ...sealed, committed };
  }

  // Only `perform` waits, so no other call can come between an ordinary proposal and its commit.
  async function attempt(write: WriteCall, keyHash: Buffer | null): Promise<Written> {
    const replayed = keyHash && replay(write, keyHash);
    if (replayed) return replayed;
    const proposal = write.propose();
    if (proposal.kind !== "proposal") return write.seal(proposal);
    if (write.controls.dry_run) return write.seal(answer(proposal.dryRunSummary, proposal.data));
    const obstacle = proposal.perform && (await proposal.perform());
    return obstacle ? write.seal(obstacle) : commit(write, proposal, keyHash);
  }

  return async (write) => {
    const { dry_run, idempotency_key } = write.controls;
    if (dry_run || idempotency_key === undefined) return attempt(write, null);
    const keyHash = hashOfArguments([write.call.caller.id, toolName(write.operation), idempotency_key]);
    const turn = keyHash.toString("base64");
    while (underWay.has(turn)) await underWay.get(turn)?.catch(() => null);
    const attempted = attempt(write, keyHash).finally(() => underWay.delete(turn));
    underWay.set(turn, attempted);
    return attempted;
  };
}
