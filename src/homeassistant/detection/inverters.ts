import type { InverterOptions, ProfileName } from "../../options/inverters.ts";
import { identityOf } from "../inventory/renames.ts";
import type { EnergySetup } from "../inventory.ts";
import { findBatteries } from "./batteries.ts";
import { brandOf } from "./brands.ts";
import type { Entities } from "./entities.ts";
import { detected, type Finding, fromOption, notFound, type PowerFinding } from "./finding.ts";
import { assignIds, type GivenIds, inverterNameOf } from "./inverter-ids.ts";
import { type Pair, pairUp } from "./pairing.ts";
import { findBatteryPower } from "./power.ts";
import { findRatings, type Ratings } from "./ratings.ts";

export interface InverterSetup extends Ratings {
  id: string;
  name: string;
  options: InverterOptions;
  profile: Finding<ProfileName>;
  /** Both from the level sensor's registry entry. */
  deviceId: string | null;
  configEntryId: string | null;
  level: Finding<string>;
  power: PowerFinding;
  /** What recognises this battery again. */
  marks: readonly string[];
}

function examine({ options, battery }: Pair, path: string, entities: Entities): Omit<InverterSetup, "id" | "name"> {
  const [levelOption, profileOption] = [`${path}.soc_entity`, `${path}.profile`];
  const level =
    fromOption(levelOption, options.soc_entity) ??
    (battery.level && detected(levelOption, battery.level.entityId, battery.level.source)) ??
    notFound<string>(levelOption, battery.candidates);
  const clues = { path, options, dashboard: battery.dashboard, level: entities.get(level.value), entities };
  const entry = clues.level?.entry;
  const marks = [level.value, entry && identityOf(entry), ...(battery.dashboard?.chargedMeters ?? [])];
  return {
    options,
    profile:
      fromOption(profileOption, options.profile) ??
      detected(profileOption, brandOf(clues.level)?.profile, `the integration ${entry?.platform}`) ??
      notFound(profileOption),
    deviceId: entry?.deviceId ?? null,
    configEntryId: entry?.configEntryId ?? null,
    level,
    power: findBatteryPower(clues),
    ...findRatings(clues),
    marks: marks.filter((mark) => typeof mark === "string"),
  };
}

export function findInverters(
  entries: readonly InverterOptions[],
  energy: EnergySetup | null,
  entities: Entities,
  given: GivenIds,
): InverterSetup[] {
  const examined = pairUp(entries, findBatteries(energy?.batteries ?? [], entities)).map((pair, index) => {
    const setup = examine(pair, `inverters[${index}]`, entities);
    const dashboardName = pair.battery.dashboard?.name ?? null;
    return { setup, dashboardName, typedId: pair.options.id, levelEntity: setup.level.value, marks: setup.marks };
  });
  return assignIds(examined, given).flatMap((id, index) => {
    const each = examined[index];
    return each ? [{ id, name: inverterNameOf(id, each), ...each.setup }] : [];
  });
}
