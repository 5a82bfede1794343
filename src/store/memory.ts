import type * as z from "zod";
import type { Log } from "../runtime/log.ts";
import { messageOf } from "../runtime/owner-error.ts";
import type { Document, Documents } from "./documents.ts";

/** A document that only helps after a restart, so that a full disk must not stop the work in hand. */
export function openMemory<Value>(
  name: string,
  schema: z.ZodType<Value>,
  { documents, log }: { documents: Documents; log: Log },
): Document<Value> {
  const document = documents.open(name, schema);
  return {
    read: document.read,
    write(value) {
      try {
        document.write(value);
      } catch (error) {
        log.debug(`${name} could not be saved: ${messageOf(error)}`);
      }
    },
  };
}
