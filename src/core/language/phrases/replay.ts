import { phrasebook } from "../speech.ts";

type Input = "import_price" | "export_price" | "consumption" | "solar" | "solar_forecast";

interface ReplayPhrases {
  tooLittleHistory: string;
  running(percent: number): string;
  done(days: number, added: number, assumed: boolean): string;
  assumed(input: Input, percent: number): string;
}

export const replayPhrases = phrasebook<ReplayPhrases>({
  en: (say) => ({
    tooLittleHistory: "There is too little history to replay yet.",
    running: (percent) => `The replay is ${say.percent(percent)} done.`,
    done: (days, added, assumed) =>
      `Over ${days === 1 ? "the last day" : `the last ${days} days`}, planning would have ${added < 0 ? "lost" : "added"} an estimated ${say.money(Math.abs(added))}${assumed ? ", with some inputs assumed" : ""}.`,
    assumed(input, percent) {
      const [what, instead] = {
        import_price: ["import price", "the mean of the known prices at that time of day stands in"],
        export_price: ["export price", "the mean of the known prices at that time of day stands in, or else 0"],
        consumption: ["consumption", "the mean at that time of day stands in"],
        solar: ["solar output", "the mean at that time of day stands in, or else 0"],
        solar_forecast: ["solar forecast", "the plan goes by the output of the days before"],
      }[input];
      return `No ${what} was recorded for ${say.percent(percent)} of the time: ${instead}.`;
    },
  }),
  de: (say) => ({
    tooLittleHistory: "Für eine Rückrechnung gibt es noch zu wenig Verlauf.",
    running: (percent) => `Die Rückrechnung ist zu ${say.percent(percent)} fertig.`,
    done: (days, added, assumed) =>
      `${days === 1 ? "Am letzten Tag" : `In den letzten ${days} Tagen`} hätte die Planung geschätzt ${say.money(Math.abs(added))} ${added < 0 ? "gekostet" : "zusätzlich gebracht"}${assumed ? ", mit teils angenommenen Werten" : ""}.`,
    assumed(input, percent) {
      const [what, instead] = {
        import_price: ["der Bezugspreis", "Es gilt das Mittel der bekannten Preise zu dieser Tageszeit"],
        export_price: [
          "die Einspeisevergütung",
          "Es gilt das Mittel der bekannten Preise zu dieser Tageszeit, sonst 0",
        ],
        consumption: ["der Verbrauch", "Es gilt das Mittel zu dieser Tageszeit"],
        solar: ["der Solarertrag", "Es gilt das Mittel zu dieser Tageszeit, sonst 0"],
        solar_forecast: ["die Solarprognose", "Der Plan richtet sich nach dem Ertrag der Tage davor"],
      }[input];
      return `Für ${say.percent(percent)} der Zeit fehlt ${what}: ${instead}.`;
    },
  }),
});
