import { socPercentAt, storedWhAt } from "../../src/core/battery.ts";
import { ENTITIES } from "../../src/demo/house/names.ts";
import { entityTargets } from "../../src/demo/server/actions.ts";
import { type SimulatedHome, type SimulatedHomeSetup, startSimulatedHome } from "../../src/demo/simulated-home.ts";
import type { World } from "../../src/demo/world/world.ts";
import { networkFaults } from "./simulated-network.ts";

export { ENTITIES, inverterEntities } from "../../src/demo/house/names.ts";

type Attributes = Record<string, unknown>;

const MAX_REMEMBERED_ACTIONS = 10_000;

function inverterHandles({ house }: SimulatedHome) {
  const { plant, refresh } = house;
  const deaf = new Set<string>();
  const obey = plant.command;
  plant.command = (one, ...rest) => (deaf.has(one.id) ? undefined : obey(one, ...rest));

  function find(id: string) {
    refresh();
    const found = plant.inverters.find((one) => one.id === id);
    if (!found) throw new Error(`The simulated home has no inverter "${id}".`);
    return found;
  }

  return {
    /** The truth, whatever its sensors say. Positive power is charging. */
    inverter(id: string) {
      const one = find(id);
      const { flows, durationMs } = plant.present();
      const batteryWh = flows.find((flow) => flow.inverter === one)?.batteryWh ?? 0;
      const powerW = Math.round((batteryWh * 3_600_000) / durationMs) + 0;
      return { command: one.command, socPercent: socPercentAt(one.battery, one.storedWh), powerW };
    },
    setLevel(id: string, socPercent: number) {
      const one = find(id);
      one.storedWh = storedWhAt(one.battery, socPercent);
      refresh();
    },
    /** The script still succeeds. */
    ignoreCommands(id: string, ignoring = true) {
      if (ignoring) deaf.add(id);
      else deaf.delete(id);
    },
    /** As the vendor's app would. */
    commandByHand(id: string, command: Parameters<typeof obey>[1], durationMs = Infinity) {
      obey(find(id), command, durationMs);
      refresh();
    },
  };
}

function entityHandles({ hub, house }: SimulatedHome) {
  const { states, registry, statistics } = hub;
  const pinned = new Set<string>();
  const newIds = new Map<string, string>();
  const show = states.set;
  states.set = (reportedId, state, attributes) => {
    const entityId = newIds.get(reportedId) ?? reportedId;
    if (!pinned.has(entityId)) show(entityId, state, attributes);
  };

  // A renamed script answers to its new id alone.
  const turnOn = hub.actions.get("script.turn_on");
  hub.actions.set("script.turn_on", {
    ...turnOn,
    run(data) {
      const scriptId = newIds.get(ENTITIES.script) ?? ENTITIES.script;
      return entityTargets(data).includes(scriptId) ? turnOn.run({ ...data, entity_id: ENTITIES.script }) : undefined;
    },
  });

  function moveKey<Value>(map: Map<string, Value>, from: string, to: string) {
    const value = map.get(from);
    if (value !== undefined) map.set(to, value).delete(from);
  }

  return {
    /** Any entity, new ones too. It stays so until `releaseEntity`. */
    setEntity(entityId: string, state: string, attributes?: Attributes) {
      pinned.add(entityId);
      show(entityId, state, attributes ?? states.all.get(entityId)?.attributes ?? {});
    },
    removeEntity(entityId: string) {
      pinned.add(entityId);
      states.remove(entityId);
    },
    releaseEntity(entityId: string) {
      pinned.delete(entityId);
      house.refresh();
    },
    /** Its statistics follow; the Energy dashboard does not. */
    renameEntity(from: string, to: string) {
      newIds.set(from, to);
      moveKey(registry, from, to);
      moveKey(statistics, from, to);
      hub.fire("entity_registry_updated", {
        action: "update",
        entity_id: to,
        old_entity_id: from,
        changes: { entity_id: from },
      });
      const shown = states.all.get(from);
      states.remove(from);
      if (shown) show(to, shown.state, shown.attributes);
      house.refresh();
    },
    /** Returns a function that changes the next `howMany` of them. */
    addNoise(count = 10_000) {
      let turn = 0;
      const stir = (howMany = count) => {
        for (const end = turn + howMany; turn < end; turn++) {
          const attributes = { unit_of_measurement: "W", device_class: "power", state_class: "measurement" };
          show(`sensor.plug_${turn % count}_power`, String(turn % 997), attributes);
        }
      };
      for (let index = 0; index < count; index++) {
        registry.set(`sensor.plug_${index}_power`, { platform: "mqtt", unique_id: `plug_${index}` });
      }
      stir();
      return stir;
    },
    /** What a restart of Core loses: notifications, and states that were posted. */
    forgetUnsaved() {
      hub.notifications.clear();
      for (const entityId of [...states.all.keys()]) {
        if (!registry.has(entityId) && !pinned.has(entityId)) states.remove(entityId);
      }
    },
  };
}

function trueMeter({ house, world }: SimulatedHome) {
  const total = { cost: 0, importWh: 0, exportWh: 0, chargedWh: 0, dischargedWh: 0 };
  house.plant.onStretch(({ gridWh, importPrice, flows }) => {
    total.cost += (gridWh * (gridWh > 0 ? importPrice : world.exportPrice)) / 1000;
    total[gridWh > 0 ? "importWh" : "exportWh"] += Math.abs(gridWh);
    for (const { batteryWh } of flows) total[batteryWh > 0 ? "chargedWh" : "dischargedWh"] += Math.abs(batteryWh);
  });
  return () => {
    house.refresh();
    return { ...total };
  };
}

function actionLog({ hub }: SimulatedHome) {
  const actions: { atMs: number; action: string; data: Attributes }[] = [];
  hub.onEvent(({ eventType, data }) => {
    if (eventType !== "call_service") return;
    const call = data as { domain: string; service: string; service_data: Attributes };
    actions.push({ atMs: hub.clock.nowMs(), action: `${call.domain}.${call.service}`, data: call.service_data });
    if (actions.length > MAX_REMEMBERED_ACTIONS) actions.shift();
  });
  return actions;
}

/** The simulated home, with the handles that only tests need. */
export async function startTestHome(setup: SimulatedHomeSetup) {
  const home = await startSimulatedHome(setup);
  const { forgetUnsaved, ...entities } = entityHandles(home);
  return {
    ...home,
    ...entities,
    ...inverterHandles(home),
    ...networkFaults(home, forgetUnsaved),
    /** Every action received, oldest first. */
    actions: actionLog(home),
    /** Since the start. `cost` is the grid bill, without wear. */
    metered: trueMeter(home),
    /** From now on; prices and forecast are published again. */
    changeWorld(changes: Partial<Omit<World, "exportPrice">>) {
      home.house.refresh();
      Object.assign(home.world, changes);
      home.house.republish();
    },
    changeConfig(changes: Partial<SimulatedHome["hub"]["config"]>) {
      Object.assign(home.hub.config, changes);
      home.hub.fire("core_config_updated", changes);
    },
  };
}

export type TestHome = Awaited<ReturnType<typeof startTestHome>>;
