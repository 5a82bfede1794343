import type { Cancel } from "../../core/clock.ts";
import { knownState } from "../../homeassistant/state-values.ts";
import type { TrackerParts } from "./command-tracker.ts";

interface Reactions {
  disturb(rewrite: boolean): void;
  /** Calls off the job in hand. */
  interrupt(): void;
  /** The entities that a command of ours has touched. */
  commanded(): readonly string[];
  wake(): void;
}

/** Watches for the three things that change an inverter's entities without anyone having taken it over. */
export function watchDisturbances({ link, writer, guard }: TrackerParts, reactions: Reactions): Cancel {
  const away = new Set<string>();
  let guardRun: string | null = null;

  function noticeGuard(): void {
    const { last_triggered, current } = link.state(guard.entities().automation)?.attributes ?? {};
    const run = last_triggered ? JSON.stringify([last_triggered, current]) : null;
    if (run !== null && run !== guardRun) reactions.disturb(true);
    guardRun = run;
  }

  const cancels = [
    link.onConnectionChange((connected) => {
      // An integration that repeats a command for us forgets it in a restart, whatever its entities say.
      if (connected) reactions.disturb(true);
      else reactions.interrupt();
      reactions.wake();
    }),
    writer.onChange((entityId) => {
      if (entityId === guard.entities().automation) noticeGuard();
      else if (knownState(link.state(entityId)) === null) away.add(entityId);
      else if (away.delete(entityId) && reactions.commanded().includes(entityId) && !entityId.includes("button.")) {
        reactions.disturb(false);
      }
      reactions.wake();
    }),
  ];
  return () => {
    for (const cancel of cancels) cancel();
  };
}
