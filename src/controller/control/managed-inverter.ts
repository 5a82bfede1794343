import type { ControlStatus } from "../../core/control.ts";
import type { Fault } from "../../core/fault.ts";
import type { SourceHealth } from "../../core/health.ts";
import { healthRow, verdictOn } from "../../core/health.ts";
import { MODES, type Mode, SELF_CONSUMPTION } from "../../core/modes.ts";
import type { Home } from "../../core/readings.ts";
import { createGuard } from "../../homeassistant/inverters/guard.ts";
import type { Heartbeat } from "../../homeassistant/inverters/heartbeat.ts";
import { createWriter } from "../../homeassistant/inverters/writer.ts";
import type { Driver } from "./driver.ts";
import { createDriver, type DriverParts } from "./driver.ts";
import { watchFollowing } from "./following-watch.ts";

/** A restart of Core or of an integration is over by then. */
const MINUTES_TO_ALERT = 5;

interface ManagedInverterParts extends Omit<DriverParts, "writer" | "guard"> {
  home: Pick<Home, "live">;
  heartbeat: Heartbeat;
}

export type ManagedInverter = ReturnType<typeof createManagedInverter>;

/** One inverter's driver and guard, and what the owner is told of them. */
export function createManagedInverter(parts: ManagedInverterParts) {
  const { inverterId, link, alerts, control, wake } = parts;
  const writer = createWriter(parts);
  const guard = createGuard(inverterId, parts);
  const driver = createDriver({ ...parts, writer, guard });
  const following = watchFollowing(inverterId, parts.home, alerts);
  const minutesAmiss = new Map<string, number>();

  const guardFault = () => (driver.binding() && guard.settled() && link.connected() ? guard.fault() : null);

  function setupFault(): Fault | null {
    const setup = driver.setup();
    return setup && ("cause" in setup ? setup : ([...setup.missing.values()][0] ?? null));
  }

  function alertIfLasting(kind: string, title: string, fault: Fault | null): void {
    const minutes = fault ? (minutesAmiss.get(kind) ?? 0) + 1 : 0;
    minutesAmiss.set(kind, minutes);
    if (!fault) alerts.clear(`${kind}_${inverterId}`);
    else if (minutes >= MINUTES_TO_ALERT) alerts.raise(`${kind}_${inverterId}`, title, fault);
  }

  /** While advising, the plan may use what the inverter could do. While commanding, only what it can. */
  function modes(): readonly Mode[] {
    const binding = driver.binding();
    if (!binding) return MODES;
    const usable = binding.allowedModes.filter((mode) => !binding.missing.has(mode));
    return control.enabled && usable.length > 1 ? usable : binding.allowedModes;
  }

  /** An inverter that we cannot command may do anything, although nothing is left for us to write. */
  function progress(): ReturnType<Driver["progress"]> {
    const reached = driver.progress();
    const unbound = control.enabled && reached.state === "applied" && !driver.binding() && setupFault();
    return unbound ? { state: "blocked", fault: unbound } : reached;
  }

  function status(): ControlStatus {
    const { state, fault } = progress();
    const profile = driver.binding()?.profile;
    const commanded = driver.standing();
    const verdict = following.verdict(commanded);
    const released = control.enabled && profile && !parts.records.of(inverterId).undoRecord && state !== "taken_over";
    return {
      state: control.enabled ? state : "off",
      standing: commanded ?? (released ? SELF_CONSUMPTION : null),
      following: verdict.following,
      fault: fault ?? verdict.fault,
      profile: profile?.id ?? null,
      ifWeDie: profile?.if_we_die ?? null,
      writesToday: driver.spentToday(),
    };
  }

  function health(): SourceHealth[] {
    const binding = driver.binding();
    const row = (kind: string, source: string | null, fault: Fault | null): SourceHealth => {
      const origin = binding ? (binding.chosenByOwner ? "option" : "detected") : "none";
      return healthRow(`${kind}:${inverterId}`, verdictOn(fault), { origin, source });
    };
    const controlRow = row(
      "control",
      binding?.profile.id ?? null,
      status().fault ?? (control.enabled ? setupFault() : null),
    );
    if (!control.enabled) return [controlRow.fault ? controlRow : { ...controlRow, state: "not_configured" }];
    if (!binding) return [controlRow];
    const guardRow = row("guard", guard.entities().automation, guardFault());
    // A script works without its guard, so there the fault is only a warning.
    return [controlRow, binding.profile.id === "script" ? { ...guardRow, state: "ok" } : guardRow];
  }

  return {
    driver,
    guard,
    modes,
    status,
    health,
    setupFault,
    advance(): void {
      driver.advance();
      const { takeover } = parts.records.of(inverterId);
      if (takeover) alerts.raise(`taken_over_${inverterId}`, "Control has paused", takeover);
      else alerts.clear(`taken_over_${inverterId}`);
    },
    /** Installs the guard where that is due. Without a single usable mode there is nothing to guard. */
    async keepGuard(): Promise<void> {
      const binding = driver.binding();
      if (!binding || !writer.ready() || binding.missing.size >= binding.allowedModes.length - 1) return;
      if (await guard.maintain(binding)) wake();
    },
    /** Once a minute, with control on. */
    tend(): void {
      driver.tend();
      following.sample(link.connected() ? driver.standing() : null);
      if (!link.connected()) return;
      const { state, fault } = driver.progress();
      const unguarded = guardFault();
      alertIfLasting("guard", "The guard is missing", unguarded);
      const heldBack = state === "blocked" && fault?.cause !== unguarded?.cause;
      alertIfLasting("blocked", "A command is held back", heldBack ? fault : null);
    },
  };
}
