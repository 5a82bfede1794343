import * as z from "zod";
import { entityTargets } from "./actions.ts";
import { addEntity, type Hub, slugOf } from "./hub.ts";
import { checked } from "./refusal.ts";

export const textHelper = z.strictObject({ name: z.string().min(1), max: z.int().min(1).max(255).default(100) });

const newValue = z.looseObject({ value: z.string() });

export function listTextHelpers({ registry }: Hub) {
  const helpers = [...registry.values()].filter(({ platform }) => platform === "input_text");
  return helpers.map((helper) => ({ id: helper.unique_id, name: helper.original_name }));
}

export function createTextHelper(hub: Hub, { name, max }: z.output<typeof textHelper>) {
  const id = slugOf(name);
  const settings = { min: 0, max, mode: "text" };
  addEntity(hub, `input_text.${id}`, { platform: "input_text", unique_id: id, original_name: name });
  hub.states.set(`input_text.${id}`, "unknown", { ...settings, editable: true, pattern: null, friendly_name: name });
  return { id, name, ...settings };
}

export function installTextHelpers({ actions, states }: Hub): void {
  actions.set("input_text.set_value", {
    fields: ["value"],
    run(data) {
      const { value } = checked(newValue, data);
      for (const entityId of entityTargets(data)) {
        const helper = entityId.startsWith("input_text.") && states.all.get(entityId);
        // Core passes over a value that is too long, without an error.
        if (helper && value.length <= Number(helper.attributes.max)) states.set(entityId, value, helper.attributes);
      }
    },
  });
  actions.set("homeassistant.save_persistent_states", { fields: [], run: () => {} });
}
