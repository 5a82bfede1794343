import { readFileSync } from "node:fs";
import * as z from "zod";
import type { Language } from "../../core/language/locale.ts";
import { packagePath } from "../../runtime/package.ts";

/** Public: installed automations name them. */
export const TOPICS = ["level", "why", "cheapest_time", "plan", "sun", "savings"] as const;

export type Topic = (typeof TOPICS)[number];

/** `sentences` are in Home Assistant's syntax: [optional], (one|other), and no punctuation. */
const sentencesSchema = z.strictObject({
  /** Said when the add-on does not answer. */
  silence: z.string(),
  topics: z.record(z.enum(TOPICS), z.strictObject({ example: z.string(), sentences: z.array(z.string()).min(1) })),
});

export function loadSentences(language: Language) {
  return sentencesSchema.parse(JSON.parse(readFileSync(packagePath("addon", "sentences", `${language}.json`), "utf8")));
}
