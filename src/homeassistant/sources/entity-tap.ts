import type { Fault } from "../../core/fault.ts";
import { OwnerError } from "../../runtime/owner-error.ts";
import type { EntityState, Link } from "../link.ts";
import type { Kept } from "./archive.ts";
import type { Catch, Tap } from "./follow.ts";
import { CHECK_INTEGRATION } from "./health.ts";
import type { Payload, Reading } from "./payload.ts";

interface EntityTapSetup {
  link: Link;
  /** The first must work. The others, such as tomorrow's, may be absent or empty. */
  entityIds: readonly string[];
  /** The option that would name another entity. */
  option: string;
  read(state: EntityState, kept: Kept): Omit<Catch, "saidAtMs">;
}

export function payloadOf(state: EntityState, timeZone: string): Payload {
  return { fields: state.attributes, timeZone, writtenAtMs: state.lastUpdatedMs };
}

export function faultOf(error: unknown, subject: string): Fault {
  if (!(error instanceof OwnerError)) throw error;
  return { cause: `${subject} cannot be read. ${error.fault.cause}`, cure: error.fault.cure };
}

export function failed(cause: string, cure: string): Catch {
  return { readings: [], fault: { cause, cure } };
}

export function unavailable({ entityId, state }: EntityState): Catch {
  return failed(`${entityId} is ${state}.`, CHECK_INTEGRATION);
}

export function isLive({ state }: EntityState): boolean {
  return state !== "unavailable" && state !== "unknown";
}

export function entityTap({ link, entityIds, option, read }: EntityTapSetup): Tap {
  function readOne(entityId: string, kept: Kept): Catch {
    const state = link.state(entityId);
    if (!state) {
      const cure = `Enable the entity, or correct ${option}: Developer tools > States lists the ids.`;
      return failed(`Home Assistant has no entity ${entityId}.`, cure);
    }
    if (state.state === "unavailable") return unavailable(state);
    try {
      return { ...read(state, kept), saidAtMs: state.lastUpdatedMs };
    } catch (error) {
      return { readings: [], fault: faultOf(error, entityId) };
    }
  }

  return {
    entityIds,
    async pull(kept) {
      const catches = entityIds.map((entityId) => readOne(entityId, kept));
      const oldestFirst = catches
        .filter(({ readings }) => readings.some(({ rows }) => rows.length > 0))
        .sort((one, other) => (one.saidAtMs ?? 0) - (other.saidAtMs ?? 0));
      const readings: Reading[] = oldestFirst.flatMap((caught) => caught.readings);
      return { readings, saidAtMs: oldestFirst.at(-1)?.saidAtMs, fault: catches[0]?.fault ?? null };
    },
  };
}
