import { createInverters } from "../controller/control/inverters.ts";
import { createController } from "../controller/cycle.ts";
import { createDirectives } from "../controller/directives.ts";
import type { ForesightParts } from "../controller/foresight.ts";
import { houseRulesOf } from "../controller/house-rules.ts";
import { createJournal } from "../controller/journal.ts";
import { createBookkeeper } from "../controller/ledger/bookkeeper.ts";
import { createLedger } from "../controller/ledger/ledger.ts";
import type { Clock } from "../core/clock.ts";
import { planHouse } from "../core/fleet/plan-house.ts";
import type { SourceHealth } from "../core/health.ts";
import { createAlerts } from "../homeassistant/alerts.ts";
import { createInstallation } from "../homeassistant/assist/installation.ts";
import { createConnection } from "../homeassistant/connection.ts";
import { createHome } from "../homeassistant/home.ts";
import { brokerFinder } from "../homeassistant/mqtt/address.ts";
import { type Dial, dialBroker } from "../homeassistant/mqtt/session.ts";
import { createSupervisor } from "../homeassistant/supervisor.ts";
import { createServer } from "../http/server.ts";
import { createAssistAnswers } from "../operations/assist/answers.ts";
import { createCatalogue } from "../operations/catalogue.ts";
import { createDispatcher } from "../operations/dispatcher.ts";
import { createOwnEntities } from "../operations/entities/own-entities.ts";
import { createOwnReads } from "../operations/own-reads.ts";
import type { Options } from "../options/schema.ts";
import type { Log } from "../runtime/log.ts";
import { packagePath } from "../runtime/package.ts";
import { createDecisionStore } from "../store/decisions.ts";
import { createDocuments } from "../store/documents.ts";
import { createSlotStore } from "../store/slots.ts";
import { openStore, type Store } from "../store/store.ts";
import { startAll } from "./lifecycle.ts";

export interface AppSetup {
  options: Options;
  clock: Clock;
  log: Log;
  dataDir: string;
  host: string;
  port: number;
  homeAssistant: { url: string; token: string };
  /** Only as an add-on. */
  supervisor: { url: string; token: string; ingressPeer: string } | null;
  /** The demo: every answer says so, and its dashboard needs no key. */
  simulated: boolean;
  /** MQTT_URL, as typed. */
  mqttUrl?: string | undefined;
  planner?: ForesightParts["planner"];
  dial?: Dial;
}

/** The one place where the parts meet. Nothing runs until they are started. */
function assemble(setup: AppSetup, store: Store) {
  const { options, clock, log, dataDir, simulated, planner = planHouse } = setup;
  const { database } = store;
  const documents = createDocuments(database);
  const decisions = createDecisionStore(database);
  const supervisor = setup.supervisor && createSupervisor(setup.supervisor);

  const link = createConnection({ ...setup.homeAssistant, clock, log });
  const alerts = createAlerts({ link, log, documents });
  const shared = { options, clock, log, documents, link, alerts };
  const home = createHome(shared);
  const directives = createDirectives(documents, options.planner);
  const rules = () => houseRulesOf(options, directives.at(clock.nowMs()));
  const inverters = createInverters({ ...shared, home, rules });
  home.onInventory(inverters.configure);

  const journal = createJournal(decisions, log);
  const slots = createSlotStore(database);
  const ledger = createLedger({ store: slots, log });
  const controller = createController({ ...shared, home, inverters, journal, ledger, directives, planner });
  const bookkeeper = createBookkeeper({ ledger, controller, clock, log });
  const health = (): SourceHealth[] =>
    [home.readings().health, ...[inverters, store, journal, bookkeeper, entities].map((part) => part.health())].flat();
  const sentences = createInstallation(link);
  home.onInventory(sentences.configure);

  const operations = createCatalogue({
    ...shared,
    home,
    supervisor,
    controller,
    inverters,
    decisions,
    slots,
    bookkeeper,
    health,
    sentences,
  });
  const dispatcher = createDispatcher({
    ...shared,
    database,
    simulated,
    operations,
    locale: home.locale,
    inverterIds: () => (controller.outlook() ? home.live().inverters.map(({ id }) => id) : null),
    addon: supervisor && { dataDir, supervisor },
  });
  const reads = createOwnReads(operations, clock, home.locale);
  const assist = createAssistAnswers({ link, reads, log });
  // The demo's entities must not reach a real Home Assistant through its broker.
  const findBroker = simulated ? null : brokerFinder(options.entities.mqtt_url || setup.mqttUrl, supervisor);
  const dial = setup.dial ?? dialBroker;
  const entities = createOwnEntities({ ...shared, controller, bookkeeper, dispatcher, reads, findBroker, dial });
  home.onInventory(entities.configure);
  const server = createServer({
    ...shared,
    dispatcher,
    host: setup.host,
    port: setup.port,
    webDir: packagePath("dist", "web"),
    ingress: setup.supervisor && { peer: setup.supervisor.ingressPeer, link },
  });
  return { database, link, home, inverters, controller, bookkeeper, dispatcher, server, entities, assist };
}

export type App = Awaited<ReturnType<typeof startApp>>;

export async function startApp(setup: AppSetup) {
  const store = await openStore(setup);
  let parts: ReturnType<typeof assemble>;
  try {
    parts = assemble(setup, store);
  } catch (error) {
    await store.stop();
    throw error;
  }
  const { link, home, inverters, controller, bookkeeper, dispatcher, server, entities, assist } = parts;
  let port = setup.port;
  const listening = {
    start: async () => {
      port = await server.start();
    },
    stop: server.stop,
  };
  // The port is taken before Home Assistant is touched. On the way down, the inverters are released while the link is up.
  const stop = await startAll(
    [store, dispatcher, listening, link, home, entities, assist, inverters, bookkeeper, controller],
    setup.log,
  );
  return { ...parts, port, stop };
}
