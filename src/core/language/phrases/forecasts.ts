import { phrasebook } from "../speech.ts";

type Span = { startMs: number; endMs: number };
type Total = (span: Span, totalWh: number, basis: { learnt: boolean; solarConfigured: boolean }) => string;

interface ForecastPhrases {
  pastHorizon(endMs: number): string;
  solar: Total;
  consumption: Total;
  net: Total;
}

export const forecastPhrases = phrasebook<ForecastPhrases>({
  en: (say) => {
    const during = ({ startMs, endMs }: Span) => `From ${say.time(startMs)} to ${say.time(endMs)}`;
    return {
      pastHorizon: (endMs) => `The forecast ends at ${say.time(endMs)}, before the slots asked for.`,
      solar: (span, totalWh, { solarConfigured }) =>
        `${during(span)} the plan expects ${say.energy(totalWh)} of sun${solarConfigured ? "" : ", with no solar forecast set up"}.`,
      consumption: (span, totalWh, { learnt }) =>
        `${during(span)} the house is expected to use ${say.energy(totalWh)}${learnt ? "" : ", going by a default profile, as there is no history"}.`,
      net: (span, totalWh) =>
        totalWh < 0
          ? `${during(span)} the sun is expected to give a surplus of ${say.energy(-totalWh)}.`
          : `${during(span)} the house is expected to need ${say.energy(totalWh)} more than the sun gives.`,
    };
  },
  de: (say) => {
    const during = ({ startMs, endMs }: Span) => `Von ${say.time(startMs)} bis ${say.time(endMs)}`;
    return {
      pastHorizon: (endMs) => `Die Prognose endet um ${say.time(endMs)}, vor den angefragten Zeitfenstern.`,
      solar: (span, totalWh, { solarConfigured }) =>
        `${during(span)} rechnet der Plan mit ${say.energy(totalWh)} Solarstrom${solarConfigured ? "" : ", wobei keine Solarprognose eingerichtet ist"}.`,
      consumption: (span, totalWh, { learnt }) =>
        `${during(span)} verbraucht das Haus voraussichtlich ${say.energy(totalWh)}${learnt ? "" : ", nach einem Standardprofil, da es keinen Verlauf gibt"}.`,
      net: (span, totalWh) =>
        totalWh < 0
          ? `${during(span)} bringt die Sonne voraussichtlich ${say.energy(-totalWh)} Überschuss.`
          : `${during(span)} braucht das Haus voraussichtlich ${say.energy(totalWh)} mehr, als die Sonne liefert.`,
    };
  },
});
