import { floorWh, gridCeilingWh, storedWhAt } from "../battery.ts";
import { type Command, HOLD, type Mode, SELF_CONSUMPTION } from "../modes.ts";
import { clamp } from "../numbers.ts";
import { toWatts } from "../time.ts";
import type { Situation } from "./choice.ts";
import { isUnderWay } from "./stages.ts";
import { DEAD_BAND_PERCENT } from "./targets.ts";
import { bestLevelWh } from "./worth.ts";

export const POWER_STEP_W = 100;

function stepDown(powerW: number): number {
  return Math.floor(powerW / POWER_STEP_W + 1e-9) * POWER_STEP_W;
}

/** The most power, then the steps on either side of `wantedW`. Of equal commands the first is taken. */
function around({ previous, stage }: Situation, mode: Mode, wantedW: number, mostW: number): Command[] {
  if (mostW <= 0) return [];
  const powersW = [mostW];
  // A level in whole percent would retune the power at every cycle. So it stands, goes to the most, or ends.
  if (previous.mode !== mode || !isUnderWay(stage)) {
    const belowW = clamp(stepDown(wantedW), Math.min(POWER_STEP_W, mostW), mostW);
    if (belowW < mostW) powersW.push(belowW);
    if (belowW < wantedW && belowW + POWER_STEP_W < mostW) powersW.push(belowW + POWER_STEP_W);
  }
  return powersW.map((powerW) => ({ mode, powerW }));
}

function hasRoom({ problem, previous }: Situation, mode: Mode, roomWh: number): boolean {
  return roomWh > (previous.mode === mode ? 0 : storedWhAt(problem.battery, DEAD_BAND_PERCENT));
}

function gridCharges(at: Situation): Command[] {
  const { problem, worth, index, storedWh, stage } = at;
  const { battery, rules } = problem;
  if (!hasRoom(at, "grid_charge", gridCeilingWh(problem) - storedWh)) return [];
  const price = (stage.importPrice + rules.minPriceDifferencePerKwh) / battery.chargeEfficiency;
  const wantedWh =
    (bestLevelWh(worth, index, price, storedWh, gridCeilingWh(problem)) - storedWh) / battery.chargeEfficiency;
  const roomW = (rules.importLimitW ?? Infinity) + toWatts(stage.surplusWh, stage.durationMs);
  const wantedW = toWatts(wantedWh, stage.durationMs);
  // Falling a hair short of a target would take one more charge later, so it is rounded up.
  const forTarget = wantedW > 0 && problem.targets.some(({ untilMs }) => untilMs > stage.startMs);
  const ampleW = stepDown(wantedW + toWatts(worth.cellWh, stage.durationMs)) + POWER_STEP_W;
  return around(at, "grid_charge", forTarget ? ampleW : wantedW, Math.min(battery.maxChargeW, stepDown(roomW)));
}

function sales(at: Situation): Command[] {
  const { problem, worth, index, storedWh, stage } = at;
  const { battery, rules } = problem;
  if (!hasRoom(at, "export", storedWh - floorWh(problem))) return [];
  const { dischargeEfficiency, wearCostPerKwh } = battery;
  const price = (stage.exportPrice - wearCostPerKwh - rules.minPriceDifferencePerKwh) * dischargeEfficiency;
  const wantedWh = (storedWh - bestLevelWh(worth, index, price, storedWh, floorWh(problem))) * dischargeEfficiency;
  const roomW = (rules.feedInLimitW ?? Infinity) - toWatts(stage.surplusWh, stage.durationMs);
  return around(at, "export", toWatts(wantedWh, stage.durationMs), Math.min(battery.maxDischargeW, stepDown(roomW)));
}

/** The most that the sun may charge without filling the battery too early. */
export function sunAllowanceW({ problem, stage, storedWh }: Situation): number {
  const roomWh = Math.max(0, stage.sunCeilingWh - storedWh) / problem.battery.chargeEfficiency;
  return stepDown(toWatts(roomWh, stage.durationMs));
}

function chargeLimits(at: Situation): Command[] {
  const { problem, worth, index, stage, storedWh } = at;
  const { battery, rules } = problem;
  const mostW = Math.min(sunAllowanceW(at), battery.maxChargeW);
  const powersW = [0, mostW];
  if (rules.peakShaving && storedWh < stage.sunCeilingWh) {
    const levelWh = bestLevelWh(
      worth,
      index,
      stage.exportPrice / battery.chargeEfficiency,
      storedWh,
      stage.sunCeilingWh,
    );
    const wantedW = toWatts((levelWh - storedWh) / battery.chargeEfficiency, stage.durationMs);
    powersW.push(stepDown(wantedW));
    if (rules.feedInLimitW !== null) {
      for (const { surplusWh } of at.outcomes) {
        powersW.push(-stepDown(rules.feedInLimitW - toWatts(surplusWh, stage.durationMs)));
      }
    }
  }
  const usable = (powerW: number) =>
    powerW >= 0 && powerW <= mostW && powerW < battery.maxChargeW && (rules.peakShaving || powerW === mostW);
  return powersW
    .filter((powerW, index) => usable(powerW) && powersW.indexOf(powerW) === index)
    .map((powerW) => ({ mode: "limit_charge", powerW: powerW + 0 }));
}

/** The commands worth weighing, the plainest first. */
export function candidatesOf(at: Situation): Command[] {
  const { modes } = at.stage;
  const commands: Command[] = [];
  if (modes.includes("self_consumption")) commands.push(SELF_CONSUMPTION);
  if (modes.includes("hold")) commands.push(HOLD);
  if (modes.includes("limit_charge") && at.outcomes.some(({ surplusWh }) => surplusWh > 0))
    commands.push(...chargeLimits(at));
  if (modes.includes("grid_charge")) commands.push(...gridCharges(at));
  if (modes.includes("export")) commands.push(...sales(at));
  return commands;
}
