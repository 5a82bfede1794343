import * as z from "zod";
import { withFullStop } from "../../core/fault.ts";
import { assistPhrases } from "../../core/language/phrases/assist.ts";
import { AUTOMATION_ID } from "../../homeassistant/assist/automation.ts";
import {
  INSTALLATION_STATES,
  type Installation,
  type InstallationState,
} from "../../homeassistant/assist/installation.ts";
import { loadSentences, TOPICS } from "../../homeassistant/assist/sentences.ts";
import { LinkError } from "../../homeassistant/link.ts";
import { FOR_ADMINISTRATORS } from "../access/policy.ts";
import {
  answer,
  type Call,
  defineRead,
  defineWrite,
  type Operation,
  type Proposal,
  type Unavailable,
  unavailable,
} from "../operation.ts";
import { noInput } from "../tools/fields.ts";

export const sentencesOutput = z.object({
  state: z.enum(INSTALLATION_STATES),
  automation_id: z.string(),
  examples: z.array(z.string()).describe("One question for each topic, in Home Assistant's language."),
});

type View = z.output<typeof sentencesOutput>;

const shared = { ...FOR_ADMINISTRATORS, path: "sentences", input: noInput, output: sentencesOutput } as const;

function viewOf(state: InstallationState, { locale }: Call): View {
  const { topics } = loadSentences(locale.language);
  return { state, automation_id: AUTOMATION_ID, examples: TOPICS.map((topic) => topics[topic].example) };
}

function unreachable(error: unknown, { say }: Call): Unavailable {
  if (!(error instanceof LinkError)) throw error;
  const cure =
    "It must be running, with its config, automation and conversation integrations, and the token must be an administrator's. Then try again.";
  return unavailable(assistPhrases(say).unreachable, `${withFullStop(error.message)} ${cure}`);
}

/** `write` resolves to the state that it led to, which need not be the one wanted. */
function proposal(wanted: "installed" | "absent", write: () => Promise<InstallationState>, call: Call): Proposal<View> {
  const phrases = assistPhrases(call.say);
  const proposed: Proposal<View> = {
    kind: "proposal",
    summary: phrases.states[wanted],
    dryRunSummary: wanted === "installed" ? phrases.wouldInstall : phrases.wouldRemove,
    data: viewOf(wanted, call),
    change: { subject: "sentences", inverterId: null, before: null, after: { state: wanted } },
    async perform() {
      try {
        const state = await write();
        [proposed.summary, proposed.data.state, proposed.change.after] = [phrases.states[state], state, { state }];
        return null;
      } catch (error) {
        return unreachable(error, call);
      }
    },
    commit() {},
    takeEffect() {},
  };
  return proposed;
}

export function sentenceOperations({ sentences }: { sentences: Installation }): Operation[] {
  return [
    defineRead({
      ...shared,
      name: "get_sentences",
      title: "The sentences for Assist",
      description: "Whether the automation that lets Assist answer without a language model is installed.",
      run: (_input, call) =>
        sentences.state().then(
          (state) => answer(assistPhrases(call.say).states[state], viewOf(state, call)),
          (error: unknown) => unreachable(error, call),
        ),
    }),
    defineWrite({
      ...shared,
      name: "set_sentences",
      title: "Install the sentences for Assist",
      description: "Installs that automation, in English and German, and switches it on. It replaces an edited one.",
      propose: (_input, call) => proposal("installed", () => sentences.install().then(sentences.state), call),
    }),
    defineWrite({
      ...shared,
      name: "clear_sentences",
      title: "Remove the sentences for Assist",
      description: "Deletes that automation.",
      propose: (_input, call) => proposal("absent", () => sentences.remove().then(sentences.state), call),
    }),
  ];
}
