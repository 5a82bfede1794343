import type { Decision } from "../../decision.ts";
import type { Activity } from "../../explain/activity.ts";
import { phrasebook } from "../speech.ts";

interface StatusPhrases {
  noCycleYet: string;
  emptyJournal: string;
  activity(motion: Activity["motion"], powerW: number | null, socPercent: number | null, live: boolean): string;
  likelyCause: Record<Activity["cause"], string | null>;
  /** Leads from what the battery does to what we want of it. */
  wanted: Record<Decision["delivery"] | "not_following", string>;
  exception(inverterId: string, actionAndCause: string): string;
  recorded(decidedAtMs: number, sentence: string): string;
  noRecord(atMs: number): string;
  modeChanges(lastDay: number, lastHour: number, flapping: boolean): string;
}

export const statusPhrases = phrasebook<StatusPhrases>({
  en: (say) => {
    const times = (count: number) => ["not at all", "once", "twice"][count] ?? `${count} times`;
    return {
      noCycleYet: "There is no plan yet: Home Assistant has not been read.",
      emptyJournal: "No decision has been recorded yet.",
      activity(motion, powerW, socPercent, live) {
        const level = socPercent === null ? null : `${live ? "is" : "was last reported"} at ${say.percent(socPercent)}`;
        if (powerW === null) {
          return level ? `the battery, whose power is unknown, ${level}` : "the battery's level and power are unknown";
        }
        const moving = motion === "idle" ? "idle" : `${motion} at ${say.power(Math.abs(powerW))}`;
        return level ? `the battery ${level} and ${live ? "" : "is "}${moving}` : `the battery is ${moving}`;
      },
      likelyCause: {
        our_command: null,
        at_floor: "with nothing to give, as it is at its floor",
        full: "as it is full and the sun covers the house",
        sun_covers_house: "while the sun covers the house",
        storing_surplus: "from surplus sun",
        covering_house: "to cover the house",
        steered_elsewhere: "probably because something else is steering it",
        unknown: null,
      },
      wanted: {
        advised: "control is off, so it is only advice to",
        pending: "it is being told to",
        applied: "it is set to",
        failed: "the command is not in force on the inverter, and the aim is to",
        not_following: "it is not following the command, which is to",
      },
      exception: (id, actionAndCause) => `for ${id} the choice is to ${actionAndCause}`,
      recorded: (decidedAtMs, sentence) => `As recorded at ${say.time(decidedAtMs)}: ${sentence}`,
      noRecord: (atMs) => `No decision is on record for ${say.time(atMs)}.`,
      modeChanges: (lastDay, lastHour, flapping) =>
        lastDay === 0
          ? "The mode has not changed in the last 24 hours, so it is not flapping."
          : `The mode changed ${times(lastDay)} in the last 24 hours and ${times(lastHour)} in the last hour, so it is ${flapping ? "flapping" : "not flapping"}.`,
    };
  },
  de: (say) => {
    const times = (count: number) => ["gar nicht", "einmal", "zweimal"][count] ?? `${count}-mal`;
    return {
      noCycleYet: "Es gibt noch keinen Plan: Home Assistant wurde noch nicht gelesen.",
      emptyJournal: "Es wurde noch keine Entscheidung aufgezeichnet.",
      activity(motion, powerW, socPercent, live) {
        const level = socPercent === null ? null : `${live ? "steht" : "stand zuletzt"} bei ${say.percent(socPercent)}`;
        if (powerW === null) {
          return level
            ? `der Speicher, dessen Leistung unbekannt ist, ${level}`
            : "Ladestand und Leistung des Speichers sind unbekannt";
        }
        const moving = `${motion === "charging" ? "lädt" : "entlädt"} mit ${say.power(Math.abs(powerW))}`;
        return `der Speicher ${level ? `${level} und ` : ""}${motion === "idle" ? "ruht" : moving}`;
      },
      likelyCause: {
        our_command: null,
        at_floor: "und hat an seiner Untergrenze nichts abzugeben",
        full: "da er voll ist und die Sonne das Haus deckt",
        sun_covers_house: "während die Sonne das Haus deckt",
        storing_surplus: "aus Solarüberschuss",
        covering_house: "um das Haus zu versorgen",
        steered_elsewhere: "wahrscheinlich weil ihn etwas anderes steuert",
        unknown: null,
      },
      wanted: {
        advised: "die Steuerung ist aus, es ist also nur eine Empfehlung,",
        pending: "er wird gerade angewiesen,",
        applied: "er ist darauf eingestellt,",
        failed: "der Befehl ist am Wechselrichter nicht in Kraft, und das Ziel ist,",
        not_following: "er folgt dem Befehl nicht, und das Ziel ist,",
      },
      exception: (id, actionAndCause) => `für ${id} gilt, ${actionAndCause}`,
      recorded: (decidedAtMs, sentence) => `Aufgezeichnet um ${say.time(decidedAtMs)}: ${sentence}`,
      noRecord: (atMs) => `Für ${say.time(atMs)} ist keine Entscheidung aufgezeichnet.`,
      modeChanges: (lastDay, lastHour, flapping) =>
        lastDay === 0
          ? "Der Modus hat in den letzten 24 Stunden nicht gewechselt, er flattert also nicht."
          : `Der Modus hat in den letzten 24 Stunden ${times(lastDay)} und in der letzten Stunde ${times(lastHour)} gewechselt, er flattert also${flapping ? "" : " nicht"}.`,
    };
  },
});
