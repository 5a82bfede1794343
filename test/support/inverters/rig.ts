import Sqlite from "better-sqlite3";
import { createInverters } from "../../../src/controller/control/inverters.ts";
import { LinkError } from "../../../src/homeassistant/link.ts";
import { optionsSchema } from "../../../src/options/schema.ts";
import { openDatabase } from "../../../src/store/database.ts";
import { createDocuments } from "../../../src/store/documents.ts";
import { fakeLink } from "../fake-link.ts";
import { memoryLog } from "../log.ts";
import { manualClock } from "../manual-clock.ts";
import * as latching from "./latching-brands.ts";
import * as timed from "./timed-brands.ts";

export const BRANDS = { ...timed, ...latching };

const HOUSEKEEPING = /^(input_text|homeassistant)\./;

/** Stores the guard and its note as Core would. It does not run the automation: test/ha does that. */
function hostGuards(link) {
  const automations = new Map();
  const entityOf = (domain, name) => `${domain}.${name.toLowerCase().replaceAll(" ", "_")}`;
  const host = { automations, posts: [], refuses: false };
  link.commands["input_text/list"] = () => [];
  link.commands["input_text/create"] = ({ name, max }) =>
    link.setState(entityOf("input_text", name), "unknown", { max });
  link.actions["input_text.set_value"] = ({ entity_id, value }) => link.setState(entity_id, value);
  link.actions["homeassistant.save_persistent_states"] = () => {};
  link.onRest = (method, path, body) => {
    if (method === "POST") host.posts.push(path);
    if (path.startsWith("/api/states/")) return link.setState(path.split("/").at(-1), body.state, body.attributes);
    if (host.refuses) throw new LinkError("401", "Unauthorized");
    if (method === "GET" && !automations.has(path)) throw new LinkError("404", "Not found");
    if (method === "GET") return automations.get(path);
    automations.set(path, structuredClone(body));
    return link.setState(entityOf("automation", body.alias), "on", { id: body.id });
  };
  return host;
}

