import { utcOffsetMs } from "../../src/core/local-time.ts";
import { HOUR_MS } from "../../src/core/time.ts";

/** "2026-12-25T07:00:00+01:00" */
export function localIso(timeMs: number, timeZone = "Europe/Berlin") {
  const offsetMs = utcOffsetMs(timeMs, timeZone);
  const offset = new Date(Math.abs(offsetMs)).toISOString().slice(11, 16);
  return `${new Date(timeMs + offsetMs).toISOString().slice(0, 19)}${offsetMs < 0 ? "-" : "+"}${offset}`;
}

/** Rows that follow each other from `start`. */
export function rowsFrom(start: string | number, values: readonly (number | null)[], stepMs = HOUR_MS) {
  const firstMs = typeof start === "string" ? Date.parse(start) : start;
  return values.map((value, index) => ({
    startMs: firstMs + index * stepMs,
    endMs: firstMs + (index + 1) * stepMs,
    value,
  }));
}

const utc = (timeMs: number) => new Date(timeMs).toISOString().replace(".000Z", "+00:00");
const spaced = (iso: string) => iso.replace("T", " ");
const times = (value: number | null, factor: number) => (value === null ? null : Number((value * factor).toFixed(6)));
const EUR = { unit_of_measurement: "€/kWh" };

const amberItem = ({ startMs, endMs, value }) => ({
  duration: (endMs - startMs) / 60_000,
  date: utc(startMs).slice(0, 10),
  nem_date: localIso(endMs, "Australia/Brisbane"),
  per_kwh: value,
  spot_per_kwh: 0.04,
  start_time: utc(startMs + 1000),
  end_time: utc(endMs),
});

/** Each source's attributes for rows in EUR per kWh, with its local times in `zone`. */
export const PRICE_ATTRIBUTES = {
  "Nord Pool (HACS)": (rows, zone?) => ({
    unit: "kWh",
    currency: "EUR",
    price_in_cents: false,
    today: rows.map((row) => row.value),
    tomorrow: [],
    raw_today: rows.map((row) => ({
      start: localIso(row.startMs, zone),
      end: localIso(row.endMs, zone),
      value: row.value,
    })),
    raw_tomorrow: [],
    unit_of_measurement: "EUR/kWh",
  }),
  "Nord Pool (HACS) in öre": (rows, zone?) => ({
    ...PRICE_ATTRIBUTES["Nord Pool (HACS)"](
      rows.map((row) => ({ ...row, value: times(row.value, 100) })),
      zone,
    ),
    price_in_cents: true,
    unit_of_measurement: "Öre/kWh",
  }),
  "EPEX Spot": (rows, zone?) => ({
    data: rows.map((row) => ({
      start_time: localIso(row.startMs, zone),
      end_time: localIso(row.endMs, zone),
      price_per_kwh: row.value,
    })),
    ...EUR,
  }),
  "EPEX Spot before 3.0, per MWh": (rows, zone?) => ({
    data: rows.map((row) => ({
      start_time: localIso(row.startMs, zone),
      end_time: localIso(row.endMs, zone),
      price_eur_per_mwh: times(row.value, 1000),
    })),
    unit_of_measurement: "EUR/MWh",
  }),
  "EPEX Spot before 3.0, in pence": (rows, zone?) => ({
    data: rows.map((row) => ({
      start_time: localIso(row.startMs, zone),
      end_time: localIso(row.endMs, zone),
      price_pence_per_kwh: times(row.value, 100),
    })),
    unit_of_measurement: "£/MWh",
  }),
  "ENTSO-e per MWh": (rows, zone?) => {
    const list = rows.map((row) => ({ time: spaced(localIso(row.startMs, zone)), price: times(row.value, 1000) }));
    return { prices_today: list, prices_tomorrow: [], prices: list, unit_of_measurement: "€/MWh" };
  },
  "Energi Data Service": (rows, zone?) => ({
    unit: "kWh",
    currency: "DKK",
    use_cent: true,
    raw_today: rows.map((row) => ({ hour: localIso(row.startMs, zone), price: times(row.value, 100) })),
    raw_tomorrow: null,
    forecast: [{ hour: "2027-06-01T00:00:00+02:00", price: 999 }],
  }),
  Octopus: (rows, zone?) => ({
    rates: rows.map((row) => ({
      start: localIso(row.startMs, zone),
      end: localIso(row.endMs, zone),
      value_inc_vat: row.value,
    })),
    min_rate: 0,
  }),
  "Frank Energie": (rows, zone?) => ({
    prices: rows.map((row) => ({
      from: localIso(row.startMs, zone),
      till: localIso(row.endMs, zone),
      price: row.value,
    })),
    ...EUR,
  }),
  Zonneplan: (rows) => ({
    forecast: rows.map((row) => ({
      start_date: utc(row.startMs),
      end_date: utc(row.endMs),
      price_tax_excluded: { amount: 1 },
      price_tax_included: { amount: times(row.value, 1e7) },
    })),
    ...EUR,
  }),
  "Zonneplan, older": (rows) => ({
    forecast: rows.map((row) => ({
      datetime: utc(row.startMs).replace("+00:00", ".000000Z"),
      price: 1,
      electricity_price: times(row.value, 1e7),
    })),
    ...EUR,
  }),
  Amber: (rows) => ({ forecasts: rows.map(amberItem), channel_type: "general", unit_of_measurement: "$/kWh" }),
  "a template with Tibber's keys, as JSON text": (rows, zone?) => ({
    today: JSON.stringify(
      rows.map((row) => ({ startsAt: localIso(row.startMs, zone), total: row.value, level: "NORMAL" })),
    ),
    unit_of_measurement: "EUR / kWh",
  }),
  "a template with epoch seconds and decimal commas": (rows) => ({
    curve: rows.map((row) => ({
      Timestamp: row.startMs / 1000,
      Value: String(times(row.value, 100) ?? "unknown").replace(".", ","),
    })),
    unit_of_measurement: "ct/kWh",
  }),
  "a template that maps times to prices": (rows) => ({
    prices: Object.fromEntries(rows.map((row) => [utc(row.startMs), row.value])),
    ...EUR,
  }),
};

