import type * as z from "zod";
import { messageOf } from "../../runtime/owner-error.ts";
import type { FeedSetup } from "./feed.ts";

/** A document that only helps after a restart, so that a full disk must not stop prices or forecasts. */
export function openMemory<Value>(name: string, schema: z.ZodType<Value>, { documents, log }: FeedSetup) {
  const document = documents.open(name, schema);
  return {
    read: document.read,
    write(value: Value): void {
      try {
        document.write(value);
      } catch (error) {
        log.debug(`${name} could not be saved: ${messageOf(error)}`);
      }
    },
  };
}
