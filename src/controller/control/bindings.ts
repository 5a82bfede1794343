import type { Fault } from "../../core/fault.ts";
import type { RegistryEntry } from "../../homeassistant/inventory.ts";
import type { InverterToBind } from "../../homeassistant/inverters/binding.ts";
import { type Binding, bind } from "../../homeassistant/inverters/binding.ts";
import { roleOf } from "../../homeassistant/inverters/profile.ts";
import { loadProfile } from "../../homeassistant/inverters/profile-files.ts";
import { OwnerError } from "../../runtime/owner-error.ts";
import { noProfile } from "./faults.ts";

function bindOne(setup: InverterToBind, registry: readonly RegistryEntry[]): Binding | Fault {
  const profileId = setup.options.profile ?? (setup.options.script ? "script" : setup.profile.value);
  try {
    return profileId ? bind(loadProfile(profileId), setup, registry) : noProfile(setup.id);
  } catch (error) {
    if (error instanceof OwnerError) return error.fault;
    throw error;
  }
}

/** A script is told which inverter is meant, so several may share one. They may not share what it reports to. */
function ownEntities(binding: Binding | Fault): string[] {
  if ("cause" in binding) return [];
  const roles = binding.profile.id === "script" ? ["readback"] : binding.profile.self_consumption.map(roleOf);
  return roles.flatMap((role) => binding.entities.get(role)?.entityId ?? []);
}

/** Each inverter with its profile and entities, or with the reason why it cannot be commanded. */
export function bindAll(setups: readonly InverterToBind[], registry: readonly RegistryEntry[]) {
  const all = setups.map((setup) => ({ id: setup.id, binding: bindOne(setup, registry) }));
  return all.map(({ id, binding }): [string, Binding | Fault] => {
    for (const other of all) {
      const shared = ownEntities(binding).find((entityId) => ownEntities(other.binding).includes(entityId));
      if (other.id === id || !shared) continue;
      const cure = "List batteries behind one inverter as one, or give each inverter its own entities.";
      return [id, { cause: `Inverters ${id} and ${other.id} would both be commanded through ${shared}.`, cure }];
    }
    return [id, binding];
  });
}
