import { type Decision, deciderOf, type Grounds } from "../decision.ts";
import { decisionPhrases } from "../language/phrases/decision.ts";
import type { Speech } from "../language/speech.ts";
import { HALF_A_CENT } from "../language/speech.ts";

type Explained = Pick<Decision, "command" | "reason" | "grounds" | "untilMs">;

function economicCause({ reason }: Explained, grounds: Grounds, say: Speech): string | null {
  const phrases = decisionPhrases(say).prices;
  const { importPrice, exportPrice, storedValuePerKwh, nextUse, cheaperSlot } = grounds;
  switch (reason) {
    case "covering_house":
      // The plan also stays in this mode where holding would gain too little, or the inverter cannot hold.
      return storedValuePerKwh <= importPrice ? phrases.gridDearer(importPrice, storedValuePerKwh) : null;
    case "storing_surplus":
      return storedValuePerKwh >= exportPrice ? phrases.storingPays(storedValuePerKwh, exportPrice) : null;
    case "saving_for_later":
    case "charging_for_later": {
      const cause = nextUse
        ? phrases.dearerLater(importPrice, nextUse)
        : phrases.worthKeeping(importPrice, storedValuePerKwh);
      return cheaperSlot ? `${cause}, ${phrases.cheaperSlotLimited(cheaperSlot)}` : cause;
    }
    case "negative_price":
      return phrases.paidToBuy(importPrice);
    case "selling_dear":
      // Losses can tip the balance, and the bare figures would then seem to say the opposite.
      return storedValuePerKwh < exportPrice ? phrases.sellingPays(exportPrice, storedValuePerKwh) : null;
    default:
      return null;
  }
}

/** "hold the charge until 17:00, because …": the part of a sentence that is the same for advice and for fact. */
export function actionAndCause(explained: Explained, say: Speech): string {
  const { command, reason, grounds, untilMs } = explained;
  const phrases = decisionPhrases(say);
  const cause = (grounds && economicCause(explained, grounds, say)) ?? phrases.causes[reason];
  const clause = phrases.because(phrases.action(command, untilMs), cause);
  const nextBest = command.mode === "self_consumption" ? null : grounds?.nextBest;
  if (!nextBest || nextBest.extraCost < HALF_A_CENT) return clause;
  return `${clause}; ${phrases.otherwise(phrases.modes[nextBest.command.mode], nextBest.extraCost)}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `lead` says how far the command has got. In a pause there is none to speak of. */
export function wantedClause(explained: Explained, lead: string, say: Speech): string {
  const { reason, untilMs } = explained;
  if (deciderOf(reason) !== "pause") return `${lead} ${actionAndCause(explained, say)}`;
  const phrases = decisionPhrases(say);
  return phrases.because(phrases.leftAlone(untilMs), phrases.causes[reason]);
}

/** Never passes advice off as fact. */
export function sentenceOf(decision: Explained & Pick<Decision, "delivery">, say: Speech): string {
  return `${capitalised(wantedClause(decision, decisionPhrases(say).lead[decision.delivery], say))}.`;
}
