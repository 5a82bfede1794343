import { type Cancel, type Clock, every } from "../../core/clock.ts";
import type { Alerts, ControlStatus, Inverters, Order } from "../../core/control.ts";
import { createListeners } from "../../core/listeners.ts";
import { MODES } from "../../core/modes.ts";
import type { Home } from "../../core/readings.ts";
import { MINUTE_MS } from "../../core/time.ts";
import type { Inventory } from "../../homeassistant/inventory.ts";
import type { InverterSetup } from "../../homeassistant/inverters/binding.ts";
import { createHeartbeat } from "../../homeassistant/inverters/heartbeat.ts";
import type { Link } from "../../homeassistant/link.ts";
import type { Options } from "../../options/schema.ts";
import type { Log } from "../../runtime/log.ts";
import type { Documents } from "../../store/documents.ts";
import { bindAll } from "./bindings.ts";
import { dutyOf, plainDuty } from "./duty.ts";
import { CONTROL_OFF, noProfile, ORDERS_STOPPED, RESUME_EVENT } from "./faults.ts";
import { createRecords } from "./records.ts";
import { releaseAll } from "./shutdown.ts";
import { createStation, type Station } from "./station.ts";
import { watchSurplus } from "./surplus.ts";
import { createTrials } from "./trial.ts";

/** Three cycles, and a minute's grace. */
const ORDER_LIFETIME_MS = 10 * MINUTE_MS;

interface InvertersParts {
  link: Link;
  home: Pick<Home, "live"> & { detected(): { inverters: readonly InverterSetup[] } };
  clock: Clock;
  log: Log;
  documents: Documents;
  options: Options;
  alerts: Alerts;
}

interface InverterControl extends Inverters {
  start(): void;
  /** Lets go of every inverter, within 15 seconds. The link must still be open. */
  stop(): Promise<void>;
  configure(inventory: Pick<Inventory, "registry">): void;
}

