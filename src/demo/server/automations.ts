import * as z from "zod";
import { entityTargets } from "./actions.ts";
import { addEntity, type Hub, slugOf } from "./hub.ts";

export const automationConfig = z
  .looseObject({ alias: z.string().optional() })
  .refine((config) => (config.triggers ?? config.trigger) && (config.actions ?? config.action), {
    error: "required key not provided",
  });

function entityOf({ registry }: Hub, id: string): string | undefined {
  return [...registry].find(([, entry]) => entry.platform === "automation" && entry.unique_id === id)?.[0];
}

/** Automations are kept and get their entity, but never run. */
export function saveAutomation(hub: Hub, id: string, config: z.output<typeof automationConfig>): void {
  const name = config.alias ?? `automation ${id}`;
  const entityId = entityOf(hub, id) ?? `automation.${slugOf(name)}`;
  const attributes = { id, last_triggered: null, mode: config.mode ?? "single", current: 0, friendly_name: name };
  hub.automations.set(id, { id, ...config });
  addEntity(hub, entityId, { platform: "automation", unique_id: id, original_name: name });
  hub.states.set(entityId, hub.states.all.get(entityId)?.state ?? "on", attributes);
  hub.fire("automation_reloaded", {});
}

/** False if there is none. */
export function deleteAutomation(hub: Hub, id: string): boolean {
  const entityId = entityOf(hub, id);
  if (entityId) {
    hub.registry.delete(entityId);
    hub.states.remove(entityId);
    hub.fire("entity_registry_updated", { action: "remove", entity_id: entityId });
  }
  return hub.automations.delete(id);
}

export function installAutomations({ actions, states, fire }: Hub): void {
  for (const state of ["on", "off"]) {
    actions.set(`automation.turn_${state}`, {
      fields: [],
      run(data) {
        for (const entityId of entityTargets(data)) {
          const automation = entityId.startsWith("automation.") && states.all.get(entityId);
          if (automation) states.set(entityId, state, automation.attributes);
        }
      },
    });
  }
  actions.set("automation.reload", { fields: [], run: () => fire("automation_reloaded", {}) });
}
