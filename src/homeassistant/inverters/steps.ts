import type { Command } from "../../core/modes.ts";
import { OwnerError } from "../../runtime/owner-error.ts";
import { numberIn } from "../sources/payload.ts";
import { knownState } from "../state-values.ts";
import { fitted, rangeOf, type States, secondsPerUnit, stateOf, unreadable, wattsPerUnit } from "./amounts.ts";
import { type Binding, domainOf } from "./binding.ts";
import { type ProfileMode, roleOf, type Step, type StepValue } from "./profile.ts";
import { comparable, type Readback, type Write } from "./write.ts";

export type Setting = string | number | boolean;

/** The entities that a command touched, each with its value as found where that is to be put back, else `true`. */
export type Found = Readonly<Record<string, Setting>>;

interface Context {
  binding: Binding;
  states: States;
  powerW: number;
  minutes: number;
  found: Found;
}

export function modeOf(binding: Binding, { mode }: Command): ProfileMode | null {
  return mode === "self_consumption" ? null : (binding.profile.modes[mode] ?? null);
}

/** The action that gives an entity a value. Helpers take the same actions under their own domains. */
export function setCall(entityId: string, to: Setting): Pick<Write, "action" | "data"> {
  const domain = domainOf(entityId);
  if (typeof to === "boolean") return { action: `${domain}.turn_${to ? "on" : "off"}`, data: { entity_id: entityId } };
  return domain.endsWith("select")
    ? { action: `${domain}.select_option`, data: { entity_id: entityId, option: to } }
    : { action: `${domain}.set_value`, data: { entity_id: entityId, value: to } };
}

function settingOf(role: string, to: StepValue, { binding, states, powerW, minutes, found }: Context): Setting {
  const entity = stateOf(binding, role, states);
  if (to === "$found") return found[role] ?? to;
  if (to === "$duration") return fitted((minutes * 60) / secondsPerUnit(binding, role, states), entity);
  if (to === "$power") {
    const amount = fitted(powerW / wattsPerUnit(binding, role, states), entity);
    const limit = binding.profile.entities[role]?.protective ? numberIn(found[role]) : null;
    // Below zero, a limit is switched off.
    return limit !== null && limit >= 0 ? Math.min(amount, limit) : amount;
  }
  if (to === "$minus_power") return fitted(-powerW / wattsPerUnit(binding, role, states), entity);
  return typeof to === "number" ? fitted(to, entity) : to;
}

function readbackOf(role: string, entityId: string, to: Setting, { binding, states }: Context): Readback {
  if (typeof to === "string") return { entityId, text: to, prefix: false };
  if (typeof to === "boolean") return { entityId, text: to ? "on" : "off", prefix: false };
  const step = numberIn(stateOf(binding, role, states)?.attributes.step) ?? 0.001;
  // Under one step, so that neighbouring values are told apart.
  const tolerance = binding.profile.entities[role]?.tolerance ?? 0.6 * step;
  return { entityId, number: to, tolerance };
}

function actionCall(step: Extract<Step, { action: string }>, { binding, states, ...context }: Context) {
  const target = binding.entities.get(step.on);
  const cap = step.power_at_most;
  const capW = cap ? rangeOf(stateOf(binding, cap, states)).max * wattsPerUnit(binding, cap, states) : context.powerW;
  const powerW = Math.round(Math.min(context.powerW, capW));
  const filled = new Map<StepValue, unknown>([
    ["$power", powerW],
    ["$minus_power", -powerW],
    ["$duration", context.minutes],
    ["$entity", target?.entityId],
    ["$device", target?.deviceId],
    ["$inverter_id", binding.inverterId],
  ]);
  const fill = (item: StepValue | Record<string, StepValue>): unknown =>
    typeof item === "object"
      ? Object.fromEntries(Object.entries(item).map(([key, inner]) => [key, fill(inner)]))
      : (filled.get(item) ?? item);
  const entityId = binding.entities.get(step.reads_from ?? step.on)?.entityId;
  const text = step.reads?.replace("{power}", String(powerW));
  return {
    action: step.action,
    data: Object.fromEntries(Object.entries(step.data).map(([key, item]) => [key, fill(item)])),
    readback: entityId && text ? { entityId, text, prefix: true } : null,
  };
}

