import * as z from "zod";
import type { Cancel } from "../../core/clock.ts";
import { LANGUAGES } from "../../core/language/locale.ts";
import { accessPhrases } from "../../core/language/phrases/access.ts";
import { assistPhrases } from "../../core/language/phrases/assist.ts";
import { startOfLocalDay } from "../../core/local-time.ts";
import { HOUR_MS } from "../../core/time.ts";
import { ANSWER_EVENT, QUESTION_EVENT } from "../../homeassistant/assist/automation.ts";
import { TOPICS, type Topic } from "../../homeassistant/assist/sentences.ts";
import type { Link } from "../../homeassistant/link.ts";
import type { Log } from "../../runtime/log.ts";
import { messageOf } from "../../runtime/owner-error.ts";
import type { Call } from "../operation.ts";
import type { OwnReads } from "../own-reads.ts";

/** An automation in a loop must not keep the planner busy. */
const MAX_QUESTIONS_AT_ONCE = 12;
/** Late in the evening, "today" includes the coming night. */
const LEAST_PLAN_HOURS = 6;

const TOOLS: Record<Topic, string> = {
  level: "get_battery",
  why: "get_decision",
  cheapest_time: "get_best_window",
  plan: "get_plan",
  sun: "get_solar",
  savings: "get_savings",
};

const questionSchema = z.object({ id: z.string().max(100), topic: z.enum(TOPICS), language: z.enum(LANGUAGES) });
const sunForecast = z.object({ forecast_configured: z.literal(true), tomorrow_wh: z.number() });

function restOfToday({ nowMs, locale }: Call) {
  const hours = Math.ceil((startOfLocalDay(nowMs, locale.timeZone, 1) - nowMs) / HOUR_MS);
  return { hours: Math.max(LEAST_PLAN_HOURS, hours) };
}

/** Answers the questions that the installed automation passes on, each worked out when it is asked. */
export function createAssistAnswers({ link, reads, log }: { link: Link; reads: OwnReads; log: Log }) {
  let unsubscribe: Cancel | undefined;
  let underWay = 0;

  async function spoken(topic: Topic, call: Call): Promise<string> {
    const outcome = await reads.read(TOOLS[topic], topic === "plan" ? restOfToday(call) : {}, call);
    if (outcome.kind === "refusal") return accessPhrases(call.say).refused[outcome.code];
    const sun = topic === "sun" && outcome.kind === "answer" && sunForecast.safeParse(outcome.data).data;
    return sun ? assistPhrases(call.say).sunTomorrow(sun.tomorrow_wh) : outcome.summary;
  }

  async function answer({ id, topic, language }: z.output<typeof questionSchema>): Promise<void> {
    const call = reads.now(language);
    const text = await spoken(topic, call).catch((err: unknown) => {
      log.error({ err }, `Assist's question about ${topic} could not be answered.`);
      return accessPhrases(call.say).failed;
    });
    await link.send({ type: "fire_event", event_type: ANSWER_EVENT, event_data: { id, text } }, z.unknown());
  }

  function hear(data: unknown): void {
    const question = questionSchema.safeParse(data).data;
    if (!question) {
      log.warn(
        `An event ${QUESTION_EVENT} was ignored. It needs an id, a topic (${TOPICS.join(", ")}) and a language (${LANGUAGES.join(", ")}).`,
      );
    } else if (underWay < MAX_QUESTIONS_AT_ONCE) {
      underWay++;
      answer(question)
        .catch((error: unknown) => log.warn(`An answer did not reach Assist. ${messageOf(error)}`))
        .finally(() => underWay--);
    }
  }

  return {
    start() {
      unsubscribe = link.onEvent(QUESTION_EVENT, hear);
    },
    stop: () => unsubscribe?.(),
  };
}
