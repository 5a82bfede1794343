import { type Cancel, type Clock, every } from "../../core/clock.ts";
import type { Alerts, ControlStatus, Inverters, Order } from "../../core/control.ts";
import type { Fault } from "../../core/fault.ts";
import { createListeners } from "../../core/listeners.ts";
import { MODES } from "../../core/modes.ts";
import type { Home } from "../../core/readings.ts";
import { MINUTE_MS } from "../../core/time.ts";
import type { Inventory } from "../../homeassistant/inventory.ts";
import type { InverterToBind } from "../../homeassistant/inverters/binding.ts";
import { createHeartbeat } from "../../homeassistant/inverters/heartbeat.ts";
import type { Link } from "../../homeassistant/link.ts";
import type { Options } from "../../options/schema.ts";
import type { Log } from "../../runtime/log.ts";
import type { Documents } from "../../store/documents.ts";
import { bindAll } from "./bindings.ts";
import { CONTROL_OFF, noProfile, ORDERS_STOPPED, RESUME_EVENT } from "./faults.ts";
import { liveOrderOf, safetyOrder } from "./live-order.ts";
import { createManagedInverter, type ManagedInverter } from "./managed-inverter.ts";
import { createControlRecords } from "./records.ts";
import { releaseAll } from "./shutdown.ts";
import { watchSurplus } from "./surplus.ts";
import { createTrials } from "./trial.ts";
import type { Levels } from "./trial-steps.ts";

/** Three cycles, and a minute's grace. */
const ORDER_LIFETIME_MS = 10 * MINUTE_MS;

interface InvertersParts {
  link: Link;
  home: Pick<Home, "live"> & { detected(): { inverters: readonly InverterToBind[] } };
  clock: Clock;
  log: Log;
  documents: Documents;
  options: Options;
  alerts: Alerts;
  /** The levels in force, where a setting may lie over their options. */
  rules(): Levels;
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
  const records = createControlRecords(parts);
  const heartbeat = createHeartbeat(parts);
  const changes = createListeners();
  const inverters = new Map<string, ManagedInverter>();
  const surplus = watchSurplus();
  const trials = createTrials({
    ...parts,
    progressOf: (inverterId) => inverters.get(inverterId)?.driver.progress() ?? { state: "blocked", fault: null },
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

  const transitions = () => [...inverters.values()].map(({ driver }) => driver.transition());
  const ordersStale = () => clock.elapsedMs() - orderedAtMs >= ORDER_LIFETIME_MS;

  function manage(inverterId: string): ManagedInverter {
    const known = inverters.get(inverterId);
    if (known) return known;
    const others = () => (phase === "running" ? transitions().filter((other) => other.inverterId !== inverterId) : []);
    const inverter = createManagedInverter({ ...parts, inverterId, control, records, heartbeat, others, wake });
    inverters.set(inverterId, inverter);
    inverter.driver.start();
    if (!control.enabled) inverter.driver.resume();
    return inverter;
  }

  function status(inverterId: string): ControlStatus {
    const found = inverters.get(inverterId)?.status();
    if (found) return trials.commandFor(inverterId) ? { ...found, state: "trial" } : found;
    const state = control.enabled ? "pending" : "off";
    return { state, standing: null, following: null, fault: null, profile: null, ifWeDie: null, writesToday: 0 };
  }

  function advance(): void {
    if (phase !== "running") return;
    for (const { driver } of inverters.values()) driver.survey();
    // One inverter's move may be what another has waited for.
    for (let round = 0, before = ""; round < 3 && before !== JSON.stringify(transitions()); round++) {
      before = JSON.stringify(transitions());
      for (const inverter of inverters.values()) inverter.advance();
    }
    for (const inverter of inverters.values())
      if (control.enabled && !inverter.guard.settled()) void inverter.keepGuard();
    const report = JSON.stringify([...inverters].map(([inverterId, { modes }]) => [status(inverterId), modes()]));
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

  function weigh(order: Order, { driver }: ManagedInverter) {
    const live = home.live();
    const storesNothing = order.command.mode === "hold" && driver.binding()?.profile.modes.hold?.fixed_power === true;
    // Left to itself, it would feed a battery that charges from the grid.
    const alone = orders.every(({ command }) => command.mode !== "grid_charge");
    return liveOrderOf(order, {
      live,
      grid: parts.options.grid,
      reservePercent: parts.rules().backupReservePercent,
      commanded: driver.commanded(),
      begun: records.of(order.inverterId).undoRecord?.mode ?? null,
      budgetSpent: driver.spentToday() >= control.daily_write_budget,
      holdWastesSun: (strict) => storesNothing && alone && surplus.lasts(live, strict),
    });
  }

  function dispatch(): void {
    if (phase !== "running") return;
    for (const [inverterId, inverter] of inverters) {
      const tried = trials.commandFor(inverterId);
      const order = tried || ordersStale() ? undefined : orders.find((one) => one.inverterId === inverterId);
      inverter.driver.want(order ? weigh(order, inverter) : safetyOrder(inverterId, tried ?? undefined));
    }
    advance();
  }

  async function pulse(): Promise<void> {
    await heartbeat.beat();
    if (phase !== "running") return;
    for (const inverter of inverters.values()) void inverter.keepGuard();
    wake();
  }

  function tend(): void {
    records.flush();
    const abandoned = ordersStale() && orders.some(({ command }) => command.mode !== "self_consumption");
    if (abandoned) alerts.raise("orders_stopped", "Control has let go", ORDERS_STOPPED);
    surplus.sample(home.live());
    for (const inverter of inverters.values()) inverter.tend();
    dispatch();
    void pulse();
  }

  function resume(): void {
    for (const { driver } of inverters.values()) driver.resume();
    advance();
  }

  function obstacleToTrial(inverterId: string): Fault | null {
    const inverter = inverters.get(inverterId);
    if (!control.enabled) return CONTROL_OFF;
    if (!inverter?.driver.binding()) return inverter?.setupFault() ?? noProfile(inverterId);
    return records.of(inverterId).takeover ?? trials.obstacle(inverterId);
  }

  return {
    start() {
      phase = "running";
      records.load();
      for (const inverterId of records.idsToUndo()) manage(inverterId);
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
      const drivers = [...inverters.values()].map(({ driver }) => driver);
      await releaseAll(drivers, clock);
      for (const driver of drivers) driver.stop();
      phase = "stopped";
    },
    configure({ registry }) {
      if (phase !== "running") return;
      for (const [inverterId, binding] of bindAll(home.detected().inverters, registry)) {
        const inverter = manage(inverterId);
        inverter.guard.locate(registry);
        inverter.driver.configure(binding);
      }
      dispatch();
    },
    order(next) {
      if (!control.enabled) return;
      [orders, orderedAtMs] = [next, clock.elapsedMs()];
      alerts.clear("orders_stopped");
      dispatch();
    },
    obstacleToTrial,
    startTrial(inverterId) {
      const [inverter, obstacle] = [inverters.get(inverterId), obstacleToTrial(inverterId)];
      if (obstacle || !inverter) return obstacle;
      inverter.driver.resume();
      trials.start(inverterId, inverter.modes());
      return null;
    },
    modesOf: (inverterId) => inverters.get(inverterId)?.modes() ?? MODES,
    health: () => [...inverters.values()].flatMap((inverter) => inverter.health()),
    status,
    resume,
    stopTrial: trials.stop,
    lastTrial: trials.last,
    onChange: changes.add,
  };
}
