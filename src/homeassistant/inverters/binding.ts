import type { Fault } from "../../core/fault.ts";
import { MODES, type Mode } from "../../core/modes.ts";
import type { InverterOptions } from "../../options/inverters.ts";
import { OwnerError } from "../../runtime/owner-error.ts";
import type { RegistryEntry } from "../inventory.ts";
import { CONVERTERS, type Profile, type ProfileEntity, roleOf, type Step } from "./profile.ts";

export interface InverterToBind {
  id: string;
  options: InverterOptions;
  /** The option, or else the brand that was detected. */
  profile: { value: Profile["id"] | null };
  /** The level sensor, which tells this inverter's entities from those of a second one. */
  level: { value: string | null };
}

interface BoundEntity {
  entityId: string;
  deviceId: string | null;
}

/** A profile with the entities of one inverter. */
export interface Binding {
  inverterId: string;
  profile: Profile;
  chosenByOwner: boolean;
  entities: ReadonlyMap<string, BoundEntity>;
  /** From the options, for a battery without a voltage sensor. */
  voltage: number | null;
  /** The profile's modes, as far as the owner allows them. */
  allowedModes: readonly Mode[];
  /** Why an allowed mode cannot be commanded. */
  missing: ReadonlyMap<Mode, Fault>;
}

const SEPARATORS = /[\s,;]+/;

function allowedModes(profile: Profile, { id, options }: InverterToBind): Mode[] {
  const text = options.modes?.toLowerCase().replace(/(self|grid|limit)[ -](?=c)/g, "$1_");
  const listed = text?.split(/[\s,;"'[\]]+/).filter(Boolean);
  const unknown = listed?.find((word) => !MODES.some((mode) => mode === word));
  if (unknown) {
    throw new OwnerError(`The modes of inverter ${id} include "${unknown}".`, `List some of ${MODES.join(", ")}.`);
  }
  return MODES.filter(
    (mode) => mode === "self_consumption" || (profile.modes[mode] && (listed?.includes(mode) ?? true)),
  );
}

function namedEntities(profile: Profile, { id, options }: InverterToBind): Map<string, string> {
  const named = new Map<string, string>();
  if (options.script && profile.entities.script) named.set("script", options.script);
  if (options.readback_entity && profile.entities.readback) named.set("readback", options.readback_entity);
  const text = options.profile_entities?.toLowerCase().replace(/\s*[=:]\s*/g, "=") ?? "";
  for (const pair of text.split(SEPARATORS).filter(Boolean)) {
    const [, role = "", entityId = ""] = /^(\w+)=(\w+\.\w+)$/.exec(pair) ?? [];
    if (!Object.hasOwn(profile.entities, role)) {
      throw new OwnerError(
        `The profile_entities of inverter ${id} include "${pair}".`,
        `Write name=entity_id, with these names: ${Object.keys(profile.entities).join(", ")}.`,
      );
    }
    named.set(role, entityId);
  }
  for (const [role, entityId] of named) {
    const domain = profile.entities[role]?.domain;
    const helper = domain === "switch" ? "input_boolean" : `input_${domain}`;
    if (domain !== "sensor" && ![domain, helper].includes(domainOf(entityId))) {
      throw new OwnerError(`Inverter ${id} has ${entityId} as its ${role}.`, `Name a ${domain} entity.`);
    }
  }
  return named;
}

export function domainOf(entityId: string): string {
  return entityId.slice(0, entityId.indexOf("."));
}

function matches(entry: RegistryEntry, { domain, keys }: ProfileEntity): boolean {
  const uniqueId = `_${entry.uniqueId}`.toLowerCase().replaceAll("-", "_");
  const hasKey = (key: string) => entry.translationKey === key || uniqueId.endsWith(`_${key}`);
  return domainOf(entry.entityId) === domain && keys.some(hasKey);
}

/** One config entry may hold several inverters. Their unique ids then begin with their serial numbers. */
function kinship(entry: RegistryEntry, anchor: RegistryEntry | undefined): number {
  if (!anchor) return 0;
  if (anchor.deviceId && entry.deviceId === anchor.deviceId) return Number.POSITIVE_INFINITY;
  const [one, other] = [entry.uniqueId ?? "", anchor.uniqueId ?? ""];
  let shared = 0;
  while (shared < one.length && one[shared] === other[shared]) shared++;
  return shared;
}

function find(profile: Profile, role: string, family: readonly RegistryEntry[], anchor: RegistryEntry | undefined) {
  const wanted = profile.entities[role];
  const candidates = family.filter((entry) => wanted && matches(entry, wanted));
  const closest = Math.max(...candidates.map((entry) => kinship(entry, anchor)));
  const [entry, rival] = candidates.filter((candidate) => kinship(candidate, anchor) === closest);
  const nameIt = `Name it in the inverter's profile_entities, as ${role}=<entity id>.`;
  if (!entry) {
    const cause = `The ${profile.name} profile finds no ${wanted?.domain} entity for "${wanted?.keys[0] ?? role}".`;
    return {
      cause,
      cure: wanted?.keys.length ? `${profile.setup} ${nameIt.replace("Name", "Or name")}` : profile.setup,
    };
  }
  if (rival) return { cause: `Both ${entry.entityId} and ${rival.entityId} could be the ${role}.`, cure: nameIt };
  if (entry.disabled) return { cause: `${entry.entityId} is disabled.`, cure: "Enable it in Home Assistant." };
  return { entityId: entry.entityId, deviceId: entry.deviceId };
}

function rolesNeeded(profile: Profile, step: Step, hasVoltage: boolean): string[] {
  const role = roleOf(step);
  if ("action" in step) return step.power_at_most ? [role, step.power_at_most] : [role];
  const converts = "set" in step && String(step.to).endsWith("power");
  const converter = converts ? CONVERTERS[profile.entities[role]?.unit ?? ""] : undefined;
  return converter && !(converter === "voltage" && hasVoltage) ? [role, converter] : [role];
}

/** Throws an `OwnerError` for an option that cannot be understood. */
export function bind(profile: Profile, setup: InverterToBind, registry: readonly RegistryEntry[]): Binding {
  const ofBrand = registry.filter((entry) => profile.platforms.includes(entry.platform));
  const anchor = ofBrand.find((entry) => entry.entityId === setup.level.value);
  const family = ofBrand.filter((entry) => !anchor?.configEntryId || entry.configEntryId === anchor.configEntryId);
  const named = namedEntities(profile, setup);
  const entities = new Map<string, BoundEntity>();
  const faults = new Map<string, Fault>();
  for (const role of Object.keys(profile.entities)) {
    const entityId = named.get(role);
    const found = entityId
      ? { entityId, deviceId: registry.find((entry) => entry.entityId === entityId)?.deviceId ?? null }
      : find(profile, role, family, anchor);
    if (found.entityId === undefined) faults.set(role, found);
    else entities.set(role, found);
  }

  const voltage = setup.options.battery_voltage ?? null;
  const allowed = allowedModes(profile, setup);
  const missing = new Map<Mode, Fault>();
  for (const mode of allowed) {
    if (mode === "self_consumption") continue;
    const roles = profile.modes[mode]?.steps.flatMap((step) => rolesNeeded(profile, step, voltage !== null)) ?? [];
    const needed = [...roles, ...profile.requires.map(({ entity }) => entity)];
    const fault = needed.map((role) => faults.get(role)).find(Boolean);
    if (fault) missing.set(mode, fault);
  }
  const chosenByOwner = Boolean(setup.options.profile ?? setup.options.script);
  return { inverterId: setup.id, profile, chosenByOwner, entities, voltage, allowedModes: allowed, missing };
}
