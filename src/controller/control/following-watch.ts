import type { Alerts } from "../../core/control.ts";
import type { Fault } from "../../core/fault.ts";
import type { Command, Mode } from "../../core/modes.ts";
import type { Home } from "../../core/readings.ts";
import { notFollowing } from "./faults.ts";
import { follows } from "./following.ts";

/** Inverters ramp and sensors lag, so one odd sample says nothing. */
const SAMPLES_TO_DOUBT = 2;
const SAMPLES_TO_ALERT = 5;

/** Compares one battery's measured power with the command that stands. Sampled once a minute. */
export function watchFollowing(inverterId: string, home: Pick<Home, "live">, alerts: Alerts) {
  const alertId = `not_following_${inverterId}`;
  let misses: { mode: Mode; count: number; fault: Fault } | null = null;
  let alertedMode: Mode | null = null;

  function look(command: Command) {
    const { inverters, power } = home.live();
    const reading = inverters.find(({ id }) => id === inverterId);
    return { fits: reading ? follows(command, reading, power.gridW) : null, measuredW: reading?.powerW ?? 0 };
  }

  const fault = (command: Command | null): Fault | null =>
    misses && misses.mode === command?.mode && misses.count >= SAMPLES_TO_DOUBT ? misses.fault : null;

  return {
    sample(command: Command | null): void {
      const { fits, measuredW } = command ? look(command) : { fits: null, measuredW: 0 };
      // The notification outlasts the command: a failure at three in the morning should be there at breakfast.
      if (fits && alertedMode === command?.mode) alerts.clear(alertId);
      if (!command || fits !== false) {
        misses = null;
        return;
      }
      const count = misses?.mode === command.mode ? misses.count + 1 : 1;
      misses = { mode: command.mode, count, fault: notFollowing(inverterId, command, measuredW) };
      if (count !== SAMPLES_TO_ALERT) return;
      alertedMode = command.mode;
      alerts.raise(alertId, "The battery does not follow", misses.fault);
    },
    verdict(command: Command | null): { following: boolean | null; fault: Fault | null } {
      const fits = command && look(command).fits;
      if (fits !== false) return { following: fits, fault: null };
      return { following: fault(command) ? false : null, fault: fault(command) };
    },
  };
}
