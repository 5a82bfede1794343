import { phrasebook } from "../speech.ts";

export const panelPhrases = phrasebook({
  en: (say) => ({
    chart: (untilMs: number) => `The chart reaches to ${say.time(untilMs)}.`,
    setup: "These are the options, and what was detected.",
    entities: (count: number) => `Entities to pick from: ${count}.`,
    noEntities: "Home Assistant's entities cannot be listed just now.",
    optionsValid: "These options are valid.",
    optionsSaved: "The options are saved, and the add-on is restarting.",
  }),
  de: (say) => ({
    chart: (untilMs: number) => `Das Diagramm reicht bis ${say.time(untilMs)}.`,
    setup: "Das sind die Optionen und was erkannt wurde.",
    entities: (count: number) => `Entitäten zur Auswahl: ${count}.`,
    noEntities: "Die Entitäten von Home Assistant lassen sich gerade nicht auflisten.",
    optionsValid: "Diese Optionen sind gültig.",
    optionsSaved: "Die Optionen sind gespeichert, und das Add-on startet neu.",
  }),
});