export function createInverters(parts: InvertersParts): InverterControl {
  const { link, home, clock, log, alerts } = parts;
  const { control } = parts.options;
  const records = createRecords(parts);
  const heartbeat = createHeartbeat(parts);
  const changes = createListeners();
  const stations = new Map<string, Station>();
  const surplus = watchSurplus();
  const trials = createTrials({
    ...parts,
    progressOf: (inverterId) => stations.get(inverterId)?.driver.progress() ?? { state: "blocked", fault: null },
    changed() {
      dispatch();
      changes.emit();
    },
  });
  let phase: "stopped" | "running" | "stopping" = "stopped";
  let subscriptions: Cancel[] = [];
  let orders: readonly Order[] = [];
  let orderedAtMs = 0;
  let waking = false;
  let lastReport = "";

  const stances = () => [...stations.values()].map(({ driver }) => driver.stance());
  const ordersStale = () => clock.elapsedMs() - orderedAtMs >= ORDER_LIFETIME_MS;

  function stationOf(inverterId: string): Station {
    const known = stations.get(inverterId);
    if (known) return known;
    const others = () => (phase === "running" ? stances().filter((other) => other.inverterId !== inverterId) : []);
    const station = createStation({ ...parts, inverterId, control, records, heartbeat, others, wake });
    stations.set(inverterId, station);
    station.driver.start();
    if (!control.enabled) station.driver.resume();
    return station;
  }

  function status(inverterId: string): ControlStatus {
    const found = stations.get(inverterId)?.status();
    if (found) return trials.commandFor(inverterId) ? { ...found, state: "trial" } : found;
    const state = control.enabled ? "pending" : "off";
    return { state, standing: null, following: null, fault: null, profile: null, ifWeDie: null, writesToday: 0 };
  }

  function advance(): void {
    if (phase !== "running") return;
    for (const { driver } of stations.values()) driver.survey();
    // One inverter's move may be what another has waited for.
    for (let round = 0, before = ""; round < 3 && before !== JSON.stringify(stances()); round++) {
      before = JSON.stringify(stances());
      for (const station of stations.values()) station.advance();
    }
    for (const station of stations.values()) if (control.enabled && !station.guard.settled()) void station.keepGuard();
    const report = JSON.stringify([...stations].map(([inverterId, { modes }]) => [status(inverterId), modes()]));
    if (report === lastReport) return;
    lastReport = report;
    changes.emit();
  }

  /** Entities change in bursts, and one look covers them all. */
  function wake(): void {
    if (waking) return;
    waking = true;
    Promise.resolve()
      .then(() => {
        waking = false;
        advance();
      })
      .catch((error: unknown) => log.error({ err: error }, "The inverters could not be looked after."));
  }

  function weigh(order: Order, { driver }: Station) {
    const live = home.live();
    const storesNothing = order.command.mode === "hold" && driver.binding()?.profile.modes.hold?.fixed_power === true;
    // Left to itself, it would feed a battery that charges from the grid.
    const alone = orders.every(({ command }) => command.mode !== "grid_charge");
    return dutyOf(order, {
      live,
      options: parts.options,
      commanded: driver.commanded(),
      begun: records.of(order.inverterId).claim?.mode ?? null,
      budgetSpent: driver.spentToday() >= control.daily_write_budget,
      holdWastesSun: storesNothing && alone && surplus.lasts(live, order.safety),
    });
  }

  function dispatch(): void {
    if (phase !== "running") return;
    for (const [inverterId, station] of stations) {
      const tried = trials.commandFor(inverterId);
      const order = tried || ordersStale() ? undefined : orders.find((one) => one.inverterId === inverterId);
      station.driver.want(order ? weigh(order, station) : plainDuty(inverterId, tried ?? undefined));
    }
    advance();
  }

  async function pulse(): Promise<void> {
    await heartbeat.beat();
    if (phase !== "running") return;
    for (const station of stations.values()) void station.keepGuard();
    wake();
  }

  function tend(): void {
    records.flush();
    const abandoned = ordersStale() && orders.some(({ command }) => command.mode !== "self_consumption");
    if (abandoned) alerts.raise("orders_stopped", "Control has let go", ORDERS_STOPPED);
    surplus.sample(home.live());
    for (const station of stations.values()) station.tend();
    dispatch();
    void pulse();
  }

  function resume(): void {
    for (const { driver } of stations.values()) driver.resume();
    advance();
  }

  return {
    start() {
      phase = "running";
      records.load();
      for (const inverterId of records.claimedIds()) stationOf(inverterId);
      if (!control.enabled) return;
      subscriptions = [
        every(clock, MINUTE_MS, tend),
        link.onConnectionChange((connected) => connected && void pulse()),
        link.onEvent(RESUME_EVENT, resume),
      ];
      void pulse();
    },
    async stop() {
      if (phase !== "running") return;
      phase = "stopping";
      trials.stop();
      for (const cancel of subscriptions.splice(0)) cancel();
      const drivers = [...stations.values()].map(({ driver }) => driver);
      await releaseAll(drivers, clock);
      for (const driver of drivers) driver.stop();
      phase = "stopped";
    },
    configure({ registry }) {
      if (phase !== "running") return;
      for (const [inverterId, binding] of bindAll(home.detected().inverters, registry)) {
        const station = stationOf(inverterId);
        station.guard.locate(registry);
        station.driver.configure(binding);
      }
      dispatch();
    },
    order(next) {
      if (!control.enabled) return;
      [orders, orderedAtMs] = [next, clock.elapsedMs()];
      alerts.clear("orders_stopped");
      dispatch();
    },
    startTrial(inverterId) {
      const station = stations.get(inverterId);
      if (!control.enabled) return CONTROL_OFF;
      if (!station?.driver.binding()) return station?.setupFault() ?? noProfile(inverterId);
      const { takeover } = records.of(inverterId);
      if (takeover) return takeover;
      station.driver.resume();
      return trials.start(inverterId, station.modes());
    },
    modesOf: (inverterId) => stations.get(inverterId)?.modes() ?? MODES,
    health: () => [...stations.values()].flatMap((station) => station.health()),
    status,
    resume,
    stopTrial: trials.stop,
    lastTrial: trials.last,
    onChange: changes.add,
  };
}
