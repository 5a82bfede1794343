import * as z from "zod";
import { MODES } from "../../core/modes.ts";
import { PROFILES } from "../../options/inverters.ts";

const name = z.string().regex(/^[a-z][a-z0-9_]{0,39}$/, "must be a short name in snake_case");
const sentence = z.string().min(1).max(600);
/** Ends up in the guard, where Home Assistant would take a brace for a template. */
const literal = z.string().regex(/^[^{}$][^{}]{0,79}$/, "must be a short text without braces");

const PLACEHOLDERS = ["$power", "$minus_power", "$duration", "$found", "$entity", "$device", "$inverter_id"] as const;
const value = z.union([z.enum(PLACEHOLDERS), literal, z.number(), z.boolean()]);

const entity = z.strictObject({
  domain: z.enum(["select", "number", "switch", "button", "sensor", "script"]),
  /** Translation keys, or tails of unique ids. Without any, the owner names the entity. */
  keys: z.array(z.string().min(1).max(80)).max(4).default([]),
  /** Where the entity states a unit of the same kind, that one counts. */
  unit: z.enum(["W", "kW", "A", "%", "s", "V"]).optional(),
  /** How far a number may read back from what was written, where the inverter rounds it. */
  tolerance: z.number().min(0).max(1000).optional(),
  /** The owner's limit for the battery: a command may lower it, but never raise it. */
  protective: z.boolean().default(false),
  /** Polled so rarely that it must be asked to update after a write. */
  refresh: z.boolean().default(false),
});

/** How the entity's state begins once the step has worked. `{power}` stands for the watts sent. */
const reads = z.string().min(1).max(80).optional();

const setStep = z.strictObject({
  set: name,
  to: value,
  reads,
  /** Written even where it already reads so, because the write itself restarts a timer. */
  always: z.boolean().default(false),
});

const pressStep = z.strictObject({ press: name });

const actionStep = z.strictObject({
  action: z.string().regex(/^[a-z_]+\.[a-z_]+$/, "must be an action, such as script.turn_on"),
  /** The entity that `$entity` and `$device` mean, and that `reads` looks at. */
  on: name,
  data: z.record(name, z.union([value, z.record(name, value)])),
  reads,
  /** Read back here instead, where this entity exists. */
  reads_from: name.optional(),
  /** A number entity whose maximum caps `$power`. */
  power_at_most: name.optional(),
});

const steps = z
  .array(z.union([setStep, pressStep, actionStep]))
  .min(1)
  .max(24);

const mode = z.strictObject({
  steps,
  /** Handed over as `$duration`. After it the command ends by itself, so it is renewed in time. */
  expires_minutes: z.int().min(5).max(1440).optional(),
  /** Something that the steps set outlasts the expiry, so the guard is needed all the same. */
  leaves_settings: z.boolean().default(false),
  /** The battery keeps to one power, whatever sun and house do. */
  fixed_power: z.boolean().default(false),
});

const shape = z.strictObject({
  id: z.enum(PROFILES),
  name: sentence,
  source: z.strictObject({ integration: sentence, version: sentence }),
  tested_on_hardware: z.boolean(),
  if_we_die: sentence,
  notes: z.array(sentence).max(12).default([]),
  /** The integrations, as the entity registry names them. */
  platforms: z.array(name).max(4).default([]),
  /** What the owner does to make the entities appear. */
  setup: sentence,
  entities: z.record(name, entity),
  /** Settings that stay the owner's, but without which a command does something else. */
  requires: z
    .array(z.strictObject({ entity: name, is: literal }))
    .max(4)
    .default([]),
  /** A value that falls back this soon after the write was only shown hopefully: the inverter never took it. */
  settle_seconds: z.int().min(0).max(300).default(45),
  /** Two modes must not overlap even for a moment, so each change lets go first. */
  via_self_consumption: z.boolean().default(false),
  /**
   * Letting go. Only the steps for entities that a command touched are run. Numbers come last, and wait until the rest
   * has been read back: a limit lifted under a forced mode would mean full power.
   */
  self_consumption: steps,
  modes: z.partialRecord(z.enum(MODES).exclude(["self_consumption"]), mode),
});

