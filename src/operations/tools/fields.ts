import * as z from "zod";
import { DECIDERS, REASONS } from "../../core/decision.ts";
import { faultSchema } from "../../core/fault.ts";
import { MODES } from "../../core/modes.ts";
import { round } from "../../core/numbers.ts";

export const noInput = z.strictObject({});

export const inverterIdInput = z.string().min(1).max(64).describe("As in any inverters[].id.");

/** `null` is unknown. */
export const numberOrNull = z.number().nullable();
export const textOrNull = z.string().nullable();

export const faultOutput = faultSchema.nullable();

export const choiceOutput = {
  mode: z.enum(MODES),
  power_w: z.number(),
  decided_by: z.enum(DECIDERS),
  reason_code: z.enum(REASONS),
};

export function roundPrice(perKwh: number): number;
export function roundPrice(perKwh: number | null): number | null;
export function roundPrice(perKwh: number | null): number | null {
  return round(perKwh, 5);
}

export function roundMoney(amount: number): number {
  return round(amount, 4);
}
