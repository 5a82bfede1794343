import type { Window } from "../../best-window.ts";
import type { ChargeGoal } from "../../house.ts";
import { phrasebook } from "../speech.ts";

/** Less than this is spoken as nothing. */
const HALF_A_CENT = 0.005;

interface AdvicePhrases {
  window(best: Window, now: Window): string;
  override(extraCost: number, socPercent: number, untilMs: number): string;
  goal(extraCost: number, goal: ChargeGoal): string;
  goalMissed(extraCost: number, goal: ChargeGoal, socPercent: number): string;
}

export const advicePhrases = phrasebook<AdvicePhrases>({
  en: (say) => {
    const costing = (extra: number) =>
      Math.abs(extra) < HALF_A_CENT
        ? "cost about the same as the present plan"
        : `cost about ${say.money(Math.abs(extra))} ${extra > 0 ? "more" : "less"} than the present plan`;
    return {
      window(best, now) {
        const price = `${best.cost < 0 ? "earning" : "for"} about ${say.money(Math.abs(best.cost))}${best.priceEstimated ? " at estimated prices" : ""}`;
        return best === now
          ? `The cheapest time is now, until ${say.time(best.endMs)}, ${price}.`
          : `The cheapest time is from ${say.time(best.startMs)} to ${say.time(best.endMs)}, ${price}, which is ${say.money(now.cost - best.cost)} better than starting now.`;
      },
      override: (extra, socPercent, untilMs) =>
        `That would ${costing(extra)}, and leave the battery at ${say.percent(socPercent)} at ${say.time(untilMs)}.`,
      goal: (extra, goal) =>
        `Reaching ${say.percent(goal.socPercent)} by ${say.time(goal.byMs)} would ${costing(extra)}.`,
      goalMissed: (extra, goal, socPercent) =>
        `By ${say.time(goal.byMs)} the battery would reach only ${say.percent(socPercent)}, not ${say.percent(goal.socPercent)}, and that would ${costing(extra)}.`,
    };
  },
  de: (say) => {
    const costing = (extra: number) =>
      Math.abs(extra) < HALF_A_CENT
        ? "etwa so viel kosten wie der jetzige Plan"
        : `etwa ${say.money(Math.abs(extra))} ${extra > 0 ? "mehr" : "weniger"} kosten als der jetzige Plan`;
    return {
      window(best, now) {
        const price = `${best.cost < 0 ? "mit einem Erlös von" : "für"} etwa ${say.money(Math.abs(best.cost))}${best.priceEstimated ? " bei geschätzten Preisen" : ""}`;
        return best === now
          ? `Am günstigsten ist es jetzt, bis ${say.time(best.endMs)}, ${price}.`
          : `Am günstigsten ist es von ${say.time(best.startMs)} bis ${say.time(best.endMs)}, ${price}, also um ${say.money(now.cost - best.cost)} besser als sofort.`;
      },
      override: (extra, socPercent, untilMs) =>
        `Das würde ${costing(extra)}, und die Batterie stünde um ${say.time(untilMs)} bei ${say.percent(socPercent)}.`,
      goal: (extra, goal) =>
        `${say.percent(goal.socPercent)} bis ${say.time(goal.byMs)} zu erreichen würde ${costing(extra)}.`,
      goalMissed: (extra, goal, socPercent) =>
        `Bis ${say.time(goal.byMs)} käme die Batterie nur auf ${say.percent(socPercent)} statt ${say.percent(goal.socPercent)}, und das würde ${costing(extra)}.`,
    };
  },
});
