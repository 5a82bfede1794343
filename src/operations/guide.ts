import { RULE_OF_REASON, RULES } from "../core/decision.ts";
import { FALLBACK_LOCALE } from "../core/language/locale.ts";
import { decisionPhrases } from "../core/language/phrases/decision.ts";
import { speech } from "../core/language/speech.ts";
import type { Mode } from "../core/modes.ts";
import type { Operation } from "./operation.ts";

const MODE_MEANINGS: Record<Mode, string> = {
  self_consumption: "stores surplus sun and covers the house. The safe state: every failure ends here",
  hold: "stores surplus sun and does not discharge",
  grid_charge: "charges at `power_w` or with all the surplus, whichever is more",
  limit_charge: "covers the house, and stores at most `power_w` of surplus",
  export: "discharges at `power_w` or the house's need, whichever is more. Only where the owner allows it",
};

const PAGE_CONTENTS: Record<Operation["page"], string> = {
  now: "the present mode, its reason, and the plan for 48 hours",
  journal: "past decisions",
  savings: "money saved",
  health: "each source, its fault and the cure",
  control: "overrides, the charge goal and the pause",
  setup: "what was detected, and the options",
  access: "keys, the audit trail and the change log",
};

function table(heading: string, meanings: Record<string, string>, label = (name: string) => `\`${name}\``): string {
  const rows = Object.entries(meanings).map(([name, meaning]) => `| ${label(name)} | ${meaning} |`);
  return [heading, "| --- | --- |", ...rows].join("\n");
}

/** For an assistant: modes, reason codes and the dashboard, as Markdown. */
export function guide(): string {
  const { causes } = decisionPhrases(speech(FALLBACK_LOCALE, 0));
  const ruleOf: Record<string, string> = RULE_OF_REASON;
  return [
    "# Guide to Batcontrol Edge",
    "With control off, a mode is advice: nothing is sent to an inverter, and the battery may be doing something else.",
    "## Modes",
    table("| Mode | The battery |", MODE_MEANINGS),
    "## Reason codes",
    `An earlier rule wins over a later one: ${RULES.join(", ")}.`,
    table("| Code (rule) | Given when |", causes, (code) => `\`${code}\` (${ruleOf[code]})`),
    "## Dashboard",
    "It is the add-on's panel in Home Assistant, or the server's own address. A result's `ui` link names a page.",
    table("| Page | Shows |", PAGE_CONTENTS, (page) => `\`/#/${page}\``),
  ].join("\n\n");
}
