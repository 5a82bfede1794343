export const LANGUAGES = ["en", "de"] as const;

export type Language = (typeof LANGUAGES)[number];

export interface Locale {
  timeZone: string;
  /** ISO 4217. */
  currency: string;
  language: Language;
}

/** Stands until Home Assistant has answered for the first time ever. Nothing is planned before that. */
export const FALLBACK_LOCALE: Locale = { timeZone: "UTC", currency: "EUR", language: "en" };

/** "de-CH" gives German. A language that we do not speak gives English. */
export function languageOf(tag: string): Language {
  return LANGUAGES.find((language) => language === tag.toLowerCase().split(/[-_]/)[0]) ?? "en";
}
