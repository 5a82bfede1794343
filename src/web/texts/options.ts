import { configuration as de } from "../../../translations/de.yaml";
import { configuration as en } from "../../../translations/en.yaml";
import type { Language } from "../../core/language/locale.ts";

/** A group's or an option's name and description, as the add-on's options panel has them. */
export function optionText(language: Language, group: string, key?: string): { name: string; description: string } {
  const ofGroup = { en, de }[language][group];
  return (key === undefined ? ofGroup : ofGroup?.fields?.[key]) ?? { name: key ?? group, description: "" };
}
