import { phrasebook } from "../speech.ts";

export const assistPhrases = phrasebook({
  en: (say) => ({
    sunTomorrow: (energyWh: number) => `The sun is expected to give ${say.energy(energyWh)} tomorrow.`,
    unreachable: "Home Assistant could not be asked about the sentences.",
    states: {
      absent: "The sentences for Assist are not installed.",
      installed: "The sentences for Assist are installed.",
      outdated: "The sentences for Assist were edited, or come from another release.",
      inactive:
        "The sentences for Assist are stored, but their automation is switched off or not loaded: switch it on, or have configuration.yaml include automations.yaml.",
    },
    wouldInstall: "The sentences for Assist would be installed.",
    wouldRemove: "The sentences for Assist would be removed.",
  }),
  de: (say) => ({
    sunTomorrow: (energyWh: number) => `Morgen bringt die Sonne voraussichtlich ${say.energy(energyWh)}.`,
    unreachable: "Home Assistant konnte nicht nach den Sätzen gefragt werden.",
    states: {
      absent: "Die Sätze für Assist sind nicht installiert.",
      installed: "Die Sätze für Assist sind installiert.",
      outdated: "Die Sätze für Assist wurden bearbeitet oder stammen aus einer anderen Version.",
      inactive:
        "Die Sätze für Assist sind gespeichert, aber ihre Automation ist aus oder nicht geladen: Schalte sie ein, oder binde automations.yaml in configuration.yaml ein.",
    },
    wouldInstall: "Die Sätze für Assist würden installiert.",
    wouldRemove: "Die Sätze für Assist würden entfernt.",
  }),
});