function resolve(step: Step, context: Context): Write {
  const role = roleOf(step);
  const entityId = context.binding.entities.get(role)?.entityId;
  if (!entityId) throw unreadable(context.binding, role);
  const target = { role, entityId, always: true, refresh: context.binding.profile.entities[role]?.refresh ?? false };
  if ("action" in step) return { ...target, ...actionCall(step, context) };
  if ("press" in step) {
    return { ...target, action: `${domainOf(entityId)}.press`, data: { entity_id: entityId }, readback: null };
  }
  const to = settingOf(role, step.to, context);
  const readback = step.reads ? { entityId, text: step.reads, prefix: true } : readbackOf(role, entityId, to, context);
  return { ...target, ...setCall(entityId, to), readback, always: step.always };
}

function checkReady(binding: Binding, steps: readonly Step[], states: States): void {
  for (const { entity: role, is } of binding.profile.requires) {
    const entity = stateOf(binding, role, states);
    const state = knownState(entity);
    if (state === null) throw unreadable(binding, role);
    if (comparable(state) !== comparable(is)) {
      throw new OwnerError(`${entity?.entityId} is "${state}", so a command would not work.`, `Set it to "${is}".`);
    }
  }
  for (const step of steps) {
    const entity = stateOf(binding, roleOf(step), states);
    if (!entity || entity.state === "unavailable") throw unreadable(binding, roleOf(step));
  }
}

/** Home Assistant refuses an option that a select lacks. A command whose way back is refused must not start. */
function checkOptions(binding: Binding, steps: readonly Step[], states: States): void {
  for (const step of steps) {
    if (!("set" in step) || typeof step.to !== "string" || step.to.startsWith("$")) continue;
    const entity = stateOf(binding, step.set, states);
    const options = entity?.attributes.options;
    if (Array.isArray(options) && !options.includes(step.to)) {
      throw new OwnerError(
        `${entity?.entityId} has no option "${step.to}".`,
        `The profile was written for ${binding.profile.source.integration} ${binding.profile.source.version}. Update the integration and the add-on, or use the script profile.`,
      );
    }
  }
}

function valueFound(binding: Binding, role: string, states: States): Setting {
  const entity = stateOf(binding, role, states);
  const state = knownState(entity);
  if (state === null) throw unreadable(binding, role);
  const domain = binding.profile.entities[role]?.domain;
  if (domain !== "number") return domain === "switch" ? state === "on" : state;
  const amount = numberIn(state);
  const { min, max } = rangeOf(entity);
  if (amount === null || amount < min) {
    throw new OwnerError(
      `${entity?.entityId} reads ${state}, which could not be put back afterwards.`,
      "Give it a value within its range.",
    );
  }
  // An unset limit may read as the largest number that its register holds.
  return Math.min(amount, max);
}

/**
 * The writes of a command in order, and what must be known to undo them. Values in `earlier` stay, since those entities
 * show ours by now. Throws an `OwnerError` where the command cannot be given, or not taken back.
 */
export function commandWrites(binding: Binding, command: Command, earlier: Found, states: States) {
  const { steps = [], expires_minutes: minutes = 0 } = modeOf(binding, command) ?? {};
  const roles = steps.map(roleOf);
  const wayBack = binding.profile.self_consumption.filter((step) => roles.includes(roleOf(step)));
  checkReady(binding, steps, states);
  checkOptions(binding, [...steps, ...wayBack], states);
  const found: Record<string, Setting> = { ...earlier };
  for (const step of wayBack) {
    found[roleOf(step)] ??= "set" in step && step.to === "$found" ? valueFound(binding, step.set, states) : true;
  }
  return {
    found,
    writes: steps.map((step) => resolve(step, { binding, states, powerW: command.powerW, minutes, found })),
  };
}

/** The writes that let go, in order. */
export function undoWrites(binding: Binding, found: Found, states: States): Write[] {
  return binding.profile.self_consumption
    .filter((step) => roleOf(step) in found && binding.entities.has(roleOf(step)))
    .map((step) => resolve(step, { binding, states, powerW: 0, minutes: 0, found }));
}
