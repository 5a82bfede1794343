import { type ComparedSlot, compare, type Outset } from "../../backtest/compare.ts";
import { recordedScenario } from "../../backtest/recorded.ts";
import { conditionsOf } from "../../backtest/scenario.ts";
import { type Site, socPercentAt, storedWhAt } from "../../core/battery.ts";
import { billFor } from "../../core/bill.ts";
import { HISTORY_DAYS } from "../../core/forecast/build.ts";
import { localTime } from "../../core/local-time.ts";
import type { Mode } from "../../core/modes.ts";
import { byDay, type DayTotals, type Outcome, totalsOf } from "../../core/savings/day-totals.ts";
import { RECORD_MS, type SlotRecord } from "../../core/savings/slot-record.ts";
import { DAY_MS, HORIZON_MS, MINUTE_MS } from "../../core/time.ts";

/** The pooled batteries in their house. */
export interface Household extends Site {
  modes: readonly Mode[];
  timeZone: string;
}

export type Advice = Pick<Outset, "previous" | "excessCommands">;

export interface Settlement {
  levels: Pick<SlotRecord, "startMs" | "plainSocPercent" | "advisedSocPercent">[];
  earned: DayTotals[];
  /** The advice for the last slot, from which the next settlement goes on. */
  advice: Advice;
}

/** Home Assistant's statistics of a slot are complete by then. */
const SETTLING_MS = 10 * MINUTE_MS;
const RECENT_MS = 2 * DAY_MS;
const MOST_SLOTS = DAY_MS / RECORD_MS;

function isDue(records: readonly SlotRecord[], index: number, nowMs: number): boolean {
  const [record, next] = [records[index], records[index + 1]];
  if (!record || !next || record.plainSocPercent !== null || next.startMs + SETTLING_MS > nowMs) return false;
  const measured = record.loadWh !== null && record.solarWh !== null && record.startSocPercent !== null;
  return measured && record.importPrice !== null && next.startSocPercent !== null;
}

/** Oldest first, but for the last days: a first start has weeks to count, and those are asked about first. */
function nextDue(records: readonly SlotRecord[], nowMs: number): number {
  function since(first: number): number {
    for (let index = first; index < records.length; index++) if (isDue(records, index, nowMs)) return index;
    return -1;
  }
  const recent = since(Math.max(0, Math.ceil((nowMs - RECENT_MS - (records[0]?.startMs ?? 0)) / RECORD_MS)));
  return recent >= 0 ? recent : since(0);
}

export function slotTotals(home: Household, compared: ComparedSlot, actual: Outcome, controlled: boolean): DayTotals {
  return totalsOf({
    ...compared,
    actual,
    controlled,
    day: localTime(compared.slot.startMs, home.timeZone).day,
    durationMs: RECORD_MS,
    refillPricePerKwh: compared.slot.importPrice / home.battery.chargeEfficiency,
  });
}

/** With no meter on the battery, its flow is what the change in level implies. */
function flowWh({ battery }: Site, measuredWh: number | null, changeWh: number): number {
  return measuredWh ?? (changeWh > 0 ? changeWh / battery.chargeEfficiency : changeWh * battery.dischargeEfficiency);
}

/**
 * Works out what the next unbroken run of uncounted slots earned, a day's worth at most. The two simulated batteries
 * go on from the slot before, or after a gap from the measured level. Yields after each plan.
 */
export function* settle(
  records: readonly SlotRecord[],
  home: Household,
  advice: Advice,
  nowMs: number,
): Generator<void, Settlement | null> {
  let index = nextDue(records, nowMs);
  const first = records[index];
  if (!first) return null;
  const near = ({ startMs }: SlotRecord) =>
    startMs >= first.startMs - HISTORY_DAYS * DAY_MS && startMs < first.startMs + DAY_MS + HORIZON_MS;
  const scenario = recordedScenario(records.filter(near), home, first.startMs);
  yield;
  const stored = (socPercent: number | null | undefined) =>
    storedWhAt(home.battery, socPercent ?? first.startSocPercent ?? 0);
  const before = records[index - 1];
  const outset = {
    plainWh: stored(before?.plainSocPercent),
    plannedWh: stored(before?.advisedSocPercent),
    ...advice,
    modes: home.modes,
  };
  const settlement: Settlement = { levels: [], earned: [], advice };
  for (const compared of compare(scenario, outset)) {
    const { startSocPercent, batteryWh, controlled } = records[index] ?? first;
    const [startWh, endWh] = [stored(startSocPercent), stored(records[++index]?.startSocPercent)];
    const { cost } = billFor(home, conditionsOf(scenario, compared.slot), flowWh(home, batteryWh, endWh - startWh));
    settlement.earned.push(slotTotals(home, compared, { cost, startWh, endWh }, controlled));
    settlement.advice = { previous: compared.command, excessCommands: compared.excessCommands };
    settlement.levels.push({
      startMs: compared.slot.startMs,
      plainSocPercent: socPercentAt(home.battery, compared.plain.endWh),
      advisedSocPercent: socPercentAt(home.battery, compared.planned.endWh),
    });
    if (settlement.levels.length === MOST_SLOTS || !isDue(records, index, nowMs)) break;
    yield;
  }
  return { ...settlement, earned: byDay(settlement.earned) };
}
