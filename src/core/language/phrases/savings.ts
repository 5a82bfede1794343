import type { Period } from "../../savings/periods.ts";
import type { Savings } from "../../savings/report.ts";
import { HALF_A_CENT, phrasebook, type Speech } from "../speech.ts";

interface Caveats {
  losingDays: number;
  /** Whole hours that could not be counted. */
  missingHours: number;
  counting: boolean;
}

interface Wording {
  periods: Record<Period, string>;
  battery(when: string, amount: string, gained: boolean): string;
  planning(amount: string, gained: boolean): string;
  advice(amount: string, gained: boolean): string;
  losingDays(count: number): string;
  missingHours(count: number): string;
  counting: string;
}

function sentence(say: Speech, words: Wording, period: Period, savings: Savings, caveats: Caveats): string {
  const { battery, planning, advice } = savings;
  const signed = (amount: number) => [say.money(Math.abs(amount)), amount > -HALF_A_CENT] as const;
  const gains = [
    words.battery(words.periods[period], ...signed(battery)),
    planning === null ? "" : words.planning(...signed(planning)),
    advice === null ? "" : words.advice(...signed(advice)),
  ];
  const oneDay = period === "today" || period === "yesterday";
  const notes = [
    caveats.losingDays > 0 && !oneDay ? words.losingDays(caveats.losingDays) : "",
    caveats.missingHours > 0 ? (caveats.counting ? words.counting : words.missingHours(caveats.missingHours)) : "",
  ];
  const list = (parts: string[], separator: string) => parts.filter(Boolean).join(separator);
  return `${list([list(gains, ", "), list(notes, ", ")], "; ")}.`;
}

const ENGLISH: Wording = {
  periods: {
    today: "So far today",
    yesterday: "Yesterday",
    last_7_days: "In the last 7 days",
    last_30_days: "In the last 30 days",
    this_month: "So far this month",
    last_month: "Last month",
    this_year: "So far this year",
    last_year: "Last year",
    all: "Since records began",
  },
  battery: (when, amount, gained) => `${when} the battery ${gained ? "saved" : "lost"} ${amount}`,
  planning: (amount, gained) => `and planning ${gained ? "added" : "lost"} ${amount}`,
  advice: (amount, gained) =>
    `and while control was off, following the plan would have ${gained ? "added" : "lost"} an estimated ${amount}`,
  losingDays: (count) => (count === 1 ? "one day made a loss" : `${count} days made a loss`),
  missingHours: (count) => (count === 1 ? "one hour is not counted" : `${count} hours are not counted`),
  counting: "more is still being counted",
};

const GERMAN: Wording = {
  periods: {
    today: "Heute",
    yesterday: "Gestern",
    last_7_days: "In den letzten 7 Tagen",
    last_30_days: "In den letzten 30 Tagen",
    this_month: "In diesem Monat",
    last_month: "Im letzten Monat",
    this_year: "In diesem Jahr",
    last_year: "Im letzten Jahr",
    all: "Seit Beginn der Aufzeichnung",
  },
  battery: (when, amount, gained) => `${when} hat der Speicher ${amount} ${gained ? "gespart" : "gekostet"}`,
  planning: (amount, gained) => `und die Planung hat ${amount} ${gained ? "zusätzlich gebracht" : "gekostet"}`,
  advice: (amount, gained) =>
    `und solange die Steuerung aus war, hätte der Plan geschätzt ${amount} ${gained ? "zusätzlich gebracht" : "gekostet"}`,
  losingDays: (count) => (count === 1 ? "ein Tag brachte Verlust" : `${count} Tage brachten Verlust`),
  missingHours: (count) => (count === 1 ? "eine Stunde ist nicht erfasst" : `${count} Stunden sind nicht erfasst`),
  counting: "ein Teil wird noch berechnet",
};

interface SavingsPhrases {
  saved(period: Period, savings: Savings, caveats: Caveats): string;
  nothingCounted: string;
  stillCounting: string;
}

export const savingsPhrases = phrasebook<SavingsPhrases>({
  en: (say) => ({
    saved: (period, savings, caveats) => sentence(say, ENGLISH, period, savings, caveats),
    nothingCounted: "No savings have been counted for that time.",
    stillCounting: "The savings are still being counted.",
  }),
  de: (say) => ({
    saved: (period, savings, caveats) => sentence(say, GERMAN, period, savings, caveats),
    nothingCounted: "Für diese Zeit ist keine Ersparnis erfasst.",
    stillCounting: "Die Ersparnis wird noch berechnet.",
  }),
});
