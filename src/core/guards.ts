import { chosenFreely, type Decision, type Reason } from "./decision.ts";
import { besides, crossCharge, STORE_NOTHING } from "./fleet/cross-charging.ts";
import type { HouseRules, Unit } from "./house.ts";
import { type Command, HOLD, isForced, isForcedMode, type Mode, SELF_CONSUMPTION, sameCommand } from "./modes.ts";
import { sumOf } from "./numbers.ts";

/** What one inverter is to do, and why. */
export type Intent = Decision["inverters"][number];

/** What is known between two plans, second by second. */
export interface Circumstances {
  rules: HouseRules;
  units: readonly Unit[];
  levelsLive: boolean;
  carCharging: boolean;
  /** All that the house draws, the car included, less the sun. The batteries are not in it. */
  demandW: number | null;
  /** The intents that stand. */
  previous: readonly Intent[];
  /** Within one plan a cap only tightens, or a flickering load would rewrite the inverter every second. */
  samePlan: boolean;
}

type UnitGuard = (intent: Intent, unit: Unit, around: Circumstances, all: readonly Intent[]) => Intent;

/** A level that wobbles around a limit must move this far back before the limit lets go. */
const RELEASE_PERCENT = 3;
const POWER_STEP_W = 100;
const DISCHARGING_MODES: readonly Mode[] = ["self_consumption", "limit_charge", "export"];

function imposed(unit: Unit, wanted: Command, reason: Reason): Intent {
  return { id: unit.id, command: unit.modes.includes(wanted.mode) ? wanted : SELF_CONSUMPTION, reason };
}

function previousOf(unit: Unit, { previous }: Circumstances): Intent | undefined {
  return previous.find(({ id }) => id === unit.id);
}

function marginPercent(unit: Unit, around: Circumstances, reason: Reason): number {
  return previousOf(unit, around)?.reason === reason ? RELEASE_PERCENT : 0;
}

/** An inverter that cannot hold stays as it is, unless it is selling: the journal must not claim a guard that is none. */
function stopDischarging(intent: Intent, unit: Unit, reason: Reason): Intent {
  const { mode } = intent.command;
  const canStop = unit.modes.includes("hold") || mode === "export";
  return DISCHARGING_MODES.includes(mode) && canStop ? imposed(unit, HOLD, reason) : intent;
}

const keepInsideLevels: UnitGuard = (intent, unit, around) => {
  const { battery, socPercent } = unit;
  const margin = marginPercent(unit, around, "level_limit");
  const ceilingPercent = Math.min(battery.maxSocPercent, around.rules.gridChargeCeilingPercent);
  if (intent.command.mode === "grid_charge" && socPercent >= ceilingPercent - margin) {
    return imposed(unit, HOLD, "level_limit");
  }
  if (intent.command.mode === "export" && socPercent <= battery.minSocPercent + margin) {
    return imposed(unit, SELF_CONSUMPTION, "level_limit");
  }
  return intent;
};

function atReserve(unit: Unit, around: Circumstances): boolean {
  const reservePercent = around.rules.backupReservePercent;
  const reached = unit.socPercent <= reservePercent + marginPercent(unit, around, "backup_reserve");
  return reached && reservePercent > unit.battery.minSocPercent;
}

/** While others sell more than the house needs, a battery that stores nothing gives nothing either. */
function coveredBySellers(unit: Unit, around: Circumstances, all: readonly Intent[]): boolean {
  const { units, demandW, samePlan } = around;
  const aboveReserve = all.filter(({ id }) => units.some((other) => other.id === id && !atReserve(other, around)));
  const soldW = totalPowerW(aboveReserve, "export");
  const alreadyHeld = samePlan && previousOf(unit, around)?.command.mode === "hold";
  const allCanStandAside = units.every(({ modes }) => modes.includes(STORE_NOTHING.mode));
  return soldW > Math.max(0, demandW ?? Infinity) && allCanStandAside && !alreadyHeld;
}

const keepReserve: UnitGuard = (intent, unit, around, all) => {
  if (!atReserve(unit, around)) return intent;
  return coveredBySellers(unit, around, all)
    ? imposed(unit, STORE_NOTHING, "backup_reserve")
    : stopDischarging(intent, unit, "backup_reserve");
};

const spareFromCar: UnitGuard = (intent, unit, { carCharging }) =>
  carCharging ? stopDischarging(intent, unit, "car_charging") : intent;

const forceNothingBlind: UnitGuard = (intent, unit, around) => {
  const { mode } = intent.command;
  const forced = isForcedMode(mode);
  const isNew = previousOf(unit, around)?.command.mode !== mode;
  return forced && isNew && !around.levelsLive ? imposed(unit, SELF_CONSUMPTION, "level_unconfirmed") : intent;
};