const stamped = (rows) => ({ prices: rows.map((row) => ({ timestamp: spaced(utc(row.startMs)), price: row.value })) });
const spanned = (rows, factor) =>
  rows.map((row) => ({ start: utc(row.startMs), end: utc(row.endMs), price: times(row.value, factor) }));

/** Each action's response, likewise. */
export const PRICE_RESPONSES = {
  nordpool: (rows) => ({ FI: spanned(rows, 1000) }),
  omie: (rows) => ({ pt: spanned(rows, 1) }),
  tibber: (rows, zone?) => ({
    prices: { Home: rows.map((row) => ({ start_time: localIso(row.startMs, zone), price: row.value })) },
  }),
  energyzero: stamped,
  zonneplan: (rows) => ({ prices: spanned(rows, 1) }),
  amberelectric: (rows) => ({ forecasts: rows.map(amberItem) }),
};

export const amberRunningInterval = (row) => ({
  ...amberItem(row),
  channel_type: "general",
  unit_of_measurement: "$/kWh",
});

/** Sources that write out a whole local day, with no timestamp on any price. */
export const PRICE_DAYS = {
  "bare lists": (rows) => ({ today: rows.map((row) => row.value), tomorrow: [], ...EUR }),
  PVPC: (rows, zone) => {
    const keys = rows.map((row) => `price_${localIso(row.startMs, zone).slice(11, 13)}h`);
    const entries = rows.map((row, index) => [keys[index] + (keys[index] === keys[index - 1] ? "_d" : ""), row.value]);
    return { price_position: 3, price_ratio: 0.4, ...Object.fromEntries(entries), ...EUR };
  },
  evcc: (rows) => ({
    rates: {
      start_utc: utc(rows[0].startMs),
      deltas_in_minutes: rows.slice(0, -1).map((row) => (row.endMs - row.startMs) / 60_000),
      values: rows.map((row) => row.value),
    },
    ...EUR,
  }),
};

const byStart = (rows, zone?) => Object.fromEntries(rows.map((row) => [localIso(row.startMs, zone), row.value]));
const solcastItems = (rows, zone?) =>
  rows.map((row) => {
    const kw = times(row.value, HOUR_MS / 1000 / (row.endMs - row.startMs));
    return {
      period_start: localIso(row.startMs, zone),
      pv_estimate: kw,
      pv_estimate10: times(kw, 0.5),
      pv_estimate90: times(kw, 1.25),
    };
  });

/** Each solar source's payload for rows in Wh. */
export const SOLAR_PAYLOADS = {
  dashboard: (rows, zone?) => ({ wh_hours: byStart(rows, zone) }),
  "Open-Meteo": (rows, zone?) => ({
    watts: byStart(rowsFrom(rows[0].startMs, [7, 7, 7], HOUR_MS / 4)),
    wh_period: byStart(rows, zone),
  }),
  Solcast: (rows, zone?) => ({
    detailedHourly: [],
    detailedForecast: solcastItems(rows, zone),
    unit_of_measurement: "kWh",
  }),
  "Solcast's action": (rows, zone?) => ({ data: solcastItems(rows, zone) }),
  Helios: (rows, zone?) => ({
    forecast: rows.map((row) => ({
      datetime: localIso(row.startMs, zone),
      watts: times(row.value, HOUR_MS / (row.endMs - row.startMs)),
    })),
  }),
};
