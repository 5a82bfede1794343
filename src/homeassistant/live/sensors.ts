import { type Cancel, type Clock, every } from "../../core/clock.ts";
import type { Battery } from "../../core/house.ts";
import type { InverterReading, Readings } from "../../core/readings.ts";
import { MINUTE_MS } from "../../core/time.ts";
import type { PowerFinding } from "../detection/finding.ts";
import type { InverterSetup } from "../detection/inverters.ts";
import type { Setup } from "../detection/setup.ts";
import type { Link } from "../link.ts";
import { type PowerChecks, TYPICAL_CAPACITY_WH } from "../meters/power-checks.ts";
import { batteryOf, levelFault, ratingsFault } from "./battery.ts";
import { readCar, type StateOf } from "./car.ts";
import { createLevelTracker, type Level } from "./level.ts";
import { readHousePower, readPower } from "./power.ts";

/** An outage grows long, and a level freezes, without any event. */
const TICK_MS = MINUTE_MS;

interface Live extends Pick<Readings, "inverters" | "power" | "car"> {
  /** In the order of `inverters`. */
  levels: readonly Level[];
}

interface SensorsSetup {
  link: Link;
  clock: Clock;
  wearCostPerKwh: number;
  checks(): PowerChecks;
  /** `status`: a level was lost, froze or came back, an entity came or went, or the first states are in. */
  onChange(what: "values" | "status"): void;
}

interface Followed {
  setup: InverterSetup;
  battery: Battery | null;
  see: ReturnType<typeof createLevelTracker>;
}

function watchedIdsOf({ inverters, gridPower, solarPower, loadPower, chargers }: Setup): string[] {
  const ids = [
    ...inverters.flatMap(({ level, power }) => [level.value, ...(power.value ?? [])]),
    ...[gridPower, solarPower, loadPower].flatMap(({ value }) => value ?? []),
    ...(chargers.value ?? []).flatMap(({ charging, connected, mode }) => [charging, connected, mode]),
  ];
  return [...new Set(ids.filter((id) => id !== null))];
}

/** What changes by the second. Each change costs a few number parsings, and touches no series. */
export function createSensors({ link, clock, wearCostPerKwh, checks, onChange }: SensorsSetup, first: Setup) {
  let setup = first;
  let followed: Followed[] = [];
  let watchedIds: string[] = [];
  /** Watched, and not yet heard of: neither known to exist nor to be missing. */
  let awaited = new Set<string>();
  let stopWatching: Cancel = () => {};
  let stopTicking: Cancel = () => {};
  let status = "";

  const stateOf: StateOf = (entityId) => (entityId !== null && link.connected() ? link.state(entityId) : null);
  const read = (power: PowerFinding) => readPower(power, checks(), stateOf);

  function readInverter({ setup: inverter, battery, see }: Followed): [InverterReading, Level] {
    const powerW = read(inverter.power);
    const level = see(
      stateOf(inverter.level.value),
      powerW,
      battery?.capacityWh ?? TYPICAL_CAPACITY_WH,
      clock.elapsedMs(),
    );
    const reading = {
      id: inverter.id,
      name: inverter.name,
      battery,
      socPercent: level.percent,
      socLive: level.status === "live",
      socUpdatedAtMs: level.updatedAtMs,
      powerW,
      fault: levelFault(inverter, level, link) ?? (battery ? null : ratingsFault(inverter)),
    };
    return [reading, level];
  }

  function readAll(): Live {
    const readings = followed.map(readInverter);
    const inverters = readings.map(([reading]) => reading);
    return {
      inverters,
      levels: readings.map(([, level]) => level),
      power: readHousePower(
        setup,
        inverters.map(({ powerW }) => powerW),
        read,
      ),
      car: readCar(setup.chargers.value ?? [], stateOf),
    };
  }

  function follow(): void {
    followed = setup.inverters.map((inverter) => {
      const same = followed.find((each) => each.setup.marks.some((mark) => inverter.marks.includes(mark)));
      return { setup: inverter, battery: batteryOf(inverter, wearCostPerKwh), see: same?.see ?? createLevelTracker() };
    });
  }

  follow();
  let live = readAll();
  const missingIds = () => watchedIds.filter((id) => !awaited.has(id) && link.state(id) === null);

  function refresh(): void {
    live = readAll();
    const before = status;
    status = `${live.levels.map((level) => level.status)} ${missingIds()} ${awaited.size === 0}`;
    onChange(status === before ? "values" : "status");
  }

  function watch(entityIds: string[]): void {
    if (entityIds.join() === watchedIds.join()) return;
    const stopOld = stopWatching;
    awaited = new Set(entityIds.filter((id) => awaited.has(id) || !watchedIds.includes(id)));
    watchedIds = entityIds;
    // The new watch comes first, so that the states of entities in both are not forgotten in between.
    stopWatching = link.watch(entityIds, (entityId) => {
      awaited.delete(entityId);
      if (awaited.size === 0) refresh();
    });
    stopOld();
  }

  return {
    start() {
      stopTicking = every(clock, TICK_MS, refresh);
    },
    stop() {
      stopTicking();
      watch([]);
    },
    configure(fresh: Setup) {
      setup = fresh;
      follow();
      watch(watchedIdsOf(fresh));
      live = readAll();
    },
    refresh,
    live: () => live,
    settled: () => awaited.size === 0,
  };
}
