import type { Mode } from "../../core/modes.ts";
import { isForcedMode } from "../../core/modes.ts";

/** What one inverter shows the others. */
export interface Transition {
  inverterId: string;
  wanted: Mode;
  /** What may stand on it now. */
  present: Mode;
  /** It is on its way to `wanted`. */
  moving: boolean;
  /** It cannot get there. */
  stuck: boolean;
  /** Entities that it has yet to put back, although it is no longer set up. */
  orphaned: readonly string[];
}

/**
 * Batteries behind one meter see each other as load or as sun. So forced commands end first, then holds are set or
 * lifted, and only then do forced commands begin.
 */
export function turnOf({ wanted, present }: Transition, others: readonly Transition[]): "go" | "wait" | "let_go_first" {
  if (wanted === present || wanted === "hold") return "go";
  const moving = others.filter((other) => other.moving && other.wanted !== other.present);
  const ending = moving.some((other) => isForcedMode(other.present));
  const preparing = moving.some((other) => !isForcedMode(other.wanted));
  if (isForcedMode(present)) return isForcedMode(wanted) && (ending || preparing) ? "let_go_first" : "go";
  return ending || (isForcedMode(wanted) && preparing) ? "wait" : "go";
}
