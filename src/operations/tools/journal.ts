import * as z from "zod";
import { RULE_OF_REASON, RULES } from "../../core/decision.ts";
import { statusPhrases } from "../../core/language/phrases/status.ts";
import { round } from "../../core/numbers.ts";
import { DAY_MS, HOUR_MS } from "../../core/time.ts";
import { answer, defineRead, type Operation, unavailable } from "../operation.ts";
import { pageFacts, pageInput, pageOutput } from "../paging.ts";
import { stamp } from "../times.ts";
import type { ToolContext } from "./context.ts";
import { choiceOf, inverterChoicesOf, inverterChoicesOutput } from "./decision-views.ts";
import { choiceOutput, numberOrNull, roundPrice } from "./fields.ts";

const DEFAULT_LIMIT = 20;
/** Prices change every 15 minutes at most, so more changes in an hour than this are not down to them. */
const CALM_CHANGES_PER_HOUR = 4;
const CALM_CHANGES_PER_DAY = 24;

export const journalOutput = z.object({
  decisions: z.array(
    z.object({
      ...choiceOutput,
      decided_at: z.number(),
      decided_at_local: z.string(),
      confirmed_at: z.number(),
      mode_changed: z.boolean(),
      decisive_rule: z.enum(RULES),
      applied: z.boolean(),
      soc_percent: numberOrNull,
      import_price_per_kwh: numberOrNull,
      sentence: z.string(),
      inverters: inverterChoicesOutput,
    }),
  ),
  mode_changes_last_hour: z.number(),
  mode_changes_last_24h: z.number(),
  flapping: z.boolean(),
  ...pageOutput,
});

export function listDecisions({ decisions }: ToolContext): Operation {
  return defineRead({
    name: "list_decisions",
    title: "Decision journal",
    description:
      "The journal, newest first, with mode changes counted, to tell whether the mode is flapping. An unchanged decision is one row, from decided_at to confirmed_at. Units: W, percent, currency per kWh. Sign: power_w is never negative; the mode gives the direction. Time: epoch ms. Does not know what happened while the add-on was not running.",
    path: "decision/history",
    page: "journal",
    input: z.strictObject(pageInput(String(DEFAULT_LIMIT))),
    output: journalOutput,
    run({ limit = DEFAULT_LIMIT, offset }, call) {
      const phrases = statusPhrases(call.say);
      const totalCount = decisions.count();
      if (totalCount === 0) {
        return unavailable(
          phrases.emptyJournal,
          "The journal is empty. Retry after the first cycle, a few seconds after Home Assistant has answered.",
        );
      }
      const entries = decisions.newestFirst(limit, offset);
      const lastHour = decisions.modeChangesSince(call.nowMs - HOUR_MS);
      const lastDay = decisions.modeChangesSince(call.nowMs - DAY_MS);
      const flapping = lastHour > CALM_CHANGES_PER_HOUR || lastDay > CALM_CHANGES_PER_DAY;
      return answer(phrases.modeChanges(lastDay, lastHour, flapping), {
        decisions: entries.map(({ decidedAtMs, confirmedAtMs, modeChanged, decision }) => ({
          ...choiceOf(decision),
          decided_at: decidedAtMs,
          decided_at_local: stamp(decidedAtMs, call),
          confirmed_at: confirmedAtMs,
          mode_changed: modeChanged,
          decisive_rule: RULE_OF_REASON[decision.reason],
          applied: decision.delivery === "applied",
          soc_percent: round(decision.measured.socPercent, 1),
          import_price_per_kwh: roundPrice(decision.grounds?.importPrice ?? null),
          sentence: decision.sentence,
          inverters: inverterChoicesOf(decision, call),
        })),
        mode_changes_last_hour: lastHour,
        mode_changes_last_24h: lastDay,
        flapping,
        ...pageFacts(totalCount, offset, entries.length),
      });
    },
  });
}
