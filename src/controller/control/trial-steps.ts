import type { TrialStep } from "../../core/control.ts";
import type { Fault } from "../../core/fault.ts";
import type { HouseRules } from "../../core/house.ts";
import { type Command, HOLD, isForcedMode, type Mode, SELF_CONSUMPTION } from "../../core/modes.ts";
import type { Home, InverterReading, LivePower } from "../../core/readings.ts";
import type { Options } from "../../options/schema.ts";
import { follows, NOISE_W } from "./following.ts";

/** Plain to see on a meter, and a few cents' worth. */
const TRIAL_POWER_W = 1500;
const TRIAL_LIMIT_W = 300;
const MARGIN_PERCENT = 2;

export type Levels = Pick<HouseRules, "backupReservePercent" | "gridChargeCeilingPercent">;

/** Why a trial run must not start, or go on. */
export function trialHazard(inverterId: string, live: ReturnType<Home["live"]>, options: Options): Fault | null {
  const reading = live.inverters.find(({ id }) => id === inverterId);
  if (!reading?.battery || reading.socPercent === null) {
    return (
      reading?.fault ?? { cause: `The level of inverter ${inverterId} is not known.`, cure: "See the health report." }
    );
  }
  if (reading.powerW === null) {
    return { cause: `The battery power of inverter ${inverterId} is not measured.`, cure: "Set its power_entity." };
  }
  if (live.car.charging) return { cause: "The car is charging.", cure: "Try again when it has finished." };
  if ((live.power.gridW ?? 0) <= (options.grid.import_limit_w ?? Number.POSITIVE_INFINITY)) return null;
  return { cause: "The house draws more than its import limit.", cure: "Try again when it draws less." };
}

/** The modes that the battery's level and the owner's rules allow now. It always ends by letting go. */
export function trialCommands(
  modes: readonly Mode[],
  { battery, socPercent }: InverterReading,
  { gridW }: LivePower,
  { planner, grid }: Options,
  levels: Levels,
): Command[] {
  if (!battery || socPercent === null) return [SELF_CONSUMPTION];
  const headroomW = (grid.import_limit_w ?? Number.POSITIVE_INFINITY) - Math.max(0, gridW ?? 0);
  const chargeW = Math.floor(Math.min(TRIAL_POWER_W, battery.maxChargeW, headroomW));
  const exportW = Math.floor(Math.min(TRIAL_POWER_W, battery.maxDischargeW, grid.feed_in_limit_w ?? TRIAL_POWER_W));
  const mayCharge = socPercent < Math.min(battery.maxSocPercent, levels.gridChargeCeilingPercent) - MARGIN_PERCENT;
  const floorPercent = Math.max(battery.minSocPercent, levels.backupReservePercent);
  const mayExport = planner.allow_export && socPercent > floorPercent + MARGIN_PERCENT;
  const commands: (Command | false)[] = [
    HOLD,
    mayCharge && chargeW > 2 * NOISE_W && { mode: "grid_charge", powerW: chargeW },
    { mode: "limit_charge", powerW: TRIAL_LIMIT_W },
    mayExport && exportW > 2 * NOISE_W && { mode: "export", powerW: exportW },
    SELF_CONSUMPTION,
  ];
  return commands.filter((command): command is Command => command !== false && modes.includes(command.mode));
}

/** Whether the grid shows that the battery, left alone, would be doing something else. */
function whyNoProof(mode: Mode, measuredW: number, gridW: number | null): string | null {
  if (gridW === null) {
    return isForcedMode(mode) ? null : "Without the grid's power this cannot be told from self-consumption.";
  }
  const [imports, exports] = [gridW > NOISE_W, gridW < -NOISE_W];
  switch (mode) {
    case "hold":
      return imports ? null : "The house needed nothing from the battery. Try again after dark.";
    case "limit_charge":
      return exports ? null : "There was no surplus to limit. Try again in sunshine.";
    case "grid_charge":
      return imports || exports ? null : "The sun alone charged the battery. Try again after dark.";
    case "export":
      return imports || exports ? null : "The house alone took that much. Try again when it draws less.";
    case "self_consumption":
      return (imports || exports) && Math.abs(measuredW) <= NOISE_W
        ? "The battery stood still although the grid did not. Unless it is full or empty, it was not released."
        : null;
  }
}

export function judge(
  command: Command,
  reading: InverterReading,
  gridW: number | null,
): Pick<TrialStep, "outcome" | "note"> {
  const fits = follows(command, reading, gridW);
  if (fits === false) return { outcome: "not_followed", note: null };
  const doubt = whyNoProof(command.mode, reading.powerW ?? 0, gridW);
  const note = doubt ?? (fits ? null : "The battery is nearly full or empty, or the grid's power is not measured.");
  return { outcome: note ? "inconclusive" : "followed", note };
}
