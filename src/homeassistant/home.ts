import type { Cancel, Clock } from "../core/clock.ts";
import type { Alerts } from "../core/control.ts";
import type { SourceHealth } from "../core/health.ts";
import { healthRow, verdictOn } from "../core/health.ts";
import { createListeners } from "../core/listeners.ts";
import type { Home, Readings } from "../core/readings.ts";
import { MINUTE_MS } from "../core/time.ts";
import type { Options } from "../options/schema.ts";
import type { Log } from "../runtime/log.ts";
import type { Documents } from "../store/documents.ts";
import { createDetector } from "./detection/detector.ts";
import { createFindingLog } from "./detection/finding-log.ts";
import type { Setup } from "./detection/setup.ts";
import { batteryRows } from "./health/batteries.ts";
import { createFaultLog } from "./health/fault-log.ts";
import { houseRows } from "./health/house.ts";
import { createSurvey } from "./inventory/survey.ts";
import type { Inventory } from "./inventory.ts";
import type { Link } from "./link.ts";
import { createSensors } from "./live/sensors.ts";
import { rememberLocale } from "./locale.ts";
import { createHistory } from "./meters/history.ts";
import { createPriceFeed } from "./prices/feed.ts";
import { createSolarFeed } from "./solar/feed.ts";
import type { DetectedSource } from "./sources/feed.ts";

const SIMULATOR_COMPONENT = "batcontrol_edge_simulator";
/** The inputs without which there is no plan. */
const ESSENTIAL = /^(inverters|soc:|battery:|import_price)/;

interface HomeSetup {
  link: Link;
  clock: Clock;
  log: Log;
  documents: Documents;
  options: Options;
  alerts: Alerts;
}

export interface ConnectedHome extends Home {
  start(): void;
  stop(): void;
  /** Hands over each fresh inventory, after `detected` has taken it in. Keep none of it. */
  onInventory(listener: (inventory: Inventory) => void): Cancel;
  detected(): Setup;
  /** The same for prices and the solar forecast. */
  sources(): DetectedSource[];
}

/** All that is read from Home Assistant, joined into `Readings`. */
export function createHome(parts: HomeSetup): ConnectedHome {
  const { link, clock, log, options } = parts;
  const changes = createListeners<"live" | "inputs">();
  const inventories = createListeners<Inventory>();
  const logFaults = createFaultLog(log);
  const logSources = createFindingLog(log);
  const detector = createDetector(parts);
  const prices = createPriceFeed(parts);
  const solar = createSolarFeed(parts);
  const slotMs = options.planner.slot_minutes * MINUTE_MS;
  const locale = rememberLocale(parts);
  const timeZone = () => locale.current().timeZone;
  const history = createHistory({ link, clock, log, slotMs, timeZone, onChange: refresh });
  const survey = createSurvey({ link, clock, log, use, somethingMissing, onFault: inputsChanged });
  const sensors = createSensors(
    {
      link,
      clock,
      wearCostPerKwh: options.planner.wear_cost_per_kwh,
      checks: () => history.digest().checks,
      onChange: (what) => (what === "values" ? changes.emit("live") : statusChanged()),
    },
    detector.current(),
  );
  let simulated = false;
  let settled = false;
  let cancels: Cancel[] = [];

  /** Nothing is called missing before it has been looked for. */
  const lookedAt = () => survey.takenAtMs() !== null && sensors.settled() && history.settled();

  const sources = () => [...prices.detected(), ...solar.detected()];

  function inputRows(): SourceHealth[] {
    const [setup, digest] = [detector.current(), history.digest()];
    const defaultDailyWh = options.consumption.default_daily_wh;
    return [
      ...batteryRows(setup.inverters, sensors.live().levels, digest.checks, link),
      ...houseRows({ setup, digest, recorderFault: history.fault(), defaultDailyWh, nowMs: clock.nowMs(), link }),
    ];
  }

  function ownRows(): SourceHealth[] {
    const detection = healthRow("detection", verdictOn(survey.fault()), {
      origin: "detected",
      updatedAtMs: survey.takenAtMs(),
    });
    if (settled || lookedAt()) return [detection, ...inputRows()];
    return survey.fault() ? [detection] : [];
  }

  function health(): SourceHealth[] {
    const version = link.config()?.version;
    const source = version === undefined ? null : `Home Assistant ${version}${simulated ? " (simulated)" : ""}`;
    const connection = healthRow("connection", verdictOn(link.fault()), { origin: "detected", source });
    return [connection, ...ownRows(), ...prices.health(), ...solar.health()];
  }

  function somethingMissing(): boolean {
    if (prices.lacksSeries()) return true;
    return health().some(({ id, state }) =>
      ESSENTIAL.test(id) ? state !== "ok" && state !== "stale" : state === "fault",
    );
  }

  function inputsChanged(): void {
    settled ||= lookedAt() && prices.settled() && solar.settled();
    if (link.connected() && sensors.settled()) logFaults(ownRows());
    changes.emit("inputs");
  }

  function statusChanged(): void {
    changes.emit("live");
    inputsChanged();
  }

  function refresh(): void {
    const config = link.config();
    if (config) locale.hear(config);
    simulated = config?.components.includes(SIMULATOR_COMPONENT) ?? false;
    sensors.refresh();
    inputsChanged();
  }

  function* use(taken: Inventory): Generator<void> {
    const inventory = detector.examine(taken);
    sensors.configure(detector.current());
    history.configure(detector.current());
    yield;
    inventories.emit(inventory);
    yield;
    prices.configure(inventory);
    yield;
    solar.configure(inventory);
    logSources(
      sources().flatMap(({ option, origin, source }) =>
        origin === "detected" && source ? { option, found: source } : [],
      ),
    );
    inputsChanged();
  }

  return {
    start() {
      cancels = [
        link.onConnectionChange(refresh),
        link.onConfigChange(refresh),
        prices.onChange(inputsChanged),
        solar.onChange(inputsChanged),
      ];
      sensors.start();
      refresh();
      survey.start();
    },
    stop() {
      for (const cancel of cancels.splice(0)) cancel();
      for (const part of [survey, sensors, history, prices, solar]) part.stop();
    },
    readings(): Readings {
      const { inverters, power, car } = sensors.live();
      return {
        connected: link.connected(),
        settled,
        simulated,
        locale: locale.current(),
        inverters,
        power,
        car,
        prices: prices.read(),
        solar: solar.read(),
        history: history.digest().history,
        health: health(),
      };
    },
    locale: locale.current,
    live: sensors.live,
    onChange: changes.add,
    onInventory: inventories.add,
    detected: detector.current,
    sources,
  };
}
