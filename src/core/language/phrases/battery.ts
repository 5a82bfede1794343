import type { Activity } from "../../explain/activity.ts";
import type { InverterReading } from "../../readings.ts";
import { phrasebook } from "../speech.ts";

type Price = { importPrice: number; priceEstimated: boolean };

interface BatteryPhrases {
  level(socPercent: number, live: boolean, storedWh: number, usableWh: number): string;
  current(price: Price | null, socPercent: number | null, live: boolean): string;
  inverters(ids: readonly string[]): string;
  inverter(reading: InverterReading, motion: Activity["motion"]): string;
}

export const batteryPhrases = phrasebook<BatteryPhrases>({
  en: (say) => {
    const at = (socPercent: number, live: boolean) =>
      `${live ? "is" : "was last reported"} at ${say.percent(socPercent)}`;
    return {
      level: (socPercent, live, storedWh, usableWh) =>
        `The battery ${at(socPercent, live)}: it holds ${say.energy(storedWh)}, of which ${say.energy(usableWh)} can be used.`,
      current(price, socPercent, live) {
        const cost =
          price && `Power costs ${price.priceEstimated ? "an estimated " : ""}${say.price(price.importPrice)} now`;
        return `${cost ?? "The price is unknown"}, and the battery${socPercent === null ? "'s level is unknown" : ` ${at(socPercent, live)}`}.`;
      },
      inverters: (ids) =>
        ids.length === 0
          ? "No inverter is set up."
          : `There ${ids.length === 1 ? "is one inverter" : `are ${ids.length} inverters`}: ${say.list(ids)}.`,
      inverter({ id, socPercent, socLive, powerW }, motion) {
        const level = socPercent === null ? "is at an unknown level" : at(socPercent, socLive);
        if (powerW === null) return `The battery ${id} ${level}.`;
        return `The battery ${id} ${level} and ${socLive ? "" : "is "}${motion === "idle" ? "idle" : `${motion} at ${say.power(Math.abs(powerW))}`}.`;
      },
    };
  },
  de: (say) => {
    const at = (socPercent: number, live: boolean) =>
      `${live ? "steht" : "stand zuletzt"} bei ${say.percent(socPercent)}`;
    return {
      level: (socPercent, live, storedWh, usableWh) =>
        `Der Speicher ${at(socPercent, live)}: Er enthält ${say.energy(storedWh)}, davon sind ${say.energy(usableWh)} nutzbar.`,
      current(price, socPercent, live) {
        const cost =
          price && `Strom kostet jetzt ${price.priceEstimated ? "geschätzt " : ""}${say.price(price.importPrice)}`;
        return `${cost ?? "Der Preis ist unbekannt"}, und der ${socPercent === null ? "Ladestand ist unbekannt" : `Speicher ${at(socPercent, live)}`}.`;
      },
      inverters: (ids) =>
        ids.length === 0
          ? "Es ist kein Wechselrichter eingerichtet."
          : `Es gibt ${ids.length === 1 ? "einen" : ids.length} Wechselrichter: ${say.list(ids)}.`,
      inverter({ id, socPercent, socLive, powerW }, motion) {
        const level = socPercent === null ? "hat einen unbekannten Ladestand" : at(socPercent, socLive);
        if (powerW === null) return `Der Speicher ${id} ${level}.`;
        const moving = `${motion === "charging" ? "lädt" : "entlädt"} mit ${say.power(Math.abs(powerW))}`;
        return `Der Speicher ${id} ${level} und ${motion === "idle" ? "ruht" : moving}.`;
      },
    };
  },
});
