import * as z from "zod";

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

/** How a slot went for a battery that was run in one way. */
export interface Outcome {
  /** The grid bill and wear. */
  cost: number;
  startWh: number;
  endWh: number;
}

export interface SlotOutcomes {
  day: number;
  durationMs: number;
  controlled: boolean;
  refillPricePerKwh: number;
  noBatteryCost: number;
  actual: Outcome;
  plain: Outcome;
  planned: Outcome;
}

const NO_GAIN: Gain = { money: 0, storedWh: 0 };

function gainOver(base: Outcome, better: Outcome): Gain {
  return { money: base.cost - better.cost, storedWh: better.endWh - better.startWh - (base.endWh - base.startWh) };
}

/** `battery` and `planning` always add up to what really happened. `advice` is simulated on both sides. */
export function totalsOf(outcomes: SlotOutcomes): DayTotals {
  const { day, durationMs, controlled, refillPricePerKwh, noBatteryCost, actual, plain, planned } = outcomes;
  return {
    day,
    controlledMs: controlled ? durationMs : 0,
    advisedMs: controlled ? 0 : durationMs,
    noBatteryCost,
    battery: gainOver({ cost: noBatteryCost, startWh: 0, endWh: 0 }, controlled ? plain : actual),
    planning: controlled ? gainOver(plain, actual) : NO_GAIN,
    advice: controlled ? NO_GAIN : gainOver(plain, planned),
    refillPricePerKwh,
  };
}

/** One entry for each day, in the order in which they first occur. */
export function byDay(totals: readonly DayTotals[]): DayTotals[] {
  const days = new Map<number, DayTotals>();
  for (const part of totals) {
    const sofar = days.get(part.day);
    days.set(part.day, sofar ? addTotals(sofar, part) : part);
  }
  return [...days.values()];
}
