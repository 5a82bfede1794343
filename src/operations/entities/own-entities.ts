import type { Controller } from "../../controller/controller.ts";
import type { Bookkeeper } from "../../controller/ledger/bookkeeper.ts";
import type { Cancel } from "../../core/clock.ts";
import type { Fault } from "../../core/fault.ts";
import type { SourceHealth } from "../../core/health.ts";
import { healthRow, verdictOn } from "../../core/health.ts";
import { createPublisher } from "../../homeassistant/entities/publisher.ts";
import type { Inventory } from "../../homeassistant/inventory.ts";
import type { Link } from "../../homeassistant/link.ts";
import type { BrokerParts } from "../../homeassistant/mqtt/connection.ts";
import type { Options } from "../../options/schema.ts";
import { coalesced } from "../../runtime/coalesced.ts";
import { writesAreOn } from "../access/policy.ts";
import type { OwnReads } from "../own-reads.ts";
import { decisionSensors } from "./decision-sensors.ts";
import { type ControlParts, createOverrideControls } from "./override-controls.ts";
import { savingsSensors } from "./savings-sensors.ts";
import { solarSensors } from "./solar-sensors.ts";
import { decisionSteadier } from "./steady-decision.ts";

const GATES_SHUT: Fault = {
  cause: "The override controls are not offered, since writes are switched off.",
  cure: "Switch on mcp.enabled and mcp.allow_writes, or switch off entities.override_controls.",
};
const NO_BROKER: Fault = {
  cause: "The override controls are not offered, since there is no MQTT broker.",
  cure: "Install the Mosquitto add-on or set entities.mqtt_url, or switch off entities.override_controls.",
};

export interface EntityParts extends BrokerParts, ControlParts {
  link: Link;
  controller: Controller;
  bookkeeper: Pick<Bookkeeper, "countedUntilMs">;
  reads: OwnReads;
  options: Pick<Options, "entities" | "mcp">;
}

/** Keeps our entities in Home Assistant up to date with each decision. */
export function createOwnEntities(parts: EntityParts) {
  const { controller, reads, options, log } = parts;
  const { enabled, override_controls: controlsWanted } = options.entities;
  const controlsOffered = controlsWanted && writesAreOn(options.mcp);
  const controls = createOverrideControls(parts);
  const savings = savingsSensors(reads, parts.bookkeeper);
  const steady = decisionSteadier();
  const refresh = coalesced(showPresent, (err) => log.error({ err }, "The entities could not be worked out."));
  const publisher = createPublisher({
    ...parts,
    onCommand(command) {
      if (controlsOffered) void controls.obey(command).then(refresh);
    },
  });
  let unsubscribe: Cancel | null = null;

  async function showPresent(): Promise<void> {
    if (!unsubscribe || !controller.outlook()) return;
    const call = reads.now();
    const decision = controller.current()?.decision;
    const sensors = [
      ...decisionSensors(decision && steady(decision, call.nowMs), call),
      ...(await solarSensors(reads, call)),
      ...(await savings(call)),
    ];
    const [offered, retired] = controlsOffered ? [controls.entities(call), []] : [[], controls.entities(call)];
    publisher.show({ entities: [...sensors, ...offered], retired });
  }

  function controlsFault(broker: string | null): Fault | null {
    if (!controlsWanted) return null;
    if (!controlsOffered) return GATES_SHUT;
    return broker === null ? NO_BROKER : null;
  }

  return {
    configure: ({ registry }: Inventory) => publisher.locate(registry),
    health(): SourceHealth[] {
      if (!enabled) return [];
      const { broker, overMqtt, fault: publishing } = publisher.status();
      const fault = publishing ?? controlsFault(broker);
      return [
        healthRow("entities", verdictOn(fault), { origin: "default", source: overMqtt ? broker : "posted states" }),
      ];
    },
    start() {
      if (!enabled) return;
      unsubscribe = controller.onDecision(() => void refresh());
      publisher.start();
    },
    async stop() {
      unsubscribe?.();
      unsubscribe = null;
      await publisher.stop();
      await refresh();
    },
  };
}
