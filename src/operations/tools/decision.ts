import * as z from "zod";
import { LONGEST_SILENCE_MS } from "../../controller/journal.ts";
import { type Decision, type JournalEntry, LIMITS, RULE_OF_REASON, RULES } from "../../core/decision.ts";
import { statusPhrases } from "../../core/language/phrases/status.ts";
import { MODES } from "../../core/modes.ts";
import { round } from "../../core/numbers.ts";
import { pooledBatteryOf } from "../../core/pooled-readings.ts";
import { MINUTE_MS } from "../../core/time.ts";
import { answer, type Call, defineRead, type Operation, refuse, unavailable } from "../operation.ts";
import { readTime, stamp, timeInput } from "../times.ts";
import { againstMeasurement, commandsInverters } from "./against-measurement.ts";
import type { ToolContext } from "./context.ts";
import { choiceOf, inverterChoicesOf, inverterChoicesOutput, measuredOf, measuredOutput } from "./decision-views.ts";
import { choiceOutput, faultOutput, numberOrNull, roundMoney, roundPrice, textOrNull } from "./fields.ts";
import { faultFor, withDecision } from "./obstacles.ts";

const pricedTime = { time: z.number(), time_local: z.string(), price_per_kwh: z.number() };

const explanationOutput = z.object({
  import_price_per_kwh: z.number(),
  export_price_per_kwh: z.number(),
  stored_value_per_kwh: z.number(),
  next_use: z.object(pricedTime).nullable(),
  binding_limit: z.enum(LIMITS).nullable(),
  cheaper_slot: z.object({ ...pricedTime, binding_limit: z.enum(LIMITS) }).nullable(),
  next_best: z.object({ mode: z.enum(MODES), power_w: z.number(), extra_cost: z.number() }).nullable(),
});

function explanationOf({ grounds }: Decision, call: Call): z.output<typeof explanationOutput> | null {
  if (!grounds) return null;
  const { nextUse, cheaperSlot, nextBest } = grounds;
  const priced = ({ atMs, pricePerKwh }: { atMs: number; pricePerKwh: number }) => ({
    time: atMs,
    time_local: stamp(atMs, call),
    price_per_kwh: roundPrice(pricePerKwh),
  });
  return {
    import_price_per_kwh: roundPrice(grounds.importPrice),
    export_price_per_kwh: roundPrice(grounds.exportPrice),
    stored_value_per_kwh: roundPrice(grounds.storedValuePerKwh),
    next_use: nextUse && priced(nextUse),
    binding_limit: grounds.limit,
    cheaper_slot: cheaperSlot && { ...priced(cheaperSlot), binding_limit: cheaperSlot.limit },
    next_best: nextBest && {
      mode: nextBest.command.mode,
      power_w: round(nextBest.command.powerW),
      extra_cost: roundMoney(nextBest.extraCost),
    },
  };
}

const OUTCOMES = ["decisive", "not_decisive", "not_set"] as const;

function rulesOf({ reason, rulesInForce }: Decision) {
  return RULES.map((rule): { rule: typeof rule; outcome: (typeof OUTCOMES)[number] } => {
    if (rule === RULE_OF_REASON[reason]) return { rule, outcome: "decisive" };
    return { rule, outcome: rulesInForce.includes(rule) ? "not_decisive" : "not_set" };
  });
}

const output = z.object({
  ...choiceOutput,
  decided_at: z.number(),
  decided_at_local: z.string(),
  applied: z.boolean(),
  following: z.boolean().nullable(),
  until: numberOrNull,
  until_local: textOrNull,
  sentence: z.string(),
  decisive_rule: z.enum(RULES),
  rules: z.array(z.object({ rule: z.enum(RULES), outcome: z.enum(OUTCOMES) })),
  explanation: explanationOutput.nullable(),
  measured: measuredOutput,
  inverters: inverterChoicesOutput,
  currency: z.string(),
  fault: faultOutput,
});

function entryView({ decidedAtMs, decision }: JournalEntry, call: Call) {
  return {
    ...choiceOf(decision),
    decided_at: decidedAtMs,
    decided_at_local: stamp(decidedAtMs, call),
    applied: decision.delivery === "applied",
    until: decision.untilMs,
    until_local: stamp(decision.untilMs, call),
    sentence: decision.sentence,
    decisive_rule: RULE_OF_REASON[decision.reason],
    rules: rulesOf(decision),
    explanation: explanationOf(decision, call),
    inverters: inverterChoicesOf(decision, call),
    currency: call.locale.currency,
  };
}

function pastDecision(context: ToolContext, at: string, call: Call) {
  const { decisions, controller } = context;
  const atMs = readTime("at", at, "past", call);
  if (typeof atMs !== "number") return atMs;
  // A caller's clock may run a little ahead of ours.
  if (atMs > call.nowMs + MINUTE_MS) {
    return refuse("validation.input", "at lies in the future. For what is planned, use batcontrol_get_plan.");
  }
  const phrases = statusPhrases(call.say);
  const entry = decisions.decidedBy(atMs);
  if (!entry || atMs > entry.confirmedAtMs + LONGEST_SILENCE_MS) {
    return unavailable(
      phrases.noRecord(atMs),
      "The journal has no decision for that time: the add-on was not running. Retry with a time from batcontrol_list_decisions.",
    );
  }
  const { decision } = entry;
  const measured = measuredOf(decision.measured, pooledBatteryOf(controller.readings().inverters), {
    standing: decision.delivery === "applied" ? decision.inverters.map(({ command }) => command.mode) : [],
    // A row holds what was measured as its command went out.
    settling: commandsInverters(decision),
  });
  const fault = decision.fault && faultFor(context, call, decision.fault);
  const data: z.output<typeof output> = { ...entryView(entry, call), following: null, measured, fault };
  return answer(phrases.recorded(entry.decidedAtMs, decision.sentence), data);
}

export function getDecision(context: ToolContext): Operation {
  return defineRead({
    name: "get_decision",
    title: "Why this mode",
    description:
      "Why the battery is or is not charging or discharging: what it is measured to do, the mode, the decisive rule. Units: W, currency per kWh. Sign: battery power is positive when charging. Time: now, or `at`; epoch ms. Does not know what else steers the inverter; applied=false means advice only.",
    path: "decision",
    page: "now",
    audience: "voice",
    input: z.strictObject({ at: timeInput("A past time").optional() }),
    output,
    run: ({ at }, call) =>
      at === undefined
        ? withDecision(context, call, (entry) => {
            const { summary, ...now } = againstMeasurement(context, entry, call);
            return answer(summary, { ...entryView(entry, call), ...now });
          })
        : pastDecision(context, at, call),
  });
}
