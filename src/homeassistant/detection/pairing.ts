import { DEFAULT_INVERTER_OPTIONS, type InverterOptions, inverterIdOf } from "../../options/inverters.ts";
import type { FoundBattery } from "./batteries.ts";
import { wordsOf } from "./entities.ts";
import { sole } from "./finding.ts";

export interface Pair {
  options: InverterOptions;
  battery: FoundBattery;
}

type Rule = (options: InverterOptions, battery: FoundBattery) => boolean;

const sameLevel: Rule = ({ soc_entity }, { level }) => soc_entity !== undefined && soc_entity === level?.entityId;

const samePower: Rule = ({ power_entity }, { dashboard }) =>
  power_entity !== undefined && power_entity === dashboard?.powerEntity;

const sameName: Rule = ({ id }, { dashboard, level }) => {
  const names = [inverterIdOf(dashboard?.name ?? ""), level?.entityId ?? "", ...(dashboard?.chargedMeters ?? [])];
  return id !== undefined && names.some((name) => wordsOf(name).includes(wordsOf(inverterIdOf(id))));
};

/** Holds only where one entry and one battery are left. An entry that names another sensor may mean another battery. */
const leftOver: Rule = ({ soc_entity }, { level }) => soc_entity === undefined || level === null;

/**
 * Gives each entry of the option `inverters` the battery that it is about. Never by position: the two lists were
 * written at different times. With no entries, every battery found is planned with the defaults.
 */
export function pairUp(entries: readonly InverterOptions[], batteries: readonly FoundBattery[]): Pair[] {
  if (entries.length === 0) return batteries.map((battery) => ({ options: DEFAULT_INVERTER_OPTIONS, battery }));
  const paired = new Map<InverterOptions, FoundBattery>();
  const freeBatteries = () => batteries.filter((battery) => ![...paired.values()].includes(battery));
  const freeEntries = () => entries.filter((entry) => !paired.has(entry));
  for (const rule of [sameLevel, samePower, sameName, leftOver]) {
    for (const entry of freeEntries()) {
      const battery = sole(freeBatteries().filter((each) => rule(entry, each)));
      if (battery && sole(freeEntries().filter((each) => rule(each, battery)))) paired.set(entry, battery);
    }
  }
  const named = new Set(entries.map(({ soc_entity }) => soc_entity));
  const open = freeBatteries().flatMap(({ level, candidates }) => (level ? [level.entityId] : candidates));
  const unknown = { dashboard: null, level: null, candidates: [...new Set(open)].filter((id) => !named.has(id)) };
  return entries.map((options) => ({ options, battery: paired.get(options) ?? unknown }));
}
