import { phrasebook } from "../speech.ts";

interface AboutPhrases {
  config(controlEnabled: boolean, wearPerKwh: number, minDifferencePerKwh: number, reservePercent: number): string;
  version(version: string, slotMinutes: number): string;
  /** `warning` and `firstCause` are English sentences. */
  healthy(warning: string | null): string;
  unhealthy(planning: boolean, problems: number, firstCause: string | null): string;
}

export const aboutPhrases = phrasebook<AboutPhrases>({
  en: (say) => ({
    config: (controlEnabled, wear, minDifference, reservePercent) =>
      `Control is ${controlEnabled ? "on" : "off"}; wear counts as ${say.price(wear)}, trading must earn a further ${say.price(minDifference)}, and the backup reserve is ${say.percent(reservePercent)}.`,
    version: (version, slotMinutes) =>
      `This is Batcontrol Edge ${version}, planning in slots of ${slotMinutes} minutes.`,
    healthy: (warning) =>
      warning ? `There is a plan, with a warning: ${warning}` : "All inputs are in order, and there is a plan.",
    unhealthy(planning, problems, firstCause) {
      const attention =
        problems === 0 ? "" : `, and ${problems === 1 ? "one thing needs" : `${problems} things need`} attention`;
      return `There is ${planning ? "a" : "no"} plan${attention}${firstCause ? `: ${firstCause}` : "."}`;
    },
  }),
  de: (say) => ({
    config: (controlEnabled, wear, minDifference, reservePercent) =>
      `Die Steuerung ist ${controlEnabled ? "an" : "aus"}; Verschleiß zählt mit ${say.price(wear)}, Handeln muss weitere ${say.price(minDifference)} bringen, und die Notstromreserve liegt bei ${say.percent(reservePercent)}.`,
    version: (version, slotMinutes) =>
      `Dies ist Batcontrol Edge ${version}, mit Zeitfenstern von ${slotMinutes} Minuten.`,
    healthy: (warning) =>
      warning
        ? "Es gibt einen Plan, und die Diagnose nennt eine Warnung."
        : "Alle Datenquellen sind in Ordnung, und es gibt einen Plan.",
    unhealthy(planning, problems) {
      const attention =
        problems === 0 ? "" : `, und die Diagnose nennt ${problems === 1 ? "ein Problem" : `${problems} Probleme`}`;
      return `Es gibt ${planning ? "einen" : "keinen"} Plan${attention}.`;
    },
  }),
});
