import type { Window } from "../../best-window.ts";
import type { ChargeGoal } from "../../house.ts";
import { HALF_A_CENT, phrasebook } from "../speech.ts";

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
        const caveat = best.overLimitWh > 0 ? "; even then the house would pass its import limit" : "";
        const gain =
          now.overLimitWh > best.overLimitWh
            ? "and starting now would pass the import limit"
            : `which is ${say.money(now.cost - best.cost)} better than starting now`;
        return best === now
          ? `The cheapest time is now, until ${say.time(best.endMs)}, ${price}${caveat}.`
          : `The cheapest time is ${say.span(best.startMs, best.endMs)}, ${price}, ${gain}${caveat}.`;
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
        const caveat = best.overLimitWh > 0 ? "; auch dann käme das Haus über seine Bezugsgrenze" : "";
        const gain =
          now.overLimitWh > best.overLimitWh
            ? "und ein Start jetzt überschritte die Bezugsgrenze"
            : `also um ${say.money(now.cost - best.cost)} besser als sofort`;
        return best === now
          ? `Am günstigsten ist es jetzt, bis ${say.time(best.endMs)}, ${price}${caveat}.`
          : `Am günstigsten ist es ${say.span(best.startMs, best.endMs)}, ${price}, ${gain}${caveat}.`;
      },
      override: (extra, socPercent, untilMs) =>
        `Das würde ${costing(extra)}, und der Speicher stünde um ${say.time(untilMs)} bei ${say.percent(socPercent)}.`,
      goal: (extra, goal) =>
        `${say.percent(goal.socPercent)} bis ${say.time(goal.byMs)} zu erreichen würde ${costing(extra)}.`,
      goalMissed: (extra, goal, socPercent) =>
        `Bis ${say.time(goal.byMs)} käme der Speicher nur auf ${say.percent(socPercent)} statt ${say.percent(goal.socPercent)}, und das würde ${costing(extra)}.`,
    };
  },
});
