import * as z from "zod";
import type { EntityState } from "../link.ts";
import { knownState } from "../state-values.ts";

const readback = z.union([
  z.object({ entityId: z.string(), number: z.number(), tolerance: z.number() }),
  z.object({ entityId: z.string(), text: z.string(), prefix: z.boolean() }),
]);

/** One call to Home Assistant. It is stored, so that a later start can let go whatever became of the options. */
export const writeSchema = z.object({
  role: z.string(),
  entityId: z.string(),
  action: z.string(),
  data: z.record(z.string(), z.unknown()),
  readback: readback.nullable(),
  /** Sent even where the entity already reads so. */
  always: z.boolean(),
  refresh: z.boolean(),
});

export type Write = z.output<typeof writeSchema>;
export type Readback = z.output<typeof readback>;

/** A helper's "Grid charge" is `grid_charge`. */
export function comparable(text: string): string {
  return text.toLowerCase().replace(/[ -]/g, "_");
}

/** `null` while the entity says nothing. */
export function readsAs(expected: Readback, entity: EntityState | null): boolean | null {
  const state = knownState(entity);
  if (state === null) return null;
  if ("number" in expected) {
    // -1 means "no limit", which is nowhere near 0.
    return Math.abs(Number(state) - expected.number) <= expected.tolerance && Number(state) < 0 === expected.number < 0;
  }
  const [actual, text] = [comparable(state), comparable(expected.text)];
  return expected.prefix ? actual.startsWith(text) : actual === text;
}

export function setsNumber({ readback }: Write): boolean {
  return readback !== null && "number" in readback;
}

export function expectedValue(expected: Readback): string {
  return "number" in expected ? String(expected.number) : expected.text;
}
