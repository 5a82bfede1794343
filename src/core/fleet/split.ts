import { ceilingWh, floorWh, gridCeilingWh, storedWhAt } from "../battery.ts";
import type { HouseRules, Unit } from "../house.ts";
import { type Command, isForcedMode, type Mode, SELF_CONSUMPTION, takesPower } from "../modes.ts";
import { sum, sumOf } from "../numbers.ts";
import { besides } from "./cross-charging.ts";

export interface UnitCommand {
  id: string;
  command: Command;
}

export interface SplitContext {
  rules: HouseRules;
  /** What each inverter was last told. A split that is still nearly right is kept, to spare a write. */
  previous: readonly UnitCommand[];
}

interface Taker {
  /** Energy that it can still move in this mode. */
  roomWh: number;
  limitW: number;
}

const POWER_STEP_W = 50;
/** How far a standing share may drift from the ideal one, as a part of the inverter's power. */
const DRIFT = 0.2;

function takerOf({ battery, socPercent, modes }: Unit, mode: Mode, rules: HouseRules): Taker {
  if (!modes.includes(mode)) return { roomWh: 0, limitW: 0 };
  const site = { battery, rules };
  const storedWh = storedWhAt(battery, socPercent);
  if (mode === "export") return { roomWh: Math.max(0, storedWh - floorWh(site)), limitW: battery.maxDischargeW };
  const topWh = mode === "grid_charge" ? gridCeilingWh(site) : ceilingWh(site);
  return { roomWh: Math.max(0, topWh - storedWh), limitW: battery.maxChargeW };
}

/** In proportion to room, so that all finish together and the shares stay put. What one cannot take goes to the rest. */
function idealSharesW(totalW: number, takers: readonly Taker[]): number[] {
  const shares = new Map<Taker, number>();
  const open = takers
    .filter(({ roomWh }) => roomWh > 0)
    .sort((one, other) => one.limitW / one.roomWh - other.limitW / other.roomWh);
  let leftW = totalW;
  for (const [index, taker] of open.entries()) {
    const partOfRoom = taker.roomWh / sumOf(open.slice(index), ({ roomWh }) => roomWh);
    const shareW = Math.min(taker.limitW, leftW * partOfRoom);
    shares.set(taker, shareW);
    leftW -= shareW;
  }
  return takers.map((taker) => shares.get(taker) ?? 0);
}

/** Whole steps, with what that leaves over given to those with the most room. */
function inSteps(idealW: readonly number[], takers: readonly Taker[]): number[] {
  const shares = takers.map((taker, index) => {
    return { ...taker, powerW: Math.floor((idealW[index] ?? 0) / POWER_STEP_W) * POWER_STEP_W };
  });
  let leftW = Math.round(sum(idealW)) - sumOf(shares, ({ powerW }) => powerW);
  for (const share of shares.toSorted((one, other) => other.roomWh - one.roomWh)) {
    const extraW = share.roomWh > 0 ? Math.min(leftW, share.limitW - share.powerW) : 0;
    share.powerW += extraW;
    leftW -= extraW;
  }
  return shares.map(({ powerW }) => powerW);
}

function stillFits(standingW: readonly number[], freshW: readonly number[], takers: readonly Taker[]): boolean {
  const near = takers.every(({ roomWh, limitW }, index) => {
    const powerW = standingW[index] ?? 0;
    return powerW <= (roomWh > 0 ? limitW : 0) && Math.abs(powerW - (freshW[index] ?? 0)) <= DRIFT * limitW;
  });
  return near && sum(standingW) === sum(freshW);
}

function sharesW({ mode, powerW }: Command, units: readonly Unit[], { rules, previous }: SplitContext): number[] {
  const measured = units.map((unit) => takerOf(unit, mode, rules));
  // With no room anywhere the command still stands: whether it must end is for the level guard to say.
  const takers = measured.some(({ roomWh }) => roomWh > 0)
    ? measured
    : measured.map(({ limitW }) => ({ roomWh: limitW, limitW }));
  const freshW = inSteps(idealSharesW(powerW, takers), takers);
  const standingW = units.map((unit) => {
    const standing = previous.find(({ id }) => id === unit.id)?.command;
    return standing?.mode === mode ? standing.powerW : 0;
  });
  return stillFits(standingW, freshW, takers) ? standingW : freshW;
}

/** Each inverter's part of the pool's command. None charges another, given a mode that `poolModes` allows. */
export function splitCommand(command: Command, units: readonly Unit[], context: SplitContext): UnitCommand[] {
  const { mode } = command;
  const powersW = takesPower(mode) ? sharesW(command, units, context) : [];
  return units.map(({ id, modes }, index) => {
    const powerW = powersW[index] ?? 0;
    if (isForcedMode(mode) && powerW === 0)
      return { id, command: besides([{ mode, powerW: 1 }], SELF_CONSUMPTION, modes) };
    return { id, command: modes.includes(mode) ? { mode, powerW } : SELF_CONSUMPTION };
  });
}
