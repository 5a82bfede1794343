import { phrasebook } from "../speech.ts";

type Lead = "applied" | "advised" | "paused";

interface PlanPhrases {
  period(actionAndCause: string): string;
  /** `startMs` is `null` for a step that has begun. */
  step(action: string, startMs: number | null, endMs: number): string;
  steps(lead: Lead, steps: readonly string[], unspoken: number): string;
  nothingToDo(lead: Lead, endMs: number): string;
}

export const planPhrases = phrasebook<PlanPhrases>({
  en: (say) => {
    const leads = {
      applied: "The plan is to",
      advised: "The plan, which is only advice, is to",
      paused: "Control is paused; otherwise the plan would be to",
    };
    return {
      period: (actionAndCause) => `At this point the plan is to ${actionAndCause}.`,
      step: (action, startMs, endMs) =>
        `${action} ${startMs === null ? `until ${say.time(endMs)}` : say.span(startMs, endMs)}`,
      steps: (lead, steps, unspoken) =>
        `${leads[lead]} ${steps.join(", then ")}, ${unspoken > 0 ? `with ${unspoken} more ${unspoken === 1 ? "step" : "steps"} after that` : "and otherwise to run on self-consumption"}.`,
      nothingToDo: (lead, endMs) => `${leads[lead]} run on self-consumption all the way to ${say.time(endMs)}.`,
    };
  },
  de: (say) => {
    const leads = {
      applied: "Der Plan ist,",
      advised: "Der Plan, der nur eine Empfehlung ist, sieht vor,",
      paused: "Die Steuerung ist pausiert, sonst wäre der Plan,",
    };
    return {
      period: (actionAndCause) => `Zu dieser Zeit ist der Plan, ${actionAndCause}.`,
      step: (action, startMs, endMs) =>
        `${startMs === null ? `bis ${say.time(endMs)}` : say.span(startMs, endMs)} ${action}`,
      steps: (lead, steps, unspoken) =>
        `${leads[lead]} ${steps.join(", dann ")}, ${unspoken > 0 ? `mit ${unspoken === 1 ? "einem weiteren Schritt" : `${unspoken} weiteren Schritten`} danach` : "und sonst im Eigenverbrauch zu laufen"}.`,
      nothingToDo: (lead, endMs) => `${leads[lead]} bis ${say.time(endMs)} durchgehend im Eigenverbrauch zu laufen.`,
    };
  },
});
