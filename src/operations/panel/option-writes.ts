import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { panelPhrases } from "../../core/language/phrases/panel.ts";
import type { Supervisor } from "../../homeassistant/supervisor.ts";
import { parseOptions } from "../../options/load.ts";
import { messageOf, OwnerError } from "../../runtime/owner-error.ts";
import { answer, type Call, defineRead, defineWrite, type Operation, type Refusal, refuse } from "../operation.ts";
import { notReady } from "../tools/obstacles.ts";
import { OF_SETUP_PAGE, type PanelContext } from "./context.ts";
import { type FormTexts, readForm } from "./option-form.ts";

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

export const changedOptionsOutput = z.object({
  options: z
    .record(z.string(), z.unknown())
    .describe("To be merged into the options. A list replaces the old one; null is the default."),
});

function refusalOf(code: Refusal["code"], error: unknown): Refusal {
  if (error instanceof OwnerError) return refuse(code, error.message);
  throw error;
}

function checked(context: PanelContext, texts: FormTexts, call: Call) {
  const { controller, options, home } = context;
  // Until the batteries have been looked for, a list of them would leave some out.
  if (!controller.readings().settled) return notReady(context, call);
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
    description: "Checks changes to the options, and gives them in their proper spelling. Saves nothing.",
    path: "setup/preview",
    input,
    output: changedOptionsOutput,
    run({ changes }, call) {
      const form = checked(context, changes, call);
      return "kind" in form ? form : answer(panelPhrases(call.say).optionsValid, { options: form.after });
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
  const { supervisor, log } = context;
  return defineWrite({
    ...OF_SETUP_PAGE,
    name: "set_options",
    title: "Save options and restart",
    description: "Lays changes over the add-on's stored options, and restarts it. Secrets stay as they are.",
    path: "setup",
    input,
    output: changedOptionsOutput,
    propose({ changes }, call) {
      if (!supervisor) return refuse("conflict.state", "Only the add-on can save options. Edit the options file.");
      const form = checked(context, changes, call);
      if ("kind" in form) return form;
      return {
        kind: "proposal",
        summary: panelPhrases(call.say).optionsSaved,
        dryRunSummary: panelPhrases(call.say).optionsValid,
        data: { options: form.after },
        change: { subject: "options", inverterId: null, ...form },
        perform: () =>
          save(context, supervisor, form.after).then(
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
