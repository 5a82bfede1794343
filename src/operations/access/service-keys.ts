import * as z from "zod";
import type { Fault } from "../../core/fault.ts";
import type { KeyStore } from "../../store/keys.ts";
import { ROLES } from "../operation.ts";

const MAX_KEYS = 100;

// Other callers' names hold a dot or a bracket, or are "anonymous", so that no key can pass for one in the audit trail.
const keyName = z
  .string()
  .trim()
  .normalize()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{N} _-]{0,39}$/u,
    "must be 1 to 40 letters, digits, spaces, _ or -, such as kitchen-tablet",
  )
  .refine((name) => name.toLowerCase() !== "anonymous", "is reserved for callers without a key");

/** What is asked for, from the command line or the dashboard. */
export const keyRequest = z.strictObject({
  name: keyName,
  role: z.enum(ROLES),
  inverter_ids: z.array(z.string().trim().min(1).max(100)).min(1).max(64).optional(),
});

/** Why a key of this name cannot be added. */
export function obstacleToKey(keys: KeyStore, name: string): Fault | null {
  if (keys.named(name))
    return { cause: "A key of that name exists.", cure: "Choose another name, or revoke that key." };
  return keys.all().length >= MAX_KEYS ? { cause: `There are ${MAX_KEYS} keys.`, cure: "Revoke one first." } : null;
}