function othersCommands(intent: Intent, all: readonly Intent[]): Command[] {
  return all.filter((other) => other !== intent).map(({ command }) => command);
}

/** A guard that stopped one inverter must not leave it feeding, or fed by, one that goes on. It keeps its reason. */
const standAside: UnitGuard = (intent, unit, _around, all) => {
  if (isForced(intent.command)) return intent;
  const command = besides(othersCommands(intent, all).filter(isForced), intent.command, unit.modes);
  if (sameCommand(command, intent.command)) return intent;
  return { id: unit.id, command, reason: chosenFreely(intent.reason) ? "cross_charging" : intent.reason };
};

/** Where another inverter cannot stand aside, the charge or sale ends. */
const giveWay: UnitGuard = (intent, unit, _around, all) => {
  const { command } = intent;
  const crosses = isForced(command) && othersCommands(intent, all).some((other) => crossCharge(other, command));
  return crosses ? imposed(unit, SELF_CONSUMPTION, "cross_charging") : intent;
};

function totalPowerW(intents: readonly Intent[], mode: Mode): number {
  return sumOf(intents, ({ command }) => (command.mode === mode ? command.powerW : 0));
}

/** A meter that drops out must not lift a cap. */
function capsStand({ samePlan, demandW }: Circumstances): boolean {
  return samePlan || demandW === null;
}

/** Scales the inverters in `mode` down to `roomW` together. */
function capped(
  intents: readonly Intent[],
  around: Circumstances,
  cap: { mode: Mode; roomW: number; reason: Reason; atZero: Command },
): readonly Intent[] {
  const stillCapped = eachUnit(intents, around, (intent, unit) => {
    const standing = previousOf(unit, around);
    if (intent.command.mode !== cap.mode || standing?.reason !== cap.reason) return intent;
    return capsStand(around) && standing.command.powerW <= intent.command.powerW ? standing : intent;
  });
  const wantedW = totalPowerW(stillCapped, cap.mode);
  if (wantedW <= Math.max(0, cap.roomW)) return stillCapped;
  return eachUnit(stillCapped, around, (intent, unit) => {
    if (intent.command.mode !== cap.mode) return intent;
    const shareW = (intent.command.powerW * cap.roomW) / wantedW;
    const powerW = Math.floor(shareW / POWER_STEP_W) * POWER_STEP_W;
    return imposed(unit, powerW > 0 ? { mode: cap.mode, powerW } : cap.atZero, cap.reason);
  });
}

function keepInsideGridLimits(intents: readonly Intent[], around: Circumstances): readonly Intent[] {
  const { importLimitW, feedInLimitW } = around.rules;
  // With no meter, the batteries at least stay inside the limits by themselves.
  const demandW = around.demandW ?? 0;
  const importRoomW = (importLimitW ?? Infinity) - demandW;
  const feedInRoomW = (feedInLimitW ?? Infinity) + demandW;
  const bought = capped(intents, around, {
    mode: "grid_charge",
    roomW: importRoomW,
    reason: "import_limit",
    atZero: HOLD,
  });
  const sold = capped(bought, around, {
    mode: "export",
    roomW: feedInRoomW,
    reason: "feed_in_limit",
    atZero: SELF_CONSUMPTION,
  });
  // When the house alone is over its limit, a battery that was being held helps out.
  return eachUnit(sold, around, (intent, unit) => {
    const standing = previousOf(unit, around);
    const helping =
      around.samePlan && standing?.reason === "import_limit" && standing.command.mode === "self_consumption";
    const needed = intent.command.mode === "hold" && (importRoomW < 0 || helping);
    return needed ? imposed(unit, SELF_CONSUMPTION, "import_limit") : intent;
  });
}

function eachUnit(intents: readonly Intent[], around: Circumstances, guard: UnitGuard): readonly Intent[] {
  return intents.map((intent) => {
    const unit = around.units.find(({ id }) => id === intent.id);
    return unit ? guard(intent, unit, around, intents) : intent;
  });
}

/** Lays the rules that no plan and no override may break over what those intend. A later step has the last word. */
export function guarded(intended: readonly Intent[], around: Circumstances): readonly Intent[] {
  const inTurn = (intents: readonly Intent[], guards: readonly UnitGuard[]) =>
    guards.reduce((sofar, guard) => eachUnit(sofar, around, guard), intents);
  const insideLevels = inTurn(intended, [forceNothingBlind, keepInsideLevels]);
  const insideGridLimits = keepInsideGridLimits(insideLevels, around);
  return inTurn(insideGridLimits, [standAside, giveWay, keepReserve, spareFromCar, giveWay]);
}
