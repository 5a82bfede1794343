import { HOUR_MS, slotStart } from "../../src/core/time.ts";
import { homeOn, WINTER_MORNING } from "./connected-home.ts";
import { fakeLink } from "./fake-link.ts";
import { memoryLog } from "./log.ts";
import { manualClock } from "./manual-clock.ts";

export const PERCENT = { unit_of_measurement: "%", device_class: "battery" };
export const WATTS = { unit_of_measurement: "W" };
export const KWH = { unit_of_measurement: "kWh" };

/** The recorder converts these into kWh and W. */
const UNITS = { Wh: ["energy", 1e-3], kWh: ["energy", 1], MWh: ["energy", 1e3], W: ["power", 1], kW: ["power", 1e3] };

/** Hourly rows that end with the last whole hour. A number is a meter's change or a sensor's mean; `null` is no row. */
export function hourly(unit, values) {
  const firstMs = slotStart(Date.parse(WINTER_MORNING), HOUR_MS) - values.length * HOUR_MS;
  const key = /wh$/i.test(unit ?? "") ? "change" : "mean";
  const rows = values.map((value, index) => ({
    start: firstMs + index * HOUR_MS,
    ...(typeof value === "number" ? { [key]: value } : value),
  }));
  return { unit, rows: rows.filter((_, index) => values[index] !== null) };
}

export const repeated = (values, times) => Array.from({ length: times }, () => values).flat();

function answerAsRecorder(link, statistics, requests) {
  const known = (ids) => ids.filter((id) => statistics[id]).map((id) => [id, statistics[id]]);
  link.commands["recorder/get_statistics_metadata"] = ({ statistic_ids }) =>
    known(statistic_ids).map(([id, { unit }]) => ({
      statistic_id: id,
      statistics_unit_of_measurement: unit,
      unit_class: UNITS[unit]?.[0] ?? null,
      has_sum: /wh$/i.test(unit ?? ""),
    }));
  link.commands["recorder/statistics_during_period"] = (request) => {
    requests.push(request);
    const rowsOf = ({ unit, rows, fiveMinutes = [] }) =>
      (request.period === "hour" ? rows : fiveMinutes)
        .filter(({ start }) => start >= Date.parse(request.start_time))
        .map(({ start, ...values }) => ({
          ...Object.fromEntries(Object.entries(values).map(([key, value]) => [key, value * (UNITS[unit]?.[1] ?? 1)])),
          start,
        }));
    return Object.fromEntries(known(request.statistic_ids).map(([id, statistic]) => [id, rowsOf(statistic)]));
  };
}

/**
 * A started `Home` on a Home Assistant that holds just what is described.
 * `entities` are rows of [entity id, state, attributes, registry entry or nothing].
 */
export async function describedHome({
  entities = [],
  sources = null,
  devices = [],
  statistics = {},
  options = {},
  documents = undefined,
  now = WINTER_MORNING,
} = {}) {
  const clock = manualClock(now);
  const link = fakeLink(clock);
  const { log, lines } = memoryLog();
  const requests = [];
  for (const [entityId, state, attributes] of entities) link.setState(entityId, state, attributes);
  link.commands.get_states = () => [...link.states.values()].map((each) => ({ ...each, entity_id: each.entityId }));
  link.commands["config/entity_registry/list"] = () =>
    entities.flatMap(([entity_id, , , entry]) => (entry ? { entity_id, ...entry } : []));
  if (sources) link.commands["energy/get_prefs"] = () => ({ energy_sources: sources, device_consumption: devices });
  answerAsRecorder(link, statistics, requests);
  const parts = homeOn(link, { clock, log }, options, documents);
  await clock.advance(0);
  return { ...parts, link, clock, lines, requests, setup: parts.home.detected() };
}
