import type { Setting } from "../../settings.ts";
import { phrasebook } from "../speech.ts";

/** A change, as made and as it would be made. Neither ends in a full stop. */
export interface Told {
  made: string;
  wouldBe: string;
}

interface DirectivePhrases {
  overrideSet(inverterId: string, action: string): Told;
  outranked(cause: string): string;
  overrideCleared(inverterId: string): Told;
  goalSet(socPercent: number, byMs: number, reachedPercent: number | null): Told;
  goalCleared: Told;
  settingSet(name: string, value: string): Told;
  settingCleared(name: string, value: string): Told;
  settings: Record<Setting, string>;
  nothingToClear: Told;
  paused(untilMs: number): Told;
  resumed: Told;
  trialStarted(inverterId: string): Told;
  trialStopped: Told;
  noTrial: string;
  trial(inverterId: string, finished: boolean, followed: number, steps: number): string;
  cost(extraCost: number): string;
  adviceOnly: string;
  whilePaused: string;
}

export const directivePhrases = phrasebook<DirectivePhrases>({
  en: (say) => {
    const told = (subject: string, rest: string) => ({
      made: `${subject} is ${rest}`,
      wouldBe: `${subject} would be ${rest}`,
    });
    return {
      overrideSet: (id, action) => told(`The battery ${id}`, `set to ${action}`),
      outranked: (cause) => `for now this has no effect, because ${cause}`,
      overrideCleared: (id) => told(`The override on ${id}`, "cleared"),
      goalSet: (socPercent, byMs, reachedPercent) =>
        told(
          "The charge goal",
          `${say.percent(socPercent)} by ${say.time(byMs)}${reachedPercent === null ? "" : `, of which only ${say.percent(reachedPercent)} can be reached`}`,
        ),
      goalCleared: told("The charge goal", "cleared"),
      settingSet: (name, value) => told(name, `set to ${value}`),
      settingCleared: (name, value) => told(name, `back at its option's value, ${value}`),
      settings: {
        min_price_difference_per_kwh: "The minimum price difference",
        wear_cost_per_kwh: "The cost of wear",
        backup_reserve_percent: "The backup reserve",
        grid_charge_ceiling_percent: "The ceiling for grid charging",
      },
      nothingToClear: { made: "There was nothing to clear", wouldBe: "There is nothing to clear" },
      paused: (untilMs) => told("Control", `paused until ${say.time(untilMs)}`),
      resumed: told("Control", "resumed"),
      trialStarted: (id) => told(`A trial run on ${id}`, "started"),
      trialStopped: told("The trial run", "stopped"),
      noTrial: "No trial run has been made.",
      trial: (id, finished, followed, steps) =>
        `The trial run on ${id} ${finished ? "has ended" : "is under way"}, and the battery followed ${followed} of ${steps} commands.`,
      cost: (extraCost) =>
        extraCost === 0
          ? "at no expected cost against the present plan"
          : `at an expected ${say.money(Math.abs(extraCost))} ${extraCost > 0 ? "more" : "less"} than the present plan`,
      adviceOnly: "control is off, so this changes the advice only",
      whilePaused: "control is paused, so nothing is done about it until control resumes",
    };
  },
  de: (say) => {
    const told = (subject: string, rest: string) => ({
      made: `${subject} ist ${rest}`,
      wouldBe: `${subject} wäre ${rest}`,
    });
    return {
      overrideSet: (id, action) => told(`Der Speicher ${id}`, `darauf eingestellt, ${action}`),
      outranked: (cause) => `vorerst wirkt das nicht, denn ${cause}`,
      overrideCleared: (id) => told(`Die Vorgabe für ${id}`, "aufgehoben"),
      goalSet: (socPercent, byMs, reachedPercent) =>
        told(
          "Das Ladeziel",
          `${say.percent(socPercent)} bis ${say.time(byMs)}${reachedPercent === null ? "" : `, wovon nur ${say.percent(reachedPercent)} erreichbar sind`}`,
        ),
      goalCleared: told("Das Ladeziel", "aufgehoben"),
      settingSet: (name, value) => told(name, `auf ${value} gesetzt`),
      settingCleared: (name, value) => told(name, `wieder auf dem Wert der Option, ${value}`),
      settings: {
        min_price_difference_per_kwh: "Der Mindestpreisabstand",
        wear_cost_per_kwh: "Der Verschleißpreis",
        backup_reserve_percent: "Die Notstromreserve",
        grid_charge_ceiling_percent: "Die Obergrenze fürs Netzladen",
      },
      nothingToClear: { made: "Es gab nichts aufzuheben", wouldBe: "Es gibt nichts aufzuheben" },
      paused: (untilMs) => told("Die Steuerung", `bis ${say.time(untilMs)} pausiert`),
      resumed: told("Die Steuerung", "wieder aufgenommen"),
      trialStarted: (id) => told(`Ein Probelauf an ${id}`, "gestartet"),
      trialStopped: told("Der Probelauf", "beendet"),
      noTrial: "Es gab noch keinen Probelauf.",
      trial: (id, finished, followed, steps) =>
        `Der Probelauf an ${id} ${finished ? "ist beendet" : "läuft"}, und der Speicher ist ${followed} von ${steps} Befehlen gefolgt.`,
      cost: (extraCost) =>
        extraCost === 0
          ? "voraussichtlich ohne Mehrkosten gegenüber dem jetzigen Plan"
          : `für voraussichtlich ${say.money(Math.abs(extraCost))} ${extraCost > 0 ? "mehr" : "weniger"} als der jetzige Plan`,
      adviceOnly: "die Steuerung ist aus, es ändert sich also nur die Empfehlung",
      whilePaused: "die Steuerung ist pausiert, es wirkt also erst nach der Pause",
    };
  },
});
