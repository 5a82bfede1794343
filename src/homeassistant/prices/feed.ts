import * as z from "zod";
import type { SourceHealth } from "../../core/health.ts";
import { createListeners } from "../../core/listeners.ts";
import type { PriceReadings } from "../../core/readings.ts";
import { emptySeries, type Series } from "../../core/series.ts";
import { byFormula, hourlyMeans, scheduledPrices, withSurcharges } from "../../core/tariff/billing.ts";
import { parsePriceUnit } from "../../core/tariff/price-unit.ts";
import { DAY_MS, HORIZON_MS, MINUTE_MS, slotStart } from "../../core/time.ts";
import { openMemory } from "../../store/memory.ts";
import { KEPT_PAST_MS, onSlots, QUARTER_MS } from "../sources/archive.ts";
import { type Feed, type FeedSetup, latest, timeZoneOf } from "../sources/feed.ts";
import { type Followed, follow, type Source } from "../sources/follow.ts";
import { conditionOf } from "../sources/health.ts";
import { survey } from "../sources/survey.ts";
import { actionTap } from "./action-tap.ts";
import type { Direction } from "./actions.ts";
import { type Choice, choose, OPTIONS } from "./detect.ts";
import { entityPrices, isSetByHand } from "./entity-prices.ts";
import { followsImport, formulaHealth, labelOf, priceHealth } from "./price-health.ts";
import { carriesPrices, type Supply } from "./supply.ts";

const DIRECTIONS = ["import", "export"] as const;

interface Side {
  choice: Choice;
  followed: Followed | null;
}

function sourceOf({ key, action, entityIds, hasSeries }: Supply, direction: Direction, setup: FeedSetup): Source {
  const { price_unit = "" } = setup.options.tariff;
  // The option is about the import's entity. For the export's it only fills a blank.
  const typed = parsePriceUnit(price_unit);
  const units = direction === "import" ? { unit: typed } : { otherwise: typed };
  const option = `tariff.${OPTIONS[direction].entity}`;
  const taps = [
    ...(action ? [actionTap(action, `prices.${direction}.attempts`, setup)] : []),
    ...(entityIds.length > 0 ? [entityPrices({ entityIds, hasSeries, option, units }, setup)] : []),
  ];
  return { name: `prices.${direction}`, key: `${key} ${price_unit}`, quantity: "rate", taps };
}

interface PriceFeed extends Feed<PriceReadings> {
  /** The import price was seen without a list, which may only have been down. */
  lacksSeries(): boolean;
}

export function createPriceFeed(setup: FeedSetup): PriceFeed {
  const { link, clock, options } = setup;
  const { tariff } = options;
  const listeners = createListeners();
  const unset: Side = { choice: { origin: "none", candidates: [] }, followed: null };
  const sides: Record<Direction, Side> = { import: unset, export: unset };
  let configured = false;

  function adopt(direction: Direction, choice: Choice): boolean {
    const old = sides[direction];
    if (JSON.stringify(old.choice) === JSON.stringify(choice)) return false;
    const sameSupply = JSON.stringify(old.choice.supply) === JSON.stringify(choice.supply);
    if (!sameSupply) old.followed?.stop();
    const start = (supply: Supply) => follow(sourceOf(supply, direction, setup), setup, listeners.emit);
    sides[direction] = { choice, followed: sameSupply ? old.followed : choice.supply ? start(choice.supply) : null };
    return true;
  }

  /** Changes once a day, and always reaches past the planner's horizon. */
  function scheduleSpan() {
    const dayMs = slotStart(clock.nowMs(), DAY_MS);
    return { fromMs: dayMs - KEPT_PAST_MS, untilMs: dayMs + 2 * DAY_MS + HORIZON_MS };
  }

  function quotedPrices({ choice: { schedule }, followed }: Side, timeZone: string): Series {
    if (schedule) return scheduledPrices(schedule, { ...scheduleSpan(), slotMs: QUARTER_MS, timeZone });
    const quarters = followed?.kept().rows ?? emptySeries(QUARTER_MS);
    return tariff.billed_hourly ? hourlyMeans(quarters, timeZone) : quarters;
  }

  function billedPrices(): PriceReadings {
    const timeZone = timeZoneOf(link);
    const slotMs = options.planner.slot_minutes * MINUTE_MS;
    const { fees_per_kwh = 0, network_charges, vat_percent = 0, export_factor = 1, export_offset_per_kwh = 0 } = tariff;
    const surcharges = { feesPerKwh: fees_per_kwh, networkCharges: network_charges, vatPercent: vat_percent };
    const bought = quotedPrices(sides.import, timeZone);
    const sold = followsImport(tariff) ? bought : quotedPrices(sides.export, timeZone);
    return {
      importPrice: onSlots(withSurcharges(bought, surcharges, timeZone), slotMs, "rate"),
      exportPrice: onSlots(byFormula(sold, export_factor, export_offset_per_kwh), slotMs, "rate"),
    };
  }

  function healthOf(direction: Direction): SourceHealth {
    if (direction === "export" && followsImport(tariff)) return formulaHealth(healthOf("import"), sides.import.choice);
    const { choice, followed } = sides[direction];
    const scheduled = { state: "ok", updatedAtMs: null, reachesMs: null, fault: null } as const;
    const condition = followed ? conditionOf(followed, labelOf(choice) ?? "", setup) : choice.schedule && scheduled;
    return priceHealth(direction, choice, condition ?? null, tariff);
  }

  const inputs = () => [
    ...DIRECTIONS.flatMap((direction) => [sides[direction], sides[direction].followed?.kept()]),
    scheduleSpan().fromMs,
    timeZoneOf(link),
    options.planner.slot_minutes,
  ];

  return {
    configure(inventory) {
      const timeZone = timeZoneOf(link);
      const named = [tariff.price_entity, tariff.export_entity, ...(inventory.energy?.importPriceEntities ?? [])];
      const found = survey(inventory, (state) => carriesPrices(state, timeZone, named), "prices.carriers", setup);
      const memory = openMemory("prices.in-use", z.array(z.string()), setup);
      const inUse = memory.read() ?? [];
      const search = {
        ...found,
        tariff,
        timeZone,
        inUse,
        currency: link.config()?.currency ?? null,
        nowMs: clock.nowMs(),
      };
      const changes = DIRECTIONS.map((direction) => adopt(direction, choose(direction, search)));
      memory.write(DIRECTIONS.flatMap((direction) => sides[direction].choice.supply?.key ?? []));
      const changed = changes.includes(true) || !configured;
      configured = true;
      if (changed) listeners.emit();
    },
    read: latest(inputs, billedPrices),
    health: () => (configured ? DIRECTIONS.map(healthOf) : []),
    detected: () =>
      DIRECTIONS.map((direction) => {
        const { id, origin, source } = healthOf(direction);
        const { candidates } = sides[direction].choice;
        return { id, origin, source, option: `tariff.${OPTIONS[direction].entity}`, candidates };
      }),
    settled: () => configured && DIRECTIONS.every((direction) => sides[direction].followed?.settled() ?? true),
    lacksSeries() {
      const { supply } = sides.import.choice;
      return supply?.hasSeries === false && !isSetByHand(supply.entityId);
    },
    onChange: listeners.add,
    stop() {
      for (const direction of DIRECTIONS) {
        sides[direction].followed?.stop();
        sides[direction] = unset;
      }
      configured = false;
    },
  };
}
