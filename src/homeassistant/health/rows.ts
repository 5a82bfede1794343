import type { Fault } from "../../core/fault.ts";
import type { SourceHealth, Verdict } from "../../core/health.ts";
import { faulty, healthRow, OK } from "../../core/health.ts";
import { type Finding, type PowerFinding, question } from "../detection/finding.ts";
import type { Link } from "../link.ts";
import type { CheckedPower } from "../meters/power-checks.ts";
import { knownState, numberOf, unitOf, wattsPer } from "../state-values.ts";
import { missingEntity } from "./faults.ts";

export function sourceOf({ origin, source }: Finding<unknown>, entityIds: readonly string[]): string | null {
  if (entityIds.length === 0) return null;
  return origin === "detected" ? `${entityIds.join(", ")} (${source})` : entityIds.join(", ");
}

export function entityRow(
  id: string,
  finding: Finding<unknown>,
  entityIds: readonly string[],
  link: Link,
  verdict: Verdict,
) {
  const times = entityIds.flatMap((entityId) => link.state(entityId)?.lastUpdatedMs ?? []);
  const updatedAtMs = times.length > 0 ? Math.max(...times) : null;
  return healthRow(id, verdict, { origin: finding.origin, source: sourceOf(finding, entityIds), updatedAtMs });
}

/** What is wrong with entities of any kind. */
export function entityVerdict(finding: Finding<unknown>, entityIds: readonly string[], link: Link): Verdict | null {
  if (!link.connected()) return faulty(link.fault(), "stale");
  const missing = entityIds.find((entityId) => link.state(entityId) === null);
  if (missing) return faulty(missingEntity(missing, finding));
  const silent = entityIds.find((entityId) => knownState(link.state(entityId)) === null);
  return silent ? faulty(noValue(silent), "stale") : null;
}

export function noValue(entityId: string): Fault {
  return {
    cause: `${entityId} has no value at the moment.`,
    cure: "If this lasts, check its device and its integration.",
  };
}

function unitVerdict(entityIds: readonly string[], option: string, link: Link): Verdict | null {
  const wordy = entityIds.find((entityId) => numberOf(link.state(entityId)) === null);
  const unfit = wordy ?? entityIds.find((entityId) => wattsPer(unitOf(link.state(entityId))) === null);
  if (!unfit) return null;
  const unit = unitOf(link.state(unfit));
  const why = unit ? `its unit is ${unit}` : "it has no unit";
  return faulty({
    cause: `${unfit} is no power: ${wordy ? "its state is not a number" : why}.`,
    cure: `Give it a number in W or kW in Home Assistant, or set the option ${option} to a power sensor.`,
  });
}

/** `what` is a noun phrase, and `without` says what is lost without it. */
export function powerRow(
  id: string,
  power: PowerFinding,
  { doubt }: CheckedPower,
  link: Link,
  { what, without }: { what: string; without: string },
): SourceHealth {
  const { value: entityIds, option, candidates } = power;
  if (entityIds) {
    const verdict = entityVerdict(power, entityIds, link) ?? unitVerdict(entityIds, option, link) ?? doubt ?? OK;
    return entityRow(id, power, entityIds, link, verdict);
  }
  if (candidates.length > 0) return healthRow(id, { state: "ambiguous", fault: question(power, what) });
  const fault = {
    cause: `No sensor was found for ${what}, so ${without}.`,
    cure: `Choose a power sensor in the Energy dashboard, or set the option ${option}.`,
  };
  return healthRow(id, { state: "not_configured", fault });
}
