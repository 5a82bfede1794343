import type { Clock } from "../../core/clock.ts";
import { SECOND_MS } from "../../core/time.ts";
import type { Log } from "../../runtime/log.ts";
import { messageOf } from "../../runtime/owner-error.ts";
import type { Link } from "../link.ts";

export const HEARTBEAT_ENTITY = "sensor.batcontrol_edge_heartbeat";

/** One lost beat is forgiven. */
export const HEARTBEAT_SILENCE_SECONDS = 150;

export interface Heartbeat {
  beat(): Promise<void>;
  /** Whether Home Assistant has heard a beat lately. Otherwise the guard would end each command. */
  heard(): boolean;
}

export function createHeartbeat({ link, clock, log }: { link: Link; clock: Clock; log: Log }): Heartbeat {
  let heardAtMs = Number.NEGATIVE_INFINITY;
  return {
    async beat() {
      if (!link.connected()) return;
      const attributes = { friendly_name: "Batcontrol Edge heartbeat", device_class: "timestamp", icon: "mdi:pulse" };
      try {
        const state = new Date(clock.nowMs()).toISOString();
        await link.rest("POST", `/api/states/${HEARTBEAT_ENTITY}`, { state, attributes });
        heardAtMs = clock.elapsedMs();
      } catch (error) {
        log.debug(`The heartbeat could not be posted: ${messageOf(error)}`);
      }
    },
    heard: () => clock.elapsedMs() - heardAtMs < HEARTBEAT_SILENCE_SECONDS * SECOND_MS,
  };
}
