import type { Battery } from "../../core/house.ts";
import { createListeners, type Listeners } from "../../core/listeners.ts";
import { type Command, SELF_CONSUMPTION } from "../../core/modes.ts";
import { sumOf } from "../../core/numbers.ts";
import { DAY_MS, SECOND_MS, slotStart, toWattHours } from "../../core/time.ts";
import { WORLD_STEP_MS, type World } from "../world/world.ts";
import { createInverter, type Inverter, type InverterFlow, settle } from "./inverters.ts";

/** What flowed during a time in which nothing changed. */
export interface Stretch {
  startMs: number;
  durationMs: number;
  /** Without the car. */
  loadWh: number;
  carWh: number;
  solarWh: number;
  /** Positive is import. */
  gridWh: number;
  importPrice: number;
  flows: readonly InverterFlow[];
}

/** The house's wiring: roof, loads and inverters on one meter. */
export interface Plant {
  inverters: readonly Inverter[];
  onStretch: Listeners<Stretch>["add"];
  runUntil(timeMs: number): void;
  /** The coming second, which is what a power sensor shows. */
  present(): Stretch;
  command(inverter: Inverter, command: Command, durationMs: number): void;
}

/** After a longer jump of the clock, the time before is left out. */
const LONGEST_RUN_MS = 60 * DAY_MS;

export function createPlant(world: World, batteries: Readonly<Record<string, Battery>>, startMs: number): Plant {
  const inverters = Object.entries(batteries).map(([id, battery]) => createInverter(id, battery));
  const stretches = createListeners<Stretch>();
  let nowMs = startMs;

  function coming(durationMs: number): Stretch {
    const loadWh = toWattHours(world.loadW(nowMs), durationMs);
    const carWh = toWattHours(world.carW(nowMs), durationMs);
    const solarWh = toWattHours(world.solarW(nowMs), durationMs);
    const surplusWh = solarWh - loadWh - carWh;
    const flows = settle(inverters, surplusWh, durationMs);
    const gridWh = sumOf(flows, (flow) => flow.batteryWh) - surplusWh;
    return { startMs: nowMs, durationMs, loadWh, carWh, solarWh, gridWh, importPrice: world.importPrice(nowMs), flows };
  }

  function command(inverter: Inverter, wanted: Command, durationMs: number): void {
    inverter.command = wanted;
    inverter.remainingMs = wanted.mode === "self_consumption" ? Infinity : durationMs;
  }

  function live(stretch: Stretch): void {
    stretches.emit(stretch);
    nowMs += stretch.durationMs;
    for (const { inverter, storedAfterWh } of stretch.flows) {
      inverter.storedWh = storedAfterWh;
      inverter.remainingMs -= stretch.durationMs;
      if (inverter.remainingMs <= 0) command(inverter, SELF_CONSUMPTION, Infinity);
    }
  }

  return {
    inverters,
    command,
    onStretch: stretches.add,
    present: () => coming(SECOND_MS),
    runUntil(timeMs) {
      nowMs = Math.min(timeMs, Math.max(nowMs, timeMs - LONGEST_RUN_MS));
      while (nowMs < timeMs) {
        const endMs = Math.min(timeMs, slotStart(nowMs, WORLD_STEP_MS) + WORLD_STEP_MS);
        live(coming(Math.min(endMs - nowMs, ...inverters.map((inverter) => inverter.remainingMs))));
      }
    },
  };
}
