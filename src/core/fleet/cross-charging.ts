import { type Command, HOLD, type Mode, SELF_CONSUMPTION } from "../modes.ts";

// All inverters steer by one meter. To each, another's forced charge looks like load, and its export like sun.

export const STORE_NOTHING: Command = { mode: "limit_charge", powerW: 0 };

function mayDischarge({ mode }: Command): boolean {
  return mode !== "hold" && mode !== "grid_charge";
}

function mayCharge({ mode, powerW }: Command): boolean {
  return mode === "limit_charge" ? powerW > 0 : mode !== "export";
}

function forces(command: Command, mode: Mode): boolean {
  return command.mode === mode && command.powerW > 0;
}

function feeds(giver: Command, taker: Command): boolean {
  return (forces(taker, "grid_charge") && mayDischarge(giver)) || (forces(giver, "export") && mayCharge(taker));
}

/** Whether, of two inverters with these commands, one may charge the other. */
export function crossCharge(one: Command, other: Command): boolean {
  return feeds(one, other) || feeds(other, one);
}

/** The command nearest to `wanted` that charges none of `others`, and that none of them charges. */
export function besides(others: readonly Command[], wanted: Command, modes: readonly Mode[]): Command {
  const fits = (command: Command) =>
    modes.includes(command.mode) && !others.some((other) => crossCharge(other, command));
  const idle: Command[] = [
    { mode: "grid_charge", powerW: 0 },
    { mode: "export", powerW: 0 },
  ];
  const substitutes = wanted.mode === "export" ? [SELF_CONSUMPTION, HOLD] : [HOLD, SELF_CONSUMPTION];
  return [wanted, ...substitutes, STORE_NOTHING, ...idle].find(fits) ?? SELF_CONSUMPTION;
}

/** Whether `command` only keeps out of the way of `others`, beside which self-consumption would not do. */
export function standsAside(others: readonly Command[], command: Command): boolean {
  const idle = command.powerW === 0 && command.mode !== "self_consumption";
  return idle && others.some((other) => crossCharge(other, SELF_CONSUMPTION));
}
