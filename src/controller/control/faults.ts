import type { Fault } from "../../core/fault.ts";
import type { Command } from "../../core/modes.ts";
import { takesPower } from "../../core/modes.ts";

export const RESUME_EVENT = "batcontrol_edge_resume";

export const DISK_FULL: Fault = {
  cause: "The command could not be stored, and none is sent that a crash would leave unrecorded.",
  cure: "Free some disk space.",
};

export const CONTROL_OFF: Fault = {
  cause: "Control is off, so nothing is sent to any inverter.",
  cure: "Switch control.enabled on in the add-on's options.",
};

export const ORDERS_STOPPED: Fault = {
  cause: "No decision has come for 10 minutes, so the battery was returned to self-consumption.",
  cure: "Look at the add-on's log, and restart it.",
};

export function noProfile(inverterId: string): Fault {
  return {
    cause: `Inverter ${inverterId} has no profile, so it cannot be commanded.`,
    cure: "Set its profile in the options: one of the brands, or script.",
  };
}

export function budgetSpent(inverterId: string, budget: number): Fault {
  return {
    cause: `Inverter ${inverterId} has had its ${budget} commands for today, and gets only those for safety until midnight.`,
    cure: "Raise control.daily_write_budget, if the inverter's memory bears it.",
  };
}

export function takenOver(entityId: string, state: string): Fault {
  return {
    cause: `Someone else set ${entityId} to "${state}" while a command of ours stood, so control has paused.`,
    cure: `Press Resume in the dashboard, fire the event ${RESUME_EVENT}, or switch control.enabled off and on again.`,
  };
}

export function wouldCrossCharge(otherId: string): Fault {
  return {
    cause: `Inverter ${otherId} does not take its command, so one battery would charge the other.`,
    cure: `Mend the fault of inverter ${otherId}.`,
  };
}

export function leftoverOf(otherId: string): Fault {
  return {
    cause: `A command from when this inverter was called ${otherId} has not been undone yet.`,
    cure: "Check that the integration reaches the inverter.",
  };
}

export function notFollowing(inverterId: string, { mode, powerW }: Command, measuredW: number): Fault {
  const doing = `${measuredW < 0 ? "discharges" : "charges"} at ${Math.abs(Math.round(measuredW))} W`;
  return {
    cause: `Inverter ${inverterId} took the command ${mode}${takesPower(mode) ? ` at ${powerW} W` : ""}, but its battery ${doing}.`,
    cure: "Check the inverter's own schedule and limits, and the sign of its power sensor. A trial run tests each mode.",
  };
}
