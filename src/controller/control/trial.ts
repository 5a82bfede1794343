import * as z from "zod";
import { type Cancel, type Clock, every } from "../../core/clock.ts";
import type { ControlStatus, TrialReport, TrialStep } from "../../core/control.ts";
import { TRIAL_OUTCOMES } from "../../core/control.ts";
import { commandSchema } from "../../core/decision.ts";
import type { Fault } from "../../core/fault.ts";
import { faultText } from "../../core/fault.ts";
import type { Command, Mode } from "../../core/modes.ts";
import { round, sumOf } from "../../core/numbers.ts";
import type { Home } from "../../core/readings.ts";
import { SECOND_MS } from "../../core/time.ts";
import type { Options } from "../../options/schema.ts";
import type { Log } from "../../runtime/log.ts";
import type { Documents } from "../../store/documents.ts";
import { judge, type Levels, trialCommands, trialHazard } from "./trial-steps.ts";

const LOOK_MS = 5 * SECOND_MS;
/** Time for the inverter to ramp and for a slow sensor to report. */
const STEP_MS = 90 * SECOND_MS;
const WRITE_MS = 120 * SECOND_MS;

const reportSchema = z.object({
  inverterId: z.string(),
  startedAtMs: z.number(),
  finishedAtMs: z.number().nullable(),
  steps: z.array(
    z.object({
      command: commandSchema,
      outcome: z.enum(TRIAL_OUTCOMES),
      measuredW: z.number().nullable(),
      note: z.string().nullable(),
    }),
  ),
});

interface TrialParts {
  clock: Clock;
  log: Log;
  documents: Documents;
  options: Options;
  home: Pick<Home, "live">;
  rules(): Levels;
  progressOf(inverterId: string): Pick<ControlStatus, "state" | "fault">;
  /** The command in hand, or the report, changed. */
  changed(): void;
}

/** Tries each mode on one inverter, and reports whether the measured power followed. */
export function createTrials({ clock, log, documents, options, home, rules, progressOf, changed }: TrialParts) {
  const stored = () => documents.open("trial", reportSchema);
  let report: z.output<typeof reportSchema> | null = null;
  let stopLooking: Cancel = () => {};
  let orderedAtMs = 0;
  let appliedAtMs: number | null = null;

  const stepInHand = () => report?.steps.find(({ outcome }) => outcome === "running");

  function finish(why: string | null): void {
    if (!report || report.finishedAtMs !== null) return;
    stopLooking();
    for (const step of report.steps) {
      if (step.outcome === "waiting" || step.outcome === "running")
        Object.assign(step, { outcome: "inconclusive", note: why });
    }
    report.finishedAtMs = clock.nowMs();
    try {
      stored().write(report);
    } catch (error) {
      log.warn({ err: error }, "The report of the trial run could not be stored.");
    }
    changed();
  }

  function nextStep(result?: Omit<TrialStep, "command">): void {
    Object.assign(stepInHand() ?? {}, result);
    const step = report?.steps.find(({ outcome }) => outcome === "waiting");
    if (step) {
      step.outcome = "running";
      [orderedAtMs, appliedAtMs] = [clock.elapsedMs(), null];
      changed();
    } else finish(null);
  }

  function resultOf(inverterId: string, command: Command): Omit<TrialStep, "command"> | null {
    const { state, fault } = progressOf(inverterId);
    if (state !== "applied") {
      if (state === "pending" && clock.elapsedMs() - orderedAtMs < WRITE_MS) return null;
      return { outcome: "not_written", measuredW: null, note: fault && faultText(fault) };
    }
    appliedAtMs ??= clock.elapsedMs();
    const { inverters, power } = home.live();
    const reading = inverters.find(({ id }) => id === inverterId);
    if (!reading || clock.elapsedMs() - appliedAtMs < STEP_MS) return null;
    // Another battery makes up for what this one does, and so hides it from the meter.
    const othersW = sumOf(inverters, ({ id, powerW }) => (id === inverterId ? 0 : (powerW ?? 0)));
    return {
      ...judge(command, reading, power.gridW === null ? null : power.gridW - othersW),
      measuredW: round(reading.powerW),
    };
  }

  function look(): void {
    const step = stepInHand();
    if (!report || !step) return;
    const { state, fault } = progressOf(report.inverterId);
    const hazard = state === "taken_over" ? fault : trialHazard(report.inverterId, home.live(), options);
    const result = resultOf(report.inverterId, step.command);
    if (hazard) finish(hazard.cause);
    else if (result) nextStep(result);
  }

  return {
    obstacle(inverterId: string): Fault | null {
      if (stepInHand()) return { cause: "A trial run is under way.", cure: "Wait for it, or stop it." };
      return trialHazard(inverterId, home.live(), options);
    },
    /** Only where there is no obstacle. */
    start(inverterId: string, modes: readonly Mode[]): void {
      const live = home.live();
      const reading = live.inverters.find(({ id }) => id === inverterId);
      if (!reading) return;
      const steps = trialCommands(modes, reading, live.power, options, rules()).map((command) => ({
        command,
        outcome: "waiting" as const,
        measuredW: null,
        note: null,
      }));
      report = { inverterId, startedAtMs: clock.nowMs(), finishedAtMs: null, steps };
      stopLooking = every(clock, LOOK_MS, look);
      nextStep();
    },
    stop: () => finish("The trial run was stopped."),
    commandFor: (inverterId: string): Command | null =>
      report?.inverterId === inverterId ? (stepInHand()?.command ?? null) : null,
    last: (): TrialReport | null => (report ? structuredClone(report) : stored().read()),
  };
}
