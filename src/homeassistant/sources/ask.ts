import type { Fault } from "../../core/fault.ts";
import { withFullStop } from "../../core/fault.ts";
import { isMapping } from "../../core/plain-data.ts";
import { MINUTE_MS, SECOND_MS } from "../../core/time.ts";
import { LinkError } from "../link.ts";
import { failed, faultOf } from "./entity-tap.ts";
import { type FeedSetup, timeZoneOf } from "./feed.ts";
import type { Catch, Tap } from "./follow.ts";
import { CHECK_INTEGRATION } from "./health.ts";
import type { Payload, Reading } from "./payload.ts";

const FIRST_RETRY_MS = 5 * MINUTE_MS;
/** Pulls come on a beat, and a wait that ends just after one should not cost a whole beat more. */
const SLACK_MS = 10 * SECOND_MS;

interface Question {
  send(): Promise<unknown>;
  read(payload: Payload): Reading | null;
}

/** Calls an action or a command. A refusal, or a reply that makes no sense, is a fault. */
export async function ask(subject: string, { link, clock }: FeedSetup, { send, read }: Question): Promise<Catch> {
  try {
    const fields = await send();
    const reading = isMapping(fields) && read({ fields, timeZone: timeZoneOf(link), writtenAtMs: clock.nowMs() });
    return reading ? { readings: [reading], fault: null } : failed(`${subject} gave no series.`, CHECK_INTEGRATION);
  } catch (error) {
    if (!(error instanceof LinkError)) return { readings: [], fault: faultOf(error, `The reply of ${subject}`) };
    return failed(`${subject} failed: ${withFullStop(error.message.slice(0, 200))}`, CHECK_INTEGRATION);
  }
}

/** For what Home Assistant answers from its own memory. A failure is tried again sooner, at first. */
export function pollingTap(call: () => Promise<Catch>, everyMs: number, { clock, link }: FeedSetup): Tap {
  let dueMs = 0;
  let failures = 0;
  let fault: Fault | null = null;
  return {
    entityIds: [],
    async pull() {
      if (clock.elapsedMs() < dueMs) return { readings: [], fault };
      const caught = await call();
      fault = caught.fault;
      failures = fault ? failures + 1 : 0;
      const waitMs = fault ? Math.min(everyMs, FIRST_RETRY_MS * 2 ** (failures - 1)) : everyMs;
      dueMs = link.connected() ? clock.elapsedMs() + waitMs - SLACK_MS : 0;
      return caught;
    },
  };
}
