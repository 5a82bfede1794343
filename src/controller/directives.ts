import * as z from "zod";
import { commandSchema } from "../core/decision.ts";
import { SETTINGS, type Setting } from "../core/settings.ts";
import { MINUTE_MS } from "../core/time.ts";
import type { Options } from "../options/schema.ts";
import type { Documents } from "../store/documents.ts";

/** A small correction of the clock must not suspend what was set a moment ago. */
const CLOCK_TOLERANCE_MS = 5 * MINUTE_MS;

const authored = { setAtMs: z.number(), setBy: z.string() };

const storedSchema = z.object({
  overrides: z.array(
    z.object({
      inverterId: z.string(),
      command: commandSchema,
      untilMs: z.number(),
      ...authored,
    }),
  ),
  goal: z.object({ socPercent: z.number(), byMs: z.number(), ...authored }).nullable(),
  pause: z.object({ untilMs: z.number(), ...authored }).nullable(),
  /** `optionValue` is what the option said when the setting was laid over it. */
  settings: z.array(z.object({ name: z.enum(SETTINGS), value: z.number(), optionValue: z.number() })),
});

/** What people have told the controller to do, beyond its options. */
export type Standing = z.output<typeof storedSchema>;

export interface Directives {
  /** Only those that hold at that time. */
  at(nowMs: number): Standing;
  /** Writes to the database alone, so that a rolled-back transaction leaves no trace. `reload` takes it up. */
  store(change: Partial<Standing>): void;
  reload(): void;
}

const NONE: Standing = { overrides: [], goal: null, pause: null, settings: [] };

export function createDirectives(documents: Documents, planner: Options["planner"]): Directives {
  const document = documents.open("directives", storedSchema);
  let stored = NONE;

  function store(change: Partial<Standing>): void {
    document.write({ ...(document.read() ?? NONE), ...change });
  }

  return {
    at(nowMs) {
      // After the clock has gone back, an override would otherwise last far longer than was asked.
      const holds = (setAtMs: number, endMs: number) => setAtMs - CLOCK_TOLERANCE_MS <= nowMs && nowMs < endMs;
      const { overrides, goal, pause, settings } = stored;
      return {
        overrides: overrides.filter((override) => holds(override.setAtMs, override.untilMs)),
        goal: goal && holds(goal.setAtMs, goal.byMs) ? goal : null,
        pause: pause && nowMs < pause.untilMs ? pause : null,
        settings,
      };
    },
    store,
    reload() {
      const read = document.read() ?? NONE;
      const settings = read.settings.filter((setting) => setting.optionValue === planner[setting.name]);
      // Selling may have been forbidden since, by an edit of the options.
      const overrides = read.overrides.filter(({ command }) => planner.allow_export || command.mode !== "export");
      stored = { ...read, overrides, settings };
      // Removed for good, or setting the option back would revive the setting.
      if (settings.length < read.settings.length) store({ settings });
    },
  };
}

export function effectiveSetting(name: Setting, planner: Options["planner"], { settings }: Standing): number {
  return settings.find((setting) => setting.name === name)?.value ?? planner[name];
}

/** When the first of them runs out. */
export function nextExpiryMs({ overrides, goal, pause }: Standing): number {
  return Math.min(...overrides.map(({ untilMs }) => untilMs), goal?.byMs ?? Infinity, pause?.untilMs ?? Infinity);
}
