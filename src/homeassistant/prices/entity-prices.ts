import { localDate } from "../../core/local-time.ts";
import { knownUntilMs } from "../../core/series.ts";
import { divisorOf } from "../../core/tariff/price-unit.ts";
import { HORIZON_MS, HOUR_MS, slotStart } from "../../core/time.ts";
import type { EntityState } from "../link.ts";
import { type Kept, QUARTER_MS } from "../sources/archive.ts";
import { entityTap, failed, isLive, payloadOf, unavailable } from "../sources/entity-tap.ts";
import { type FeedSetup, sameItems, timeZoneOf } from "../sources/feed.ts";
import { type Catch, PULL_EVERY_MS, type Tap } from "../sources/follow.ts";
import { CHECK_INTEGRATION } from "../sources/health.ts";
import { numberIn, type Reading } from "../sources/payload.ts";
import { readPrices, statedUnit, type Units, UnitUnknown } from "./read.ts";

interface EntityPrices {
  entityIds: readonly string[];
  hasSeries: boolean;
  option: string;
  units: Units;
}

/** A helper that the owner sets by hand is a fixed price. */
export function isSetByHand(entityId: string): boolean {
  return /^(?:input_)?number\./.test(entityId);
}

export function entityPrices({ entityIds, hasSeries, option, units }: EntityPrices, setup: FeedSetup): Tap {
  const { link, clock } = setup;

  const lastRead = new Map<string, { inputs: readonly unknown[]; reading: Reading | null }>();

  /** A sensor's state changes each quarter hour, and its list once a day. */
  function listedPrices(state: EntityState): Reading | null {
    const timeZone = timeZoneOf(link);
    const inputs = [...Object.entries(state.attributes).flat(), timeZone, localDate(state.lastUpdatedMs, timeZone)];
    const last = lastRead.get(state.entityId);
    if (last && sameItems(last.inputs, inputs)) return last.reading;
    const reading = readPrices(payloadOf(state, timeZone), units);
    lastRead.set(state.entityId, { inputs, reading });
    return reading;
  }

  /** Kept slot by slot, this becomes the history from which the planner estimates the coming prices. */
  function priceNow(state: EntityState): Catch {
    const value = numberIn(state.state);
    const unit = units.unit ?? statedUnit(state.attributes) ?? units.otherwise;
    if (value === null) {
      return failed(`${state.entityId} has neither a price nor a list of prices.`, `Set ${option} to a price sensor.`);
    }
    if (!unit) throw new UnitUnknown(state.attributes);
    const startMs = slotStart(clock.nowMs(), QUARTER_MS);
    const lastsMs = isSetByHand(state.entityId) ? HORIZON_MS + HOUR_MS : PULL_EVERY_MS;
    const endMs = slotStart(clock.nowMs() + lastsMs, QUARTER_MS) + QUARTER_MS;
    return {
      readings: [{ shape: "the price now", rows: [{ startMs, endMs, value: value / divisorOf(unit) }] }],
      fault: null,
    };
  }

  function read(state: EntityState, kept: Kept): Catch {
    const reading = listedPrices(state);
    if (reading?.rows.length) return { readings: [reading], fault: null };
    if (!isLive(state)) return unavailable(state);
    // The state of a sensor that has lost its list may be a daily mean, and is no price for now.
    const hadSeries = hasSeries || reading !== null || (knownUntilMs(kept.rows) ?? 0) > clock.nowMs() + 2 * QUARTER_MS;
    if (hadSeries && !isSetByHand(state.entityId))
      return failed(`${state.entityId} lists no prices.`, CHECK_INTEGRATION);
    return priceNow(state);
  }

  return entityTap({ link, entityIds, option, read });
}
