import * as z from "zod";
import type { Standing } from "../../controller/directives.ts";
import { deciderOf } from "../../core/decision.ts";
import { directivePhrases, type Told } from "../../core/language/phrases/directives.ts";
import { round } from "../../core/numbers.ts";
import type { Call, Proposal } from "../operation.ts";
import type { ToolContext } from "./context.ts";
import { numberOrNull, roundMoney } from "./fields.ts";

export const effectOutput = {
  extra_cost: numberOrNull.describe("Expected, against the present plan. Negative saves. Null without a plan."),
  currency: z.string(),
  advice_only: z.boolean().describe("Control is off, so nothing reaches an inverter."),
};

interface DirectiveChange<Data> {
  told: Told;
  extraCost: number | null;
  /** Why it will not act at once. */
  hindrance?: string | null;
  data: Data;
  change: Proposal<Data>["change"];
  stored: Partial<Standing>;
}

export function authorOf({ caller, nowMs }: Call) {
  return { setAtMs: nowMs, setBy: caller.name };
}

/** What every write to the directives shares: its cost and its caveat are told, and the controller takes it up. */
export function proposeDirective<Data extends object>(
  { controller, options }: ToolContext,
  call: Call,
  { told, extraCost, hindrance, data, change, stored }: DirectiveChange<Data>,
): Proposal<Data & z.output<z.ZodObject<typeof effectOutput>>> {
  const phrases = directivePhrases(call.say);
  const adviceOnly = !options.control.enabled;
  const cost = extraCost === null ? "" : `, ${phrases.cost(round(extraCost, 2))}`;
  const reason = controller.current()?.decision.reason;
  const heldUp =
    reason !== undefined && deciderOf(reason) === "pause" && change.subject !== "pause" && change.after !== null;
  const caveat = (adviceOnly && phrases.adviceOnly) || (heldUp && phrases.whilePaused) || hindrance;
  const ending = `${cost}${caveat ? `; ${caveat}` : ""}.`;
  const effect = { extra_cost: extraCost === null ? null : roundMoney(extraCost), currency: call.locale.currency };
  return {
    kind: "proposal",
    summary: told.made + ending,
    dryRunSummary: told.wouldBe + ending,
    data: { ...data, ...effect, advice_only: adviceOnly },
    change,
    commit: () => controller.directives.store(stored),
    takeEffect: controller.reconsider,
  };
}
