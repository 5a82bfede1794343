/** How a price is quoted. */
export interface PriceUnit {
  /** In cents, öre, pence and the like. */
  minor: boolean;
  perKwh: number;
}

const KWH_IN: ReadonlyMap<string, number> = new Map([
  ["wh", 0.001],
  ["kwh", 1],
  ["mwh", 1000],
]);

const MINOR_COIN =
  /^(?:€|eur|euro|\$|a\$|aud|nz|us)? ?-?(?:c|ct|cts|cents?|¢|snt|senti?|p|pence|gbx|[öøo]re|rp|rappen|gr|groszy?|fill[eé]r|bani|hal)\.?$/;
const MAJOR_COIN = /^(?:[a-z]{3}|[a-z]{0,2}\p{Sc}|euros?|dollars?|pounds?|kr|fr|zł|zl|kč|ft|lei|лв|r)\.?$/u;
/** Three letters, and yet no currency. */
const NOT_MONEY = /^(?:[km]wh|co2|ppm)$/;

/** "kWh", "MWh" or "Wh", as a number of kWh. */
export function kwhIn(energyUnit: string): number | null {
  return KWH_IN.get(energyUnit.trim().toLowerCase()) ?? null;
}

/** "ct/kWh", "EUR / MWh", "pence per kWh". `null` for anything that is not money for energy. */
export function parsePriceUnit(text: string): PriceUnit | null {
  const [coin = "", energy = "", ...rest] = text.split(/\/| per /i).map((part) => part.trim());
  const perKwh = kwhIn(energy);
  if (perKwh === null || rest.length > 0) return null;
  const lowerCoin = coin.toLowerCase();
  // By the markets' convention GBp is pence, and GBP pounds.
  if (coin === "GBp" || MINOR_COIN.test(lowerCoin)) return { minor: true, perKwh };
  return MAJOR_COIN.test(lowerCoin) && !NOT_MONEY.test(lowerCoin) ? { minor: false, perKwh } : null;
}

/** What a quoted number is divided by, to be in major currency units per kWh. */
export function divisorOf({ minor, perKwh }: PriceUnit): number {
  return (minor ? 100 : 1) * perKwh;
}
