import type { Fault } from "../../core/fault.ts";
import type { Setup, Term } from "../detection/setup.ts";
import { agreementOf, storedChanges } from "./agreement.ts";
import type { MeterArchive } from "./archive.ts";
import { type Balance, isImpossibleLoad } from "./balance.ts";
import { type Flows, hasRows, loadTerms } from "./flows.ts";
import { TYPICAL_CAPACITY_WH } from "./power-checks.ts";

const FEWEST_HOURS = 24;
const MOST_NEGATIVE_SHARE = 0.1;
/** No house averages less or more; a unit that is wrong by a thousand gives both. */
const PLAUSIBLE_MEAN_W = [10, 50_000] as const;

const OR_NAME_A_SENSOR = "or set the option consumption.entity to a power or energy sensor of the whole house.";

/** Why a statistic gives no energy, if it does not. */
export function faultOfStatistic(archive: MeterArchive, term: Term): Fault | null {
  const { statisticId } = term;
  const measure = archive.measures.get(statisticId);
  if (measure?.kind === "unreadable" || measure?.kind === "level") {
    const unit = measure.kind === "unreadable" ? measure.unit : "%";
    return {
      cause: `The statistics of ${statisticId} ${unit ? `in ${unit} are neither a power nor a running total of energy` : "have no unit"}.`,
      cure: "Give it the unit W or kW, or the unit Wh, kWh or MWh and the state class total_increasing.",
    };
  }
  if (hasRows(archive, term)) return null;
  return {
    cause: `The recorder has no recent statistics of ${statisticId}.`,
    cure: "Check that it exists, has a state class, and is not excluded from the recorder. A new sensor needs ten minutes.",
  };
}

function faultOfBalance({ loadWh, batteryWh, socPercent }: Balance, flows: Flows): Fault | null {
  const byLevel = agreementOf(batteryWh, storedChanges(socPercent, TYPICAL_CAPACITY_WH));
  if (byLevel?.sign === -1 && flows.house.length === 0) {
    return {
      cause: "The battery's level falls when its meters say that it charges.",
      cure: `Swap the battery's two meters in the Energy dashboard, ${OR_NAME_A_SENSOR}`,
    };
  }
  const known = loadWh.filter((wh) => wh !== null);
  if (known.length < FEWEST_HOURS) return null;
  const from = [...loadTerms(flows), ...flows.car].map(({ statisticId }) => statisticId).join(", ");
  if (known.filter(isImpossibleLoad).length > MOST_NEGATIVE_SHARE * known.length) {
    return {
      cause: `The consumption worked out from ${from} is often negative.`,
      cure: `Check for a meter that is missing, swapped or in the wrong unit, ${OR_NAME_A_SENSOR}`,
    };
  }
  const meanW = known.reduce((total, wh) => total + wh, 0) / known.length;
  if (meanW >= PLAUSIBLE_MEAN_W[0] && meanW <= PLAUSIBLE_MEAN_W[1]) return null;
  return {
    cause: `The consumption worked out from ${from} is far too ${meanW > PLAUSIBLE_MEAN_W[1] ? "high" : "low"} for a house.`,
    cure: "Check their units in Home Assistant: Wh or kWh, W or kW.",
  };
}

/** Why the consumption history is not to be learnt from. */
export function faultOfLoad(archive: MeterArchive, flows: Flows, hourly: Balance): Fault | null {
  const faults = loadTerms(flows).map((term) => faultOfStatistic(archive, term));
  return faults.find((fault) => fault !== null) ?? faultOfBalance(hourly, flows);
}

/** What makes a usable history less than right. */
export function flawOfLoad({ inverters, panelsNamed }: Setup, flows: Flows): Fault | null {
  if (flows.house.length > 0 || flows.grid.length === 0) return null;
  if (panelsNamed && flows.solar.length === 0) {
    return {
      cause: "No meter shows what the panels give, so the consumption is learnt too low and the sun counts twice.",
      cure: `Add the panels to the Energy dashboard, ${OR_NAME_A_SENSOR}`,
    };
  }
  if (flows.battery.length > 0 || inverters.length === 0) return null;
  return {
    cause: "No meter shows what the battery takes and gives, so its charging is learnt as the house's consumption.",
    cure: `Add the battery to the Energy dashboard, ${OR_NAME_A_SENSOR}`,
  };
}
