import { z } from "zod";

/** What one way of running the battery gained over another: on the bill with wear, and in energy left stored. */
const gain = z.object({ money: z.number(), storedWh: z.number() });

export type Gain = z.output<typeof gain>;

/** Also the stored form, so a new field needs a default. */
export const dayTotalsSchema = z.object({
  /** Days since 1970-01-01 on the local calendar. */
  day: z.number(),
  controlledMs: z.number(),
  advisedMs: z.number(),
  noBatteryCost: z.number(),
  /** The battery, against having none. */
  battery: gain,
  /** Our commands, against self-consumption, while they were applied. */
  planning: gain,
  /** The same, simulated, while they were only advised. */
  advice: gain,
  /** The least that it cost that day to put a kWh into the battery from the grid. */
  refillPricePerKwh: z.number(),
});

export type DayTotals = z.output<typeof dayTotalsSchema>;

function addGains(one: Gain, other: Gain): Gain {
  return { money: one.money + other.money, storedWh: one.storedWh + other.storedWh };
}

export function addTotals(one: DayTotals, other: DayTotals): DayTotals {
  return {
    day: one.day,
    controlledMs: one.controlledMs + other.controlledMs,
    advisedMs: one.advisedMs + other.advisedMs,
    noBatteryCost: one.noBatteryCost + other.noBatteryCost,
    battery: addGains(one.battery, other.battery),
    planning: addGains(one.planning, other.planning),
    advice: addGains(one.advice, other.advice),
    refillPricePerKwh: Math.min(one.refillPricePerKwh, other.refillPricePerKwh),
  };
}
