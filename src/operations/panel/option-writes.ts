import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { panelPhrases } from "../../core/language/phrases/panel.ts";
import type { Supervisor } from "../../homeassistant/supervisor.ts";
import { parseOptions } from "../../options/load.ts";
import { messageOf, OwnerError } from "../../runtime/owner-error.ts";
import { answer, defineRead, defineWrite, type Operation, type Refusal, refuse } from "../operation.ts";
import { OF_SETUP_PAGE, type PanelContext } from "./context.ts";
import { type FormTexts, readForm, typedGroup, typedGroups } from "./option-form.ts";

const MOST_CHANGES = 200;

/** In a URL they come as JSON text. What is not JSON stays text, for the schema to refuse. */
function unlessText(given: unknown): unknown {
  try {
    return typeof given === "string" ? JSON.parse(given) : given;
  } catch {
    return given;
  }
}

const formTexts = z.record(z.string().max(100), z.string().max(4000)).refine((texts) => {
  const { length } = Object.keys(texts);
  return length > 0 && length <= MOST_CHANGES;
}, `must hold from 1 to ${MOST_CHANGES} options`);

const input = z.strictObject({
  changes: z
    .preprocess(unlessText, formTexts)
    .describe('Texts by name, such as {"tariff.vat_percent": "19"}. An empty text is the default.'),
});

export const optionGroupsOutput = z.object({
  options: z.record(z.string(), z.unknown()).describe("The whole of each group that changes."),
});

function refusalOf(code: Refusal["code"], error: unknown): Refusal {
  if (error instanceof OwnerError) return refuse(code, error.message);
  throw error;
}

function checked({ options, home }: PanelContext, texts: FormTexts): ReturnType<typeof readForm> | Refusal {
  try {
    return readForm(texts, options, home.detected().inverters);
  } catch (error) {
    return refusalOf("validation.input", error);
  }
}

export function getOptionsPreview(context: PanelContext): Operation {
  return defineRead({
    ...OF_SETUP_PAGE,
    name: "get_options_preview",
    title: "Check changed options",
    description: "Checks changes to the options, and gives the groups as they would then read. Saves nothing.",
    path: "setup/preview",
    input,
    output: optionGroupsOutput,
    run({ changes }, { say }) {
      const form = checked(context, changes);
      return "kind" in form ? form : answer(panelPhrases(say).optionsValid, { options: form.groups });
    },
  });
}

async function save({ options }: PanelContext, supervisor: Supervisor, changes: Record<string, unknown>) {
  // A list is replaced whole, and ours is made from the one that we started with.
  if (
    changes.inverters &&
    !isDeepStrictEqual(parseOptions((await supervisor.info()).options).inverters, options.inverters)
  ) {
    throw new OwnerError(
      "The option inverters was changed since the add-on started, and saving would undo that.",
      "Restart the add-on, and then make this change again.",
    );
  }
  await supervisor.saveOptions(changes);
}

export function setOptions(context: PanelContext): Operation {
  const { supervisor, options, log } = context;
  return defineWrite({
    ...OF_SETUP_PAGE,
    name: "set_options",
    title: "Save options and restart",
    description: "Lays changes over the add-on's stored options, and restarts it. Secrets stay as they are.",
    path: "setup",
    input,
    output: optionGroupsOutput,
    propose({ changes }, { say }) {
      if (!supervisor) return refuse("conflict.state", "Only the add-on can save options. Edit the options file.");
      const form = checked(context, changes);
      if ("kind" in form) return form;
      const running = {
        ...typedGroups(options),
        inverters: options.inverters.map((own) => typedGroup("inverters", own)),
      };
      const before = Object.fromEntries(Object.entries(running).filter(([group]) => group in form.groups));
      return {
        kind: "proposal",
        summary: panelPhrases(say).optionsSaved,
        dryRunSummary: panelPhrases(say).optionsValid,
        data: { options: form.groups },
        change: { subject: "options", inverterId: null, before: before, after: form.groups },
        perform: () =>
          save(context, supervisor, form.changes).then(
            () => null,
            (error) => refusalOf("conflict.state", error),
          ),
        commit() {},
        // A restart that works ends this process before the Supervisor answers.
        takeEffect: () =>
          void supervisor.restart().catch((error) => log.info(`Asked for a restart: ${messageOf(error)}`)),
      };
    },
  });
}
