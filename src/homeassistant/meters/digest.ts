import type { Fault } from "../../core/fault.ts";
import type { MeterHistory } from "../../core/readings.ts";
import { emptySeries } from "../../core/series.ts";
import { DAY_MS } from "../../core/time.ts";
import { type Setup, termsOf } from "../detection/setup.ts";
import type { MeterArchive } from "./archive.ts";
import { balanceOf, historyOf } from "./balance.ts";
import { faultOfLoad, faultOfStatistic, flawOfLoad } from "./doubts.ts";
import { flowsOf, loadTerms } from "./flows.ts";
import { checkPowers, type PowerChecks, UNCHECKED } from "./power-checks.ts";
import { tableOf } from "./table.ts";

/** All that is learnt from the recorder's rows. */
export interface Digest {
  history: MeterHistory;
  checks: PowerChecks;
  /** The statistics that the load is added up from, and those of the car that are taken off. */
  loadIds: readonly string[];
  carIds: readonly string[];
  loadDays: number;
  loadFault: Fault | null;
  carFault: Fault | null;
}

export function emptyDigest(slotMs: number): Digest {
  const none = emptySeries(slotMs);
  const history = { loadWh: none, solarWh: none, batteryWh: none, socPercent: none };
  return { history, checks: UNCHECKED, loadIds: [], carIds: [], loadDays: 0, loadFault: null, carFault: null };
}

export function digestOf(archive: MeterArchive, setup: Setup, timeZone: string, slotMs: number): Digest {
  const hours = tableOf(archive, "hour", timeZone);
  const recent = tableOf(archive, "5minute", timeZone);
  const checks = checkPowers(setup, hours);
  const flows = flowsOf(setup, archive, checks);
  const hourly = balanceOf(hours, flows, setup.inverters);
  const history = historyOf([hours, hourly], [recent, balanceOf(recent, flows, setup.inverters)], slotMs);
  const fault = faultOfLoad(archive, flows, hourly);
  const carFaults = termsOf(setup.carMeters.value).map((term) => faultOfStatistic(archive, term));
  return {
    history: fault ? { ...history, loadWh: emptySeries(slotMs) } : history,
    checks,
    loadIds: loadTerms(flows).map(({ statisticId }) => statisticId),
    carIds: flows.car.map(({ statisticId }) => statisticId),
    loadDays: (history.loadWh.values.filter((wh) => wh !== null).length * slotMs) / DAY_MS,
    loadFault: fault ?? flawOfLoad(setup, flows),
    carFault: carFaults.find((each) => each !== null) ?? null,
  };
}
