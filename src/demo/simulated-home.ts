import type { Cancel, Clock } from "../core/clock.ts";
import type { Battery } from "../core/house.ts";
import { MINUTE_MS } from "../core/time.ts";
import { type House, installHouse } from "./house/house.ts";
import { BATTERIES } from "./house/inverters.ts";
import { demoOptions } from "./house/setup.ts";
import { installAutomations } from "./server/automations.ts";
import { createHub, type Hub } from "./server/hub.ts";
import { installNotifications } from "./server/notifications.ts";
import { createHubServer, type HubServer } from "./server/server.ts";
import { installTextHelpers } from "./server/text-helpers.ts";
import { LATITUDE } from "./world/weather.ts";
import { createWorld, type World } from "./world/world.ts";

export interface SimulatedHomeSetup {
  clock: Clock;
  seed?: number;
  timeZone?: string;
  language?: string;
  currency?: string;
  port?: number;
  /** How long the home has been lived in, in `self_consumption`. */
  historyDays?: number;
  /** How often the sensors report. They also do after each command. */
  reportEveryMs?: number;
  /** Replaces parts of the generated world, in the history too. */
  world?: Partial<World>;
  /** By inverter id. */
  batteries?: Readonly<Record<string, Battery>>;
}

export interface SimulatedHome {
  url: string;
  token: string;
  /** The add-on's options for this home, as an owner would type them. */
  options: ReturnType<typeof demoOptions>;
  world: World;
  house: House;
  hub: Hub;
  server: HubServer;
  stop(): Promise<void>;
}

/** At whole multiples of the interval, so that a new price shows when its slot begins. */
function onTheBeat(clock: Clock, intervalMs: number, run: () => void): Cancel {
  const next = (): Cancel =>
    clock.after(intervalMs - (clock.nowMs() % intervalMs), () => {
      cancel = next();
      run();
    });
  let cancel = next();
  return () => cancel();
}

/** A generated home behind Home Assistant's own protocol, on loopback. The same seed gives the same world. */
export async function startSimulatedHome(setup: SimulatedHomeSetup): Promise<SimulatedHome> {
  const { clock, seed = 1, timeZone = "Europe/Berlin", language = "en", currency = "EUR" } = setup;
  const { port = 0, historyDays = 35, reportEveryMs = MINUTE_MS, batteries = BATTERIES } = setup;
  const world = { ...createWorld(seed, timeZone), ...setup.world };
  const hub = createHub(clock, { time_zone: timeZone, language, currency, latitude: LATITUDE });
  installNotifications(hub);
  installAutomations(hub);
  installTextHelpers(hub);
  const house = installHouse(hub, { world, batteries, historyDays });
  const server = createHubServer(hub);
  const url = await server.start(port);
  const stopReporting = onTheBeat(clock, reportEveryMs, house.refresh);
  return {
    url,
    token: hub.token,
    options: demoOptions(house.plant.inverters),
    world,
    house,
    hub,
    server,
    stop() {
      stopReporting();
      return server.stop();
    },
  };
}
