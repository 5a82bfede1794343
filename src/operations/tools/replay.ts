import * as z from "zod";
import type { Bookkeeper } from "../../controller/ledger/bookkeeper.ts";
import { REPLAY_INPUTS } from "../../controller/ledger/month-replay.ts";
import { replayPhrases } from "../../core/language/phrases/replay.ts";
import { round } from "../../core/numbers.ts";
import { answer, defineRead, type Operation, unavailable } from "../operation.ts";
import type { ToolContext } from "./context.ts";
import { noInput } from "./fields.ts";
import { notReady } from "./obstacles.ts";
import { savingsOutput, savingsView } from "./savings-views.ts";

export const replayOutput = z.object({
  progress_percent: z.number(),
  time_start: z.number(),
  time_end: z.number(),
  assumptions: z.array(z.object({ input: z.enum(REPLAY_INPUTS), share_percent: z.number(), note: z.string() })),
  result: z.object({ ...savingsOutput, commands_per_day: z.number() }).nullable(),
});

export function getReplay(context: Pick<ToolContext, "controller"> & { bookkeeper: Bookkeeper }): Operation {
  return defineRead({
    name: "get_replay",
    title: "What the last month would have saved",
    description:
      "Replays up to 30 days of this home's history through the planner. The first call starts it; ask again until result is there. Units: currency. Sign: negative is a loss. Time: whole local days; epoch ms. Does not know what was never recorded: see assumptions.",
    path: "replay",
    page: "savings",
    audience: "panel",
    permission: "mcp.setup",
    input: noInput,
    output: replayOutput,
    run(_, call) {
      if (!context.controller.outlook()?.planned) return notReady(context, call);
      const phrases = replayPhrases(call.say);
      const month = context.bookkeeper.monthReplay();
      if (!month) {
        return unavailable(
          phrases.tooLittleHistory,
          "A replay needs two whole days of measured consumption. Set up Home Assistant's energy dashboard or consumption.entity, and retry once it has them.",
        );
      }
      const { result, assumed } = month;
      const percent = result ? 100 : Math.min(99, Math.floor(month.progress * 100));
      const view = result && {
        ...savingsView(result.days, call.locale.currency),
        commands_per_day: round(result.commandsPerDay, 1),
      };
      const summary = view
        ? phrases.done(view.breakdown.length, view.estimated_planning_saving ?? 0, assumed.length > 0)
        : phrases.running(percent);
      return answer(summary, {
        progress_percent: percent,
        time_start: month.fromMs,
        time_end: month.untilMs,
        assumptions: assumed.map(({ input, part }) => {
          const share = Math.ceil(part * 100);
          return { input, share_percent: share, note: phrases.assumed(input, share) };
        }),
        result: view,
      });
    },
  });
}
