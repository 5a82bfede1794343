import * as z from "zod";
import { panelPhrases } from "../../core/language/phrases/panel.ts";
import { loadStates } from "../../homeassistant/inventory/load.ts";
import { type EntityState, LinkError } from "../../homeassistant/link.ts";
import { unitOf, wattHoursPer, wattsPer } from "../../homeassistant/state-values.ts";
import { answer, defineRead, type Operation, unavailable } from "../operation.ts";
import { noInput } from "../tools/fields.ts";
import { OF_SETUP_PAGE, type PanelContext } from "./context.ts";

export const ENTITY_KINDS = ["level", "power", "energy", "price", "switch", "script", "choice"] as const;

export type EntityKind = (typeof ENTITY_KINDS)[number];

const MOST_OF_A_KIND = 400;
const LONGEST_TEXT = 80;

export const entitiesOutput = z.object({
  entities: z.array(z.object({ id: z.string(), kind: z.enum(ENTITY_KINDS), name: z.string(), reading: z.string() })),
});

function kindOf(state: EntityState): EntityKind | null {
  const { entityId, attributes } = state;
  const unit = unitOf(state);
  if (entityId.startsWith("script.")) return "script";
  if (/^(binary_sensor|input_boolean|switch)\./.test(entityId)) return "switch";
  if (/^(select|input_select|input_text)\./.test(entityId) || attributes.device_class === "enum") return "choice";
  if (unit === "%") return attributes.device_class === "humidity" ? null : "level";
  if (wattsPer(unit) !== null) return "power";
  if (wattHoursPer(unit) !== null) return "energy";
  return /\/\s*[km]?wh$/i.test(unit ?? "") ? "price" : null;
}

function viewsOf(states: Iterable<EntityState>): z.output<typeof entitiesOutput>["entities"] {
  const counts = new Map<EntityKind, number>();
  return [...states].flatMap((state) => {
    const kind = kindOf(state);
    const count = kind === null ? 0 : (counts.get(kind) ?? 0);
    if (kind === null || count >= MOST_OF_A_KIND) return [];
    counts.set(kind, count + 1);
    const name = state.attributes.friendly_name;
    return {
      id: state.entityId,
      kind,
      name: typeof name === "string" ? name.slice(0, LONGEST_TEXT) : state.entityId,
      reading: `${state.state} ${unitOf(state) ?? ""}`.trim().slice(0, LONGEST_TEXT),
    };
  });
}

export function listEntities({ link }: PanelContext): Operation {
  return defineRead({
    ...OF_SETUP_PAGE,
    name: "list_entities",
    title: "Entities to pick from",
    description: `Home Assistant's entities that an option could name, ${MOST_OF_A_KIND} of each kind at most.`,
    path: "setup/entities",
    input: noInput,
    output: entitiesOutput,
    async run(_input, { say }) {
      try {
        const entities = viewsOf((await loadStates(link)).values());
        return answer(panelPhrases(say).entities(entities.length), { entities });
      } catch (error) {
        if (!(error instanceof LinkError)) throw error;
        return unavailable(panelPhrases(say).noEntities, "Home Assistant did not answer. Retry in a few seconds.");
      }
    },
  });
}
