import type { SourceHealth } from "../../core/health.ts";
import { faulty, healthRow, OK, type Verdict } from "../../core/health.ts";
import type { Finding } from "../detection/finding.ts";
import type { InverterSetup } from "../detection/inverters.ts";
import type { Link } from "../link.ts";
import { levelFault, ratingsFault } from "../live/battery.ts";
import type { Level } from "../live/level.ts";
import type { PowerChecks } from "../meters/power-checks.ts";
import { entityVerdict, noValue, powerRow, sourceOf } from "./rows.ts";

const NO_BATTERY = healthRow("inverters", {
  state: "not_configured",
  fault: {
    cause: "No battery was found in Home Assistant.",
    cure: "Add it to the Energy dashboard, or add an entry with its soc_entity to the option inverters.",
  },
});

function levelVerdict(inverter: InverterSetup, level: Level, link: Link): Verdict {
  const { value: entityId, candidates } = inverter.level;
  if (level.status === "live") return OK;
  if (level.status === "held" && entityId) {
    return entityVerdict(inverter.level, [entityId], link) ?? { state: "stale", fault: noValue(entityId) };
  }
  const fault = levelFault(inverter, level, link);
  if (entityId === null) return { state: candidates.length > 0 ? "ambiguous" : "not_configured", fault };
  return { state: level.status === "frozen" ? "stale" : "fault", fault };
}

function levelRow(inverter: InverterSetup, level: Level, link: Link): SourceHealth {
  const { origin, value } = inverter.level;
  const source = sourceOf(inverter.level, value ? [value] : []);
  return healthRow(`soc:${inverter.id}`, levelVerdict(inverter, level, link), {
    origin,
    source,
    updatedAtMs: level.updatedAtMs,
  });
}

function ratingsRow(inverter: InverterSetup): SourceHealth {
  const { id, capacityWh, maxChargeW, maxDischargeW } = inverter;
  const told = ({ value, source }: Finding<number>, unit: string) =>
    value === null ? [] : `${value} ${unit} (${source})`;
  const source =
    [told(capacityWh, "Wh"), told(maxChargeW, "W in"), told(maxDischargeW, "W out")].flat().join(", ") || null;
  return healthRow(`battery:${id}`, faulty(ratingsFault(inverter), "not_configured") ?? OK, {
    origin: capacityWh.origin,
    source,
  });
}

export function batteryRows(
  inverters: readonly InverterSetup[],
  levels: readonly Level[],
  checks: PowerChecks,
  link: Link,
): SourceHealth[] {
  if (inverters.length === 0) return [NO_BATTERY];
  return inverters.flatMap((inverter, index) => {
    const { id, power } = inverter;
    const level = levels[index];
    const words = { what: `the power of the battery "${id}"`, without: "what it really does cannot be seen" };
    return [
      ...(level ? [levelRow(inverter, level, link)] : []),
      ratingsRow(inverter),
      powerRow(`battery_power:${id}`, power, checks(power), link, words),
    ];
  });
}
