import type { TariffOptions } from "../../options/tariff.ts";
import type { RegistryEntry } from "../inventory.ts";
import type { Fields } from "../sources/payload.ts";

export type Direction = "import" | "export";

/** A request for prices, as plain data. */
export interface PriceAction {
  action: string;
  /** What is sent each time. */
  data: Fields;
  /** How a day is asked for. `rolling`: not at all, the reply runs from now. */
  asks: "date" | "date_range" | "time_range" | "known_days" | "rolling";
  /** The hour, in Central European time, before which tomorrow's prices cannot exist. */
  publishedHour: number;
  /** Names by which to find our list, where the reply has several. */
  place: readonly string[];
  /** Without the supplier's fees and the energy tax. */
  bareMarket: boolean;
}

interface Wish {
  entry: RegistryEntry;
  attributes: Fields;
  direction: Direction;
  tariff: TariffOptions;
  /** Whether this release knows a field. Its schemas refuse the unknown. */
  knows(action: string, field: string): boolean;
}

interface Vendor {
  /** Matches the unique id or translation key of the sensor that stands for the price now. */
  sensor: RegExp;
  request(wish: Wish): Pick<PriceAction, "action" | "data" | "asks"> & Partial<PriceAction>;
}

export function addsFees({ fees_per_kwh, network_charges }: TariffOptions): boolean {
  return fees_per_kwh !== undefined || network_charges.length > 0;
}

const step = ({ billed_hourly }: TariffOptions) => (billed_hourly ? "hour" : "quarter");

/** What the owner adds must not be in the price already. */
function dutchPrice(action: string, allInName: string, { entry, direction, tariff, knows }: Wish) {
  const wanted = (direction === "import" && !addsFees(tariff)) || /all_in/.test(entry.uniqueId ?? "");
  const allIn = wanted && knows(action, "price_type");
  const data = {
    config_entry: entry.configEntryId,
    incl_vat: direction === "import" ? !tariff.vat_percent : allIn,
    price_type: allIn ? allInName : "market",
    interval: step(tariff),
    granularity: step(tariff),
  };
  return { action, data, asks: "date_range", publishedHour: 14, bareMarket: !allIn } as const;
}

/** Core's integrations that keep their prices behind an action, by platform. */
export const VENDORS: Readonly<Record<string, Vendor>> = {
  nordpool: {
    sensor: /current_price$/,
    request({ entry }) {
      const areas = entry.uniqueId?.match(/\b[A-Z][A-Z\d]+(?=-)/)?.slice(0, 1) ?? [];
      const data = { config_entry: entry.configEntryId, areas };
      return { action: "nordpool.get_prices_for_date", data, asks: "date", place: areas, bareMarket: true };
    },
  },
  omie: {
    sensor: /spot_price/,
    request({ entry }) {
      const countries = [/^pt|_pt$/.test(entry.uniqueId ?? "") ? "pt" : "es"];
      return {
        action: "omie.get_prices_for_date",
        data: { countries },
        asks: "date",
        bareMarket: true,
        publishedHour: 14,
      };
    },
  },
  tibber: {
    sensor: /^electricity_price$/,
    request({ attributes }) {
      const place = [attributes.app_nickname, attributes.friendly_name].filter((name) => typeof name === "string");
      return { action: "tibber.get_prices", data: {}, asks: "time_range", place };
    },
  },
  energyzero: {
    sensor: /today_energy_current_hour_price$/,
    request: (wish) => dutchPrice("energyzero.get_energy_prices", "all_in", wish),
  },
  easyenergy: {
    sensor: /today_energy_(?:usage|return)_current_hour_price$/,
    request(wish) {
      const way = /energy_return/.test(wish.entry.uniqueId ?? "") ? "return" : "usage";
      return dutchPrice(`easyenergy.get_energy_${way}_prices`, "invoice", wish);
    },
  },
  zonneplan: {
    sensor: /current_electricity_price$/,
    request({ entry, tariff }) {
      const interval = /quarter/.test(entry.uniqueId ?? "") ? step(tariff) : "hour";
      const data = { config_entry: entry.configEntryId, interval };
      return { action: "zonneplan.get_electricity_prices", data, asks: "known_days" };
    },
  },
  amberelectric: {
    sensor: /-current-(?:general|feed_in)$/,
    request({ entry }) {
      const channel = entry.uniqueId?.match(/(?:feed_in|controlled_load)$/)?.[0] ?? "general";
      const data = { config_entry_id: entry.configEntryId, channel_type: channel };
      return { action: "amberelectric.get_forecasts", data, asks: "rolling" };
    },
  },
};

/** `null` if the entity's integration has no such action in this Home Assistant. */
export function actionFor(
  wish: Omit<Wish, "knows">,
  actions: ReadonlyMap<string, readonly string[]>,
): PriceAction | null {
  const knows = (action: string, field: string) => actions.get(action)?.includes(field) ?? false;
  const request =
    Object.hasOwn(VENDORS, wish.entry.platform) && VENDORS[wish.entry.platform]?.request({ ...wish, knows });
  if (!request || !actions.has(request.action)) return null;
  const data = Object.fromEntries(Object.entries(request.data).filter(([field]) => knows(request.action, field)));
  return { publishedHour: 13, place: [], bareMarket: false, ...request, data };
}