export type Profile = z.output<typeof shape>;
export type ProfileMode = z.output<typeof mode>;
export type ProfileEntity = z.output<typeof entity>;
export type Step = Profile["self_consumption"][number];
export type StepValue = z.output<typeof value>;

/** The entity that a step acts on, by the name that the profile gives it. */
export function roleOf(step: Step): string {
  if ("set" in step) return step.set;
  return "press" in step ? step.press : step.on;
}

/** The sensor that turns watts into each unit. */
export const CONVERTERS: Readonly<Record<string, string>> = { A: "voltage", "%": "full_power" };

function valuesOf(step: Step): StepValue[] {
  if ("press" in step) return [];
  if ("set" in step) return [step.to];
  return Object.values(step.data).flatMap((item) => (typeof item === "object" ? Object.values(item) : [item]));
}

function fitsEntity(to: StepValue, { domain, unit }: ProfileEntity): boolean {
  if (to === "$found") return domain === "number" || domain === "select" || domain === "switch";
  if (to === "$duration") return domain === "number" && unit === "s";
  if (to === "$power" || to === "$minus_power") return domain === "number" && ["W", "kW", "A", "%"].includes(`${unit}`);
  if (typeof to === "string") return domain === "select" && !to.startsWith("$");
  return domain === (typeof to === "number" ? "number" : "switch");
}

function* stepFlaws(profile: Profile, step: Step): Generator<string> {
  const role = roleOf(step);
  const named = [role, ...("action" in step ? [step.reads_from, step.power_at_most] : [])];
  for (const other of named) if (other && !Object.hasOwn(profile.entities, other)) yield `${other} is no entity`;
  const target = Object.hasOwn(profile.entities, role) ? profile.entities[role] : undefined;
  if (!target) return;
  if ("press" in step && target.domain !== "button") yield `${role} is no button`;
  if ("action" in step && valuesOf(step).includes("$found")) yield "an action cannot take $found";
  if (!("set" in step)) return;
  if (!fitsEntity(step.to, target)) yield `${role} cannot be set to ${step.to}`;
  const converter = CONVERTERS[target.unit ?? ""];
  if (converter && String(step.to).endsWith("power") && !profile.entities[converter]) {
    yield `${role} needs the entity ${converter}`;
  }
}

function* flaws(profile: Profile): Generator<string> {
  const undone = profile.self_consumption.map(roleOf);
  if (new Set(undone).size < undone.length) yield "self_consumption names an entity twice";
  const isNumber = undone.map((role) => profile.entities[role]?.domain === "number");
  if (isNumber.some((number, index) => number && isNumber[index + 1] === false))
    yield "self_consumption must set numbers last";
  for (const step of profile.self_consumption) {
    yield* stepFlaws(profile, step);
    if (valuesOf(step).some((item) => /^\$.*(power|duration)$/.test(String(item)))) {
      yield "self_consumption has no power and no duration";
    }
  }
  for (const { entity: role } of profile.requires) {
    if (!Object.hasOwn(profile.entities, role)) yield `${role} is no entity`;
  }
  for (const [modeName, { steps: modeSteps, expires_minutes }] of Object.entries(profile.modes)) {
    const values = modeSteps.flatMap(valuesOf);
    if (values.includes("$found")) yield `${modeName} cannot use $found`;
    if (values.includes("$duration") && !expires_minutes) yield `${modeName} needs expires_minutes`;
    for (const step of modeSteps) {
      yield* stepFlaws(profile, step);
      if (!undone.includes(roleOf(step))) yield `self_consumption does not undo ${roleOf(step)}`;
    }
  }
}

export const profileSchema = shape.superRefine(
  (profile, context) => {
    for (const message of new Set(flaws(profile))) context.addIssue({ code: "custom", message });
  },
  { when: ({ issues }) => issues.length === 0 },
);
