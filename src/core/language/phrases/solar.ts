import type { SolarOutlook } from "../../explain/solar-outlook.ts";
import { phrasebook } from "../speech.ts";

export const PEAK_SHAVING_REASONS = [
  "room_for_sun",
  "not_full_before",
  "selling_dear",
  "disabled",
  "not_supported",
  "suspended_by_car",
  "overruled",
  "no_surplus",
  "not_needed",
] as const;

interface SolarPhrases {
  outlook(producingW: number | null, outlook: SolarOutlook): string;
  noForecast(outlook: SolarOutlook): string;
  shaving(limitW: number, applied: boolean, cause: string): string;
  notShaving(cause: string): string;
  shavingCauses: Record<(typeof PEAK_SHAVING_REASONS)[number], string>;
}

export const solarPhrases = phrasebook<SolarPhrases>({
  en: (say) => ({
    outlook: (producingW, { restOfTodayWh, tomorrowWh, spareWh }) =>
      `${producingW === null ? "The sun is" : `The panels give ${say.power(producingW)} now and are`} expected to give ${say.energy(restOfTodayWh)} more today and ${say.energy(tomorrowWh)} tomorrow, ${spareWh < 1 ? "with no surplus that the battery cannot take" : `with ${say.energy(spareWh)} of surplus that the battery cannot take`}.`,
    noForecast: ({ lowest }) =>
      `No solar forecast is set up, so the plan counts on no sun; its lowest level is ${say.percent(lowest.socPercent)}, at ${say.time(lowest.atMs)}.`,
    shaving: (limitW, applied, cause) =>
      `Peak shaving ${applied ? "limits" : "advises limiting"} charging to ${say.power(limitW)}, because ${cause}.`,
    notShaving: (cause) => `Peak shaving is not limiting the charge, because ${cause}.`,
    shavingCauses: {
      room_for_sun: "later sun could be clipped or paid less",
      not_full_before: "the battery is not to be full before the time that you set",
      selling_dear: "selling the surplus pays more than storing it",
      disabled: "it is switched off",
      not_supported: "an inverter cannot limit its charging",
      suspended_by_car: "the car is charging or waiting for sun",
      overruled: "another rule is deciding",
      no_surplus: "no surplus is expected just now",
      not_needed: "keeping room for later sun would not pay",
    },
  }),
  de: (say) => ({
    outlook: (producingW, { restOfTodayWh, tomorrowWh, spareWh }) =>
      `${producingW === null ? "Die Sonne bringt" : `Die Anlage liefert gerade ${say.power(producingW)} und bringt`} voraussichtlich heute noch ${say.energy(restOfTodayWh)} und morgen ${say.energy(tomorrowWh)}, ${spareWh < 1 ? "ohne Überschuss" : `mit ${say.energy(spareWh)} Überschuss`}, der nicht in den Speicher passt.`,
    noForecast: ({ lowest }) =>
      `Es ist keine Solarprognose eingerichtet, der Plan rechnet also ohne Sonne; sein tiefster Ladestand ist ${say.percent(lowest.socPercent)} um ${say.time(lowest.atMs)}.`,
    shaving: (limitW, applied, cause) =>
      `Die Spitzenkappung ${applied ? "begrenzt das Laden auf" : "empfiehlt eine Ladegrenze von"} ${say.power(limitW)}, denn ${cause}.`,
    notShaving: (cause) => `Die Spitzenkappung begrenzt das Laden nicht, denn ${cause}.`,
    shavingCauses: {
      room_for_sun: "späterer Solarstrom könnte abgeregelt oder schlechter vergütet werden",
      not_full_before: "der Speicher soll nicht vor der eingestellten Uhrzeit voll sein",
      selling_dear: "den Überschuss einzuspeisen bringt mehr, als ihn zu speichern",
      disabled: "sie ist ausgeschaltet",
      not_supported: "ein Wechselrichter kann sein Laden nicht begrenzen",
      suspended_by_car: "das Auto lädt oder wartet auf Sonne",
      overruled: "eine andere Regel entscheidet gerade",
      no_surplus: "es wird gerade kein Überschuss erwartet",
      not_needed: "Platz für späteren Solarstrom würde sich nicht lohnen",
    },
  }),
});
