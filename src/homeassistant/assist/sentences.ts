import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { z } from "zod";
import type { Language } from "../../core/language/locale.ts";
import { packagePath } from "../../runtime/package.ts";

/** Public: installed automations name them. */
export const TOPICS = ["level", "why", "cheapest_time", "plan", "sun", "savings"] as const;

export type Topic = (typeof TOPICS)[number];

const sentencesSchema = z.strictObject({
  silence: z.string(),
  topics: z.record(z.enum(TOPICS), z.strictObject({ example: z.string(), sentences: z.array(z.string()).min(1) })),
});

export function loadSentences(language: Language) {
  return sentencesSchema.parse(parse(readFileSync(packagePath("addon", "sentences", `${language}.yaml`), "utf8")));
}
