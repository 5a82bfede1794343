import { readdir, readFile } from "node:fs/promises";
import { DAY_MS } from "../../../src/core/time.ts";
import { FORECAST_ENTRY_ID } from "../../../src/demo/house/names.ts";
import { periodRequest, statisticsDuring } from "../../../src/demo/server/statistics.ts";
import type { SimulatedHome } from "../../../src/demo/simulated-home.ts";
import { type Core, importMessage, type StatisticSeries, startCore } from "./core.ts";
import type { CoreSetup } from "./core-folder.ts";

const FIVE_MINUTE_DAYS = 2;

/** Posts the simulated home's sensors to a real Core, where they stand still until they are posted again. */
export async function mirrorStates({ hub }: SimulatedHome, core: Core) {
  for (const { entityId, state, attributes } of hub.states.all.values()) {
    if (entityId.includes("sensor.")) await core.setState(entityId, state, attributes);
  }
}

function seriesOf({ hub: { statistics, clock } }: SimulatedHome, period: string, fromMs: number): StatisticSeries[] {
  const request = { start_time: new Date(fromMs).toISOString(), statistic_ids: [...statistics.keys()], period };
  const found = statisticsDuring(statistics, periodRequest.parse(request), clock.nowMs());
  return [...statistics].map(([id, { kind, unit, unitClass }]) => {
    const rows = (found[id] ?? []).map((row) => ({ start: row.start, [kind]: row[kind] }));
    return { id, unit, unitClass, rows };
  });
}

/** Resolves to the id of the config entry that gives it. */
async function mirrorForecast({ hub }: SimulatedHome, core: Core): Promise<string> {
  const flows = "/api/config/config_entries/flow";
  const { body: form } = await core.rest("POST", flows, { handler: "mirror" });
  const { body: made } = await core.rest(
    "POST",
    `${flows}/${form.flow_id}`,
    Object.values(hub.energy.solarForecasts())[0],
  );
  return made.result.entry_id;
}

/** A real Core with the simulated home's sensors, statistics, solar forecast and Energy dashboard. */
export async function startMirror(home: SimulatedHome, setup: CoreSetup = {}): Promise<Core> {
  const core = await startCore({ ...setup, files: { ...(await integrationFiles()), ...setup.files } });
  try {
    const entryId = await mirrorForecast(home, core);
    await Promise.all(seriesOf(home, "hour", 0).map(core.importStatistics));
    for (const series of seriesOf(home, "5minute", home.hub.clock.nowMs() - FIVE_MINUTE_DAYS * DAY_MS)) {
      const { metadata, stats } = importMessage(series);
      await core.callAction("mirror.import_five_minutes", { metadata, stats });
    }
    await mirrorStates(home, core);
    const preferences = JSON.stringify(home.hub.energy.preferences).replace(FORECAST_ENTRY_ID, entryId);
    await core.saveEnergyPreferences(JSON.parse(preferences));
    return core;
  } catch (error) {
    await core.stop();
    throw error;
  }
}

async function integrationFiles(): Promise<Record<string, string>> {
  const folder = new URL("mirror-integration/", import.meta.url);
  const read = async (name: string) => [
    `custom_components/mirror/${name}`,
    await readFile(new URL(name, folder), "utf8"),
  ];
  return Object.fromEntries(await Promise.all((await readdir(folder)).map(read)));
}
