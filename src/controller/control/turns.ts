import type { Mode } from "../../core/modes.ts";

/** What one inverter shows the others. */
export interface Stance {
  inverterId: string;
  wanted: Mode;
  /** What may stand on it now. */
  claimed: Mode;
  /** It is on its way to `wanted`. */
  moving: boolean;
  /** It cannot get there. */
  stuck: boolean;
}

export function isForced(mode: Mode): boolean {
  return mode === "grid_charge" || mode === "export";
}

/**
 * Batteries behind one meter see each other as load or as sun. So forced commands end first, then holds are set or
 * lifted, and only then do forced commands begin.
 */
export function turnOf({ wanted, claimed }: Stance, others: readonly Stance[]): "go" | "wait" | "let_go_first" {
  if (wanted === claimed || wanted === "hold") return "go";
  const moving = others.filter((other) => other.moving && other.wanted !== other.claimed);
  const ending = moving.some((other) => isForced(other.claimed));
  const preparing = moving.some((other) => !isForced(other.wanted));
  if (isForced(claimed)) return isForced(wanted) && (ending || preparing) ? "let_go_first" : "go";
  return ending || (isForced(wanted) && preparing) ? "wait" : "go";
}
