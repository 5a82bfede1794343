import * as z from "zod";
import { FALLBACK_LOCALE, LANGUAGES, type Locale, languageOf } from "../core/language/locale.ts";
import { isTimeZone } from "../core/local-time.ts";
import type { Log } from "../runtime/log.ts";
import type { Documents } from "../store/documents.ts";
import { openMemory } from "../store/memory.ts";
import type { HomeAssistantConfig } from "./link.ts";

const storedLocale = z.object({
  timeZone: z.string().refine(isTimeZone),
  currency: z.string(),
  language: z.enum(LANGUAGES),
});

function localeOf(config: HomeAssistantConfig): Locale {
  return {
    timeZone: isTimeZone(config.timeZone) ? config.timeZone : FALLBACK_LOCALE.timeZone,
    currency: /^[a-z]{3}$/i.test(config.currency) ? config.currency.toUpperCase() : FALLBACK_LOCALE.currency,
    language: languageOf(config.language),
  };
}

/** Home Assistant's locale. It is stored, since the journal and the savings can be read before Home Assistant answers. */
export function rememberLocale(parts: { documents: Documents; log: Log }) {
  const document = openMemory("locale", storedLocale, parts);
  let locale: Locale | undefined;
  return {
    current(): Locale {
      locale ??= document.read() ?? FALLBACK_LOCALE;
      return locale;
    },
    hear(config: HomeAssistantConfig): void {
      locale = localeOf(config);
      document.write(locale);
    },
  };
}
