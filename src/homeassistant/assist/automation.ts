import { LANGUAGES } from "../../core/language/locale.ts";
import { loadSentences, TOPICS } from "./sentences.ts";

export const AUTOMATION_ID = "batcontrol_edge_assist";
export const QUESTION_EVENT = "batcontrol_edge_question";
export const ANSWER_EVENT = "batcontrol_edge_answer";

const PATIENCE_SECONDS = 5;
const QUESTIONS_AT_ONCE = 10;
// The prefix keeps Home Assistant from reading an id as a number.
const QUESTION_ID = "assist-{{ context.id }}";

/**
 * Passes each question to the add-on, and speaks what comes back. It holds no answer of its own, so none can be stale:
 * however the add-on ended, the wait runs out.
 */
export function assistAutomation() {
  const books = LANGUAGES.map((language) => ({ language, ...loadSentences(language) }));
  return {
    id: AUTOMATION_ID,
    alias: "Batcontrol Edge Assist",
    description: "Made by Batcontrol Edge. It answers questions about the battery, without a language model.",
    mode: "parallel",
    max: QUESTIONS_AT_ONCE,
    triggers: books.flatMap(({ language, topics }) =>
      TOPICS.map((topic) => ({
        trigger: "conversation",
        command: topics[topic].sentences,
        variables: { topic, language },
      })),
    ),
    actions: [
      { variables: { silence: Object.fromEntries(books.map(({ language, silence }) => [language, silence])) } },
      { event: QUESTION_EVENT, event_data: { id: QUESTION_ID, topic: "{{ topic }}", language: "{{ language }}" } },
      {
        wait_for_trigger: [{ trigger: "event", event_type: ANSWER_EVENT, event_data: { id: QUESTION_ID } }],
        timeout: PATIENCE_SECONDS,
      },
      { set_conversation_response: "{{ wait.trigger.event.data.text if wait.trigger else silence[language] }}" },
    ],
  };
}
