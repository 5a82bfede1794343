// Types alone: nothing of the server's code reaches the bundle.
import type * as z from "zod";
import type { keyFacts } from "../../operations/access/key-operations.ts";
import type { callsOutput, changesOutput } from "../../operations/access/trail-operations.ts";
import type { voiceKeyOutput } from "../../operations/access/voice-operations.ts";
import type { sentencesOutput } from "../../operations/assist/sentence-operations.ts";
import type { chartOutput } from "../../operations/panel/chart.ts";
import type { entitiesOutput } from "../../operations/panel/entities.ts";
import type { inverterDetailsOutput } from "../../operations/panel/inverter-details.ts";
import type { changedOptionsOutput } from "../../operations/panel/option-writes.ts";
import type { setupOutput } from "../../operations/panel/setup.ts";
import type { configOutput } from "../../operations/tools/about.ts";
import type { healthOutput } from "../../operations/tools/health.ts";
import type { journalOutput } from "../../operations/tools/journal.ts";
import type { planOutput } from "../../operations/tools/plan.ts";
import type { replayOutput } from "../../operations/tools/replay.ts";
import type { periodSavingsOutput } from "../../operations/tools/savings.ts";
import type { statusOutput } from "../../operations/tools/status.ts";
import type { trialOutput } from "../../operations/tools/trial.ts";
import type { OperationName } from "./routes.ts";

export type { Session } from "../../http/service-routes.ts";

interface Results {
  get_status: z.output<typeof statusOutput>;
  get_chart: z.output<typeof chartOutput>;
  get_plan: z.output<typeof planOutput>;
  list_inverter_details: z.output<typeof inverterDetailsOutput>;
  list_decisions: z.output<typeof journalOutput>;
  get_savings: z.output<typeof periodSavingsOutput>;
  get_replay: z.output<typeof replayOutput>;
  get_health: z.output<typeof healthOutput>;
  get_config: z.output<typeof configOutput>;
  get_trial: z.output<typeof trialOutput>;
  get_setup: z.output<typeof setupOutput>;
  list_entities: z.output<typeof entitiesOutput>;
  get_options_preview: z.output<typeof changedOptionsOutput>;
  get_sentences: z.output<typeof sentencesOutput>;
  list_keys: { keys: z.output<typeof keyFacts>[] };
  set_key: z.output<typeof keyFacts> & { key: string | null };
  get_voice_key: z.output<typeof voiceKeyOutput>;
  list_calls: z.output<typeof callsOutput>;
  list_changes: z.output<typeof changesOutput>;
}

/** An operation's `data`. Of most, only the summary is shown. */
export type Result<Name extends OperationName> = Name extends keyof Results ? Results[Name] : unknown;

export type Status = Result<"get_status">;
export type Inverter = Result<"list_inverter_details">["inverters"][number];