/** `createInverters` on fake inverters, given as `{ id: brand }`. `run()` starts it. */
export function controlRig(brands: Record<string, string>, typed = {}) {
  const clock = manualClock("2026-06-01T06:00:00Z");
  const link = fakeLink(clock);
  const guards = hostGuards(link);
  const ids = Object.keys(brands);
  const devices = Object.fromEntries(ids.map((id, index) => [id, BRANDS[brands[id]](link, clock, `SN${index}`)]));
  const battery = { minSocPercent: 10, maxSocPercent: 100, maxChargeW: 4000, maxDischargeW: 4000 };
  const house = { loadW: 600, socPercent: 50, carCharging: false, stuckAtW: null };
  let database = openDatabase(":memory:");
  let orders = [];
  let life = { alive: false };

  function powerOf(id) {
    const { forcedW, mayDischarge, chargeLimitW } = devices[id].behaviour();
    return house.stuckAtW ?? forcedW ?? Math.min(chargeLimitW, mayDischarge ? -house.loadW : Math.max(0, -house.loadW));
  }

  const live = () => ({
    inverters: ids.map((id) => ({ id, battery, socPercent: house.socPercent, powerW: powerOf(id), fault: null })),
    power: { gridW: ids.reduce((gridW, id) => gridW + powerOf(id), house.loadW) },
    car: { charging: house.carCharging },
  });

  /** One process's view of the world. Once it is killed, nothing reaches it and nothing leaves it. */
  function mortal(owner) {
    const only =
      (run) =>
      (...args) =>
        owner.alive ? run(...args) : new Promise(() => {});
    return {
      clock: { ...clock, after: (delayMs, run) => clock.after(delayMs, only(run)) },
      link: {
        ...link,
        callAction: only(async (call) => {
          const reply = await link.callAction(call);
          rig.afterCall(call);
          return only(() => reply)();
        }),
        rest: only(link.rest),
        watch: (entityIds, listener) => link.watch(entityIds, only(listener)),
        onConnectionChange: (listener) => link.onConnectionChange(only(listener)),
      },
    };
  }

  const rig = {
    clock,
    link,
    guards,
    devices,
    house,
    device: devices[ids[0]],
    ...memoryLog(),
    alerts: new Map(),
    raised: [],
    inverters: null,
    afterCall: (_call) => {},
    /** Calls that reach an inverter. */
    writes: () => link.calls.filter(({ action }) => !HOUSEKEEPING.test(action)),
    status: (id = ids[0]) => rig.inverters.status(id),
    note: (id = ids[0]) => link.state(`input_text.batcontrol_edge_command_${id}`)?.state,
    configure: () => rig.inverters.configure({ registry: ids.flatMap((id) => devices[id].registry) }),
    fillDisk: (full = true) => void database.pragma(`query_only = ${full}`),
    /** Returns the way back to the database as it is now. */
    backUp() {
      const copy = database.serialize();
      return () => {
        database = new Sqlite(copy);
      };
    },
    loseDatabase() {
      database = openDatabase(":memory:");
    },
    async run({ inverter = {}, rules: moved = undefined, ...groups } = typed) {
      const idOf = (id) => inverter.id ?? id;
      const options = optionsSchema.parse({
        ...groups,
        control: { enabled: true, ...groups.control },
        inverters: ids.map((id) => ({ id, ...devices[id].options, ...inverter })),
      });
      const setups = ids.map((id, index) => ({
        id: idOf(id),
        options: options.inverters[index],
        profile: { value: brands[id] },
        level: { value: devices[id].registry[0].entityId },
      }));
      const alerts = {
        raise(id, _title, fault) {
          if (!rig.alerts.has(id)) rig.raised.push(fault);
          rig.alerts.set(id, fault);
        },
        clear: (id) => rig.alerts.delete(id),
      };
      [life, orders] = [{ alive: true }, []];
      const home = { live, detected: () => ({ inverters: setups }) };
      const { backup_reserve_percent: backupReservePercent, grid_charge_ceiling_percent } = options.planner;
      const rules = moved ?? (() => ({ backupReservePercent, gridChargeCeilingPercent: grid_charge_ceiling_percent }));
      const documents = createDocuments(database);
      rig.inverters = createInverters({ ...mortal(life), home, log: rig.log, documents, options, alerts, rules });
      rig.inverters.start();
      rig.configure();
      await clock.advance(5000);
      return rig;
    },
    kill() {
      life.alive = false;
    },
    /** Resolves to the seconds that it took. */
    async stop() {
      let stopped = false;
      void rig.inverters.stop().then(() => (stopped = true));
      let seconds = 0;
      for (; !stopped && seconds < 60; seconds++) await clock.advance(1000);
      return seconds;
    },
    /** Commands by inverter, as `[mode, powerW, safety]`. */
    async orderEach(commands) {
      orders = Object.entries(commands).map(([inverterId, [mode, powerW = 0, safety = false]]) => ({
        inverterId,
        command: { mode, powerW },
        safety,
      }));
      rig.inverters.order(orders);
      await clock.advance(5000);
    },
    order: (...command) => rig.orderEach({ [ids[0]]: command }),
    /** Lets time pass, repeating the last orders every 3 minutes as the cycle does. */
    async cycleFor(minutes) {
      for (let left = minutes; left > 0; left -= 3) {
        await clock.advance(Math.min(3, left) * 60_000);
        if (life.alive) rig.inverters.order(orders);
      }
      await clock.advance(0);
    },
    async restartCore(downSeconds = 40) {
      link.setConnected(false);
      link.removeState("sensor.batcontrol_edge_heartbeat");
      await clock.advance(downSeconds * 1000);
      link.setConnected(true);
      await clock.advance(5000);
    },
  };
  return rig;
}
