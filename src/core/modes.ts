export const MODES = ["self_consumption", "hold", "grid_charge", "limit_charge", "export"] as const;

export type Mode = (typeof MODES)[number];

export interface Command {
  mode: Mode;
  /** AC power, 0 or more. Always 0 in `self_consumption` and `hold`. */
  powerW: number;
}

/** The safe state: every failure ends here. */
export const SELF_CONSUMPTION: Command = { mode: "self_consumption", powerW: 0 };

export const HOLD: Command = { mode: "hold", powerW: 0 };

export function takesPower(mode: Mode): boolean {
  return mode !== "self_consumption" && mode !== "hold";
}

export function sameCommand(one: Command, other: Command): boolean {
  return one.mode === other.mode && one.powerW === other.powerW;
}

export function isForcedMode(mode: Mode): boolean {
  return mode === "grid_charge" || mode === "export";
}

export function isForced({ mode, powerW }: Command): boolean {
  return isForcedMode(mode) && powerW > 0;
}
