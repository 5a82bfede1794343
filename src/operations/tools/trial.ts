import * as z from "zod";
import { TRIAL_OUTCOMES } from "../../core/control.ts";
import type { Fault } from "../../core/fault.ts";
import { faultText } from "../../core/fault.ts";
import { directivePhrases, type Told } from "../../core/language/phrases/directives.ts";
import { MODES } from "../../core/modes.ts";
import { round } from "../../core/numbers.ts";
import type { Refusal } from "../operation.ts";
import {
  answer,
  defineRead,
  defineWrite,
  maySee,
  type Operation,
  type Proposal,
  refuse,
  unavailable,
} from "../operation.ts";
import type { ToolContext } from "./context.ts";
import { inverterIdInput, noInput, numberOrNull, textOrNull } from "./fields.ts";

const shared = { path: "trial", page: "control", audience: "panel" } as const;
const runningOutput = z.object({ running: z.boolean() });

/** A trial lives in the inverters' control, not in the database: only its audit is committed. */
function trialProposal(
  told: Told,
  inverterId: string | null,
  running: boolean,
): Proposal<z.output<typeof runningOutput>> {
  return {
    kind: "proposal",
    summary: `${told.made}.`,
    dryRunSummary: `${told.wouldBe}.`,
    data: { running },
    change: { subject: "trial", inverterId, before: null, after: { running } },
    commit: () => undefined,
    takeEffect: () => undefined,
  };
}

export const trialOutput = z.object({
  inverter_id: z.string(),
  started_at: z.number(),
  finished_at: numberOrNull,
  steps: z.array(
    z.object({
      mode: z.enum(MODES),
      power_w: z.number(),
      outcome: z.enum(TRIAL_OUTCOMES),
      measured_w: numberOrNull,
      note: textOrNull,
    }),
  ),
});

function getTrial({ inverters }: ToolContext): Operation {
  return defineRead({
    ...shared,
    name: "get_trial",
    title: "The last trial run",
    description: "Each command of the last trial run, and whether the measured power followed it.",
    input: noInput,
    output: trialOutput,
    run(_input, { say, caller }) {
      const phrases = directivePhrases(say);
      const trial = inverters.lastTrial();
      if (!trial || !maySee(caller, trial.inverterId)) {
        return unavailable(phrases.noTrial, "No trial run has been made. Retry after starting one.");
      }
      const { inverterId, startedAtMs, finishedAtMs, steps } = trial;
      const followed = steps.filter(({ outcome }) => outcome === "followed").length;
      return answer(phrases.trial(inverterId, finishedAtMs !== null, followed, steps.length), {
        inverter_id: inverterId,
        started_at: startedAtMs,
        finished_at: finishedAtMs,
        steps: steps.map(({ command, outcome, measuredW, note }) => ({
          mode: command.mode,
          power_w: command.powerW,
          outcome,
          measured_w: round(measuredW),
          note,
        })),
      });
    },
  });
}

function refusalFor(obstacle: Fault | null): Refusal | null {
  return obstacle && refuse("conflict.state", faultText(obstacle));
}

function setTrial({ inverters }: ToolContext): Operation {
  return defineWrite({
    ...shared,
    name: "set_trial",
    title: "Start a trial run",
    description: "Runs each mode of one inverter for a minute or two, to prove its profile on this hardware.",
    permission: "mcp.setup",
    input: z.strictObject({ inverter_id: inverterIdInput }),
    output: runningOutput,
    propose: ({ inverter_id: id }, { say }) =>
      refusalFor(inverters.obstacleToTrial(id)) ?? {
        ...trialProposal(directivePhrases(say).trialStarted(id), id, true),
        perform: async () => refusalFor(inverters.startTrial(id)),
      },
  });
}

function clearTrial({ inverters }: ToolContext): Operation {
  return defineWrite({
    ...shared,
    name: "clear_trial",
    title: "Stop the trial run",
    description: "Ends a trial run early, and hands the inverter back to the plan.",
    permission: "mcp.setup",
    input: noInput,
    output: runningOutput,
    propose: (_input, { say }) => ({
      ...trialProposal(directivePhrases(say).trialStopped, null, false),
      async perform() {
        inverters.stopTrial();
        return null;
      },
    }),
  });
}

export function trialOperations(context: ToolContext): Operation[] {
  return [getTrial(context), setTrial(context), clearTrial(context)];
}
