import { periodRequest, statisticsDuring } from "../../../src/demo/server/statistics.ts";
import type { SimulatedHome } from "../../../src/demo/simulated-home.ts";
import type { Core } from "./core.ts";

/** Posts the simulated home's sensors to a real Core, where they stand still until they are posted again. */
export async function mirrorStates({ hub }: SimulatedHome, core: Core) {
  for (const { entityId, state, attributes } of hub.states.all.values()) {
    if (entityId.includes("sensor.")) await core.setState(entityId, state, attributes);
  }
}

/** Gives a real Core the simulated home's sensors, hourly statistics and Energy dashboard. */
export async function mirrorHome(home: SimulatedHome, core: Core) {
  const { statistics, energy, clock } = home.hub;
  const request = { start_time: new Date(0).toISOString(), statistic_ids: [...statistics.keys()], period: "hour" };
  const hours = statisticsDuring(statistics, periodRequest.parse(request), clock.nowMs());
  await Promise.all(
    [...statistics].map(([id, { kind, unit, unitClass }]) => {
      const rows = (hours[id] ?? []).map((row) => ({ start: row.start, [kind]: row[kind] }));
      return core.importStatistics({ id, unit, unitClass, rows });
    }),
  );
  await mirrorStates(home, core);
  if (energy.preferences) await core.saveEnergyPreferences(energy.preferences);
}
