import * as z from "zod";
import { localDate, startOfLocalDay } from "../../core/local-time.ts";
import { isMapping } from "../../core/plain-data.ts";
import { DAY_MS, MINUTE_MS } from "../../core/time.ts";
import type { EntityState } from "../link.ts";
import { KEPT_PAST_MS } from "../sources/archive.ts";
import { ask, pollingTap } from "../sources/ask.ts";
import { entityTap, failed, isLive, payloadOf, unavailable } from "../sources/entity-tap.ts";
import { type FeedSetup, timeZoneOf } from "../sources/feed.ts";
import type { Catch, Tap } from "../sources/follow.ts";
import { CHECK_INTEGRATION } from "../sources/health.ts";
import type { Payload, Reading } from "../sources/payload.ts";
import { OPTION, type Roof } from "./detect.ts";
import { withNights } from "./nights.ts";
import { readSolar } from "./read.ts";

/** Home Assistant answers these from memory, and no provider updates more often. */
const POLL_EVERY_MS = 30 * MINUTE_MS;

const forecastsByEntry = z.record(z.string(), z.unknown());

function readWholeDays(payload: Payload): Reading | null {
  const reading = readSolar(payload);
  return reading?.rows.length ? withNights(reading, payload) : null;
}

function dashboardTap({ label }: Roof, entryId: string, setup: FeedSetup): Tap {
  async function send() {
    const forecast = (await setup.link.send({ type: "energy/solar_forecast" }, forecastsByEntry))[entryId];
    if (!isMapping(forecast) || !isMapping(forecast.wh_hours)) return forecast;
    // Solcast sends two years of history. Its dates sort as text, which is far quicker than reading each.
    const firstDate = localDate(setup.clock.nowMs() - KEPT_PAST_MS - DAY_MS, "UTC");
    return { wh_hours: Object.fromEntries(Object.entries(forecast.wh_hours).filter(([time]) => time >= firstDate)) };
  }
  return pollingTap(() => ask(`The forecast of ${label}`, setup, { send, read: readWholeDays }), POLL_EVERY_MS, setup);
}

function actionTap({ key }: Roof, action: NonNullable<Roof["action"]>, setup: FeedSetup): Tap {
  const { link, clock } = setup;
  const midnight = (plusDays: number) =>
    new Date(startOfLocalDay(clock.nowMs(), timeZoneOf(link), plusDays)).toISOString();
  const data = () =>
    action === "forecast_solar.get_forecast"
      ? { config_entry: key }
      : { start_date_time: midnight(0), end_date_time: midnight(3) };
  const send = () => link.callAction({ action, data: data(), returnResponse: true });
  return pollingTap(() => ask(action, setup, { send, read: readWholeDays }), POLL_EVERY_MS, setup);
}

function attributeTap({ entityIds }: Roof, { link }: FeedSetup): Tap {
  function read(state: EntityState): Catch {
    const payload = payloadOf(state, timeZoneOf(link));
    const reading = readSolar(payload);
    if (reading?.rows.length) return { readings: [withNights(reading, payload)], fault: null };
    if (!isLive(state)) return unavailable(state);
    const cure = `Link its integration to the panels under Settings > Dashboards > Energy, or correct ${OPTION}.`;
    return failed(`${state.entityId} has no forecast in its attributes.`, reading ? CHECK_INTEGRATION : cure);
  }
  return entityTap({ link, entityIds, option: OPTION, read });
}

/** The dashboard has past days. Attributes and actions are finer or have p10 and p90, so they lie on top. */
export function tapsOf(roof: Roof, setup: FeedSetup): Tap[] {
  return [
    ...(roof.linkedEntryId ? [dashboardTap(roof, roof.linkedEntryId, setup)] : []),
    ...(roof.action ? [actionTap(roof, roof.action, setup)] : []),
    ...(roof.entityIds.length > 0 ? [attributeTap(roof, setup)] : []),
  ];
}
