import { type Binding, domainOf } from "./binding.ts";
import { guardNames, NOTE_RELEASED } from "./guard-note.ts";
import { HEARTBEAT_ENTITY, HEARTBEAT_SILENCE_SECONDS } from "./heartbeat.ts";
import { roleOf, type Step } from "./profile.ts";
import { setCall, undoWrites } from "./steps.ts";
import { comparable, setsNumber, type Write } from "./write.ts";

/** One step of letting go, in the terms of an automation. */
interface GuardStep {
  /** A template expression: the command touched this entity. */
  touched: string;
  actions: object[];
  /** A template expression: the entity reads as it should. */
  done: string;
  always: boolean;
  setsNumber: boolean;
}

/** A template literal in which nothing but letters and digits stands for itself. */
function quoted(text: string): string {
  const escaped = (character: string) => `\\U${(character.codePointAt(0) ?? 0).toString(16).padStart(8, "0")}`;
  return `'${text.replace(/[^\w .]/gu, escaped)}'`;
}

function expression(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, item]) => `${quoted(key)}: ${expression(item)}`);
  return `{ ${pairs.join(", ")} }`;
}

/** Home Assistant renders each text in an action's data. So data with a brace in it goes as one template of literals. */
function inert(data: Write["data"]): unknown {
  const hasBrace = (value: unknown): boolean =>
    typeof value === "object" && value !== null ? Object.values(value).some(hasBrace) : String(value).includes("{");
  return hasBrace(data) ? `{{ ${expression(data)} }}` : data;
}

function attempt(action: string, data: unknown): object {
  return { action, data, continue_on_error: true };
}

function putBack({ entityId, readback }: Write, domain: string | undefined, found: string) {
  const state = `states(${quoted(entityId)})`;
  if (domain === "switch") {
    const word = `('on' if ${found} else 'off')`;
    const action = `${domainOf(entityId)}.turn_{{ ${word} }}`;
    return { actions: [attempt(action, { entity_id: entityId })], done: `${state} == ${word}` };
  }
  const { action } = setCall(entityId, "");
  const field = domain === "select" ? "option" : "value";
  const actions = [attempt(action, `{{ { 'entity_id': ${quoted(entityId)}, '${field}': ${found} } }}`)];
  if (!readback || !("number" in readback)) return { actions, done: `${state} == ${found}` };
  return { actions, done: `(is_number(${state}) and (${state} | float - ${found}) | abs <= ${readback.tolerance})` };
}

function readsBack({ readback, entityId }: Write): string {
  if (!readback)
    return `(states[${quoted(entityId)}] is not none and not is_state(${quoted(entityId)}, 'unavailable'))`;
  const state = `states(${quoted(readback.entityId)})`;
  if ("number" in readback) {
    return `(is_number(${state}) and (${state} | float - ${readback.number}) | abs <= ${readback.tolerance})`;
  }
  const [actual, text] = [
    `(${state} | lower | replace(' ', '_') | replace('-', '_'))`,
    quoted(comparable(readback.text)),
  ];
  return readback.prefix ? `${actual}.startswith(${text})` : `${actual} == ${text}`;
}

function makeWayForScript(entityId: string): object[] {
  const busy = `is_state(${quoted(entityId)}, 'on')`;
  return [
    { wait_template: `{{ not ${busy} }}`, timeout: 5 },
    when(`${busy} and is_state_attr(${quoted(entityId)}, 'mode', 'single')`, [
      attempt("script.turn_off", { entity_id: entityId }),
    ]),
  ];
}

function when(condition: string, sequence: object[]): object {
  return { choose: [{ conditions: `{{ ${condition} }}`, sequence }] };
}

function guardStep(binding: Binding, step: Step, index: number): GuardStep[] {
  const role = roleOf(step);
  const domain = binding.profile.entities[role]?.domain;
  // The guard takes the real value from its note. It depends on no state, so it is seldom rewritten.
  const [write] = undoWrites(binding, { [role]: domain === "number" ? 0 : "" }, { state: () => null });
  if (!write) return [];
  const common = { touched: `found[${index}] is not none`, always: write.always, setsNumber: setsNumber(write) };
  if ("set" in step && step.to === "$found") return [{ ...common, ...putBack(write, domain, `found[${index}]`) }];
  const actions = [
    ...(domain === "script" ? makeWayForScript(write.entityId) : []),
    attempt(write.action, inert(write.data)),
    ...(write.refresh ? [attempt("homeassistant.update_entity", { entity_id: write.entityId })] : []),
  ];
  return [{ ...common, actions, done: readsBack(write) }];
}

/** Runs steps and reads them back. If that times out the note stays, and the next look tries again. */
function stage(steps: readonly GuardStep[], abandoned: string): object[] {
  if (steps.length === 0) return [];
  const allDone = steps.map(({ touched, done }) => `(not (${touched}) or ${done})`).join(" and ");
  return [
    ...steps.map(({ touched, actions, done, always }) =>
      when(always ? touched : `${touched} and not (${done})`, actions),
    ),
    { wait_template: `{{ ${allDone} }}`, timeout: 120, continue_on_timeout: false },
    // The add-on may be back by now, with a new command.
    { condition: "template", value_template: `{{ ${abandoned} }}` },
  ];
}

/**
 * The automation that lets go when the heartbeat stops. It looks twice a minute rather than waiting for a change, so
 * it needs no memory of its own across a restart of Core. That restart renews the note's time, which gives a living
 * add-on time to reconnect.
 */
export function guardAutomation(binding: Binding, noteEntity: string) {
  const { automationId, automationName } = guardNames(binding.inverterId);
  const note = quoted(noteEntity);
  const olderThanSilence = (entity: string) =>
    `(now() - states[${entity}].last_updated).total_seconds() | abs > ${HEARTBEAT_SILENCE_SECONDS}`;
  const heartbeat = quoted(HEARTBEAT_ENTITY);
  const silent = `(${olderThanSilence(heartbeat)} if states[${heartbeat}] is not none else ${olderThanSilence(note)})`;
  const abandoned = `states(${note}).startswith('[') and ${silent}`;
  const steps = binding.profile.self_consumption.flatMap((step, index) => guardStep(binding, step, index));
  const [modes, numbers] = [steps.filter((step) => !step.setsNumber), steps.filter((step) => step.setsNumber)];
  return {
    id: automationId,
    alias: automationName,
    description:
      "Made by Batcontrol Edge, which overwrites any edit. It returns the battery to self-consumption if the add-on falls silent while one of its commands stands.",
    mode: "single",
    max_exceeded: "silent",
    triggers: [{ trigger: "time_pattern", seconds: "/30" }],
    conditions: [{ condition: "template", value_template: `{{ ${abandoned} }}` }],
    actions: [
      { variables: { found: `{{ states(${note}) | from_json }}` } },
      ...stage(modes, abandoned),
      ...stage(numbers, abandoned),
      attempt("input_text.set_value", { entity_id: noteEntity, value: NOTE_RELEASED }),
      attempt("persistent_notification.create", {
        notification_id: automationId,
        title: automationName,
        message: "Batcontrol Edge fell silent during a command, so the battery was returned to self-consumption.",
      }),
    ],
  };
}
