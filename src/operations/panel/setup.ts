import { randomUUID } from "node:crypto";
import * as z from "zod";
import { panelPhrases } from "../../core/language/phrases/panel.ts";
import { isMapping } from "../../core/plain-data.ts";
import type { Finding } from "../../homeassistant/detection/finding.ts";
import { findingsOf } from "../../homeassistant/detection/setup.ts";
import type { Field } from "../../options/outline.ts";
import { answer, defineRead, type Operation } from "../operation.ts";
import { noInput, textOrNull } from "../tools/fields.ts";
import { notReady } from "../tools/obstacles.ts";
import { OF_SETUP_PAGE, type PanelContext } from "./context.ts";
import { ENTITY_KINDS, type EntityKind } from "./entities.ts";
import { fieldsOf, GROUPS, NEW_INVERTER, typedGroup, typedGroups } from "./option-form.ts";

const fieldOutput = z.object({
  key: z.string(),
  kind: z.enum(["switch", "choice", "entity", "text"]),
  list: z.boolean(),
  choices: z.array(z.string()),
  entity_kinds: z.array(z.enum(ENTITY_KINDS)),
  text: z.string().describe("The option as it is in force: empty for its default, and a list's items a line each."),
  default: z.string(),
  finding: z
    .object({ value: textOrNull, source: textOrNull, candidates: z.array(z.string()) })
    .nullable()
    .describe("What detection has to say, where it looks for this option."),
});

export const setupOutput = z.object({
  can_save: z.boolean(),
  run_id: z.string().describe("Changes with each restart."),
  sections: z.array(
    z.object({ id: z.string(), group: z.string(), inverter_name: textOrNull, fields: z.array(fieldOutput) }),
  ),
});

type FieldView = z.output<typeof fieldOutput>;

const KINDS_OF_KEY: Record<string, EntityKind[]> = {
  soc_entity: ["level"],
  power_entity: ["power"],
  power_entities: ["power"],
  script: ["script"],
  readback_entity: ["choice"],
  price_entity: ["price"],
  export_entity: ["price"],
  forecast_entities: ["energy"],
  entity: ["energy", "power"],
  meter_entity: ["energy", "power"],
  charging_entity: ["switch", "power", "choice"],
};

function textOf(value: unknown): string {
  return [value ?? []].flat().join("\n");
}

function fieldView(key: string, { outline, fallback }: Field, typed: unknown, found?: Finding<unknown>): FieldView {
  const item = outline.kind === "list" ? outline.item : outline;
  const byDetection = found && found.origin !== "option" && found.origin !== "none";
  return {
    key,
    kind: item.kind === "switch" || item.kind === "choice" || item.kind === "entity" ? item.kind : "text",
    list: outline.kind === "list",
    choices: item.kind === "choice" ? item.choices.map(String) : [],
    entity_kinds: KINDS_OF_KEY[key] ?? [],
    text: textOf(typed),
    default: textOf(fallback),
    finding: found
      ? {
          value: byDetection ? textOf(found.value).replaceAll("\n", ", ") || null : null,
          source: byDetection && found.source !== found.value ? found.source : null,
          candidates: [...found.candidates],
        }
      : null,
  };
}

function sectionsOf({ home, options }: PanelContext): z.output<typeof setupOutput>["sections"] {
  const detected = home.detected();
  const findings = [...findingsOf(detected), ...home.sources().map((each) => ({ ...each, value: each.source }))];
  const fieldViews = (group: string, path: string, typed: unknown) =>
    fieldsOf(group).map(([key, field]) => {
      const found = findings.find(({ option }) => option === `${path}.${key}`);
      return fieldView(key, field, isMapping(typed) ? typed[key] : null, found);
    });
  const typed = typedGroups(options);
  return [
    ...detected.inverters.map(({ id, name, options: own }, index) => ({
      id: `inverters.${id}`,
      group: "inverters",
      inverter_name: name,
      fields: fieldViews("inverters", `inverters[${index}]`, typedGroup("inverters", own)),
    })),
    { id: NEW_INVERTER, group: "inverters", inverter_name: null, fields: fieldViews("inverters", NEW_INVERTER, null) },
    ...GROUPS.map((id) => ({ id, group: id, inverter_name: null, fields: fieldViews(id, id, typed[id]) })),
  ];
}

export function getSetup(context: PanelContext): Operation {
  const runId = randomUUID();
  return defineRead({
    ...OF_SETUP_PAGE,
    name: "get_setup",
    title: "Options and findings",
    description: "The options, with what was detected for each. Secrets and the group api are left out.",
    path: "setup",
    input: noInput,
    output: setupOutput,
    run(_input, call) {
      if (!context.controller.readings().settled) return notReady(context, call);
      const data = { can_save: context.supervisor !== null, run_id: runId, sections: sectionsOf(context) };
      return answer(panelPhrases(call.say).setup, data);
    },
  });
}
