import { FALLBACK_LOCALE, type Locale, languageOf } from "../core/language/locale.ts";
import { isTimeZone } from "../core/local-time.ts";
import type { HomeAssistantConfig } from "./link.ts";

export function localeOf(config: HomeAssistantConfig | null): Locale {
  if (!config) return FALLBACK_LOCALE;
  return {
    timeZone: isTimeZone(config.timeZone) ? config.timeZone : FALLBACK_LOCALE.timeZone,
    currency: /^[a-z]{3}$/i.test(config.currency) ? config.currency.toUpperCase() : FALLBACK_LOCALE.currency,
    language: languageOf(config.language),
  };
}
