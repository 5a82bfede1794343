import type { Decision, Grounds, Reason } from "../../decision.ts";
import type { Command, Mode } from "../../modes.ts";
import { phrasebook } from "../speech.ts";

type Use = NonNullable<Grounds["nextUse"]>;
type CheaperSlot = NonNullable<Grounds["cheaperSlot"]>;

interface DecisionPhrases {
  lead: Record<Decision["delivery"], string>;
  /** A mode's name. */
  modes: Record<Mode, string>;
  action(command: Command, untilMs: number | null): string;
  /** For a pause, in which the battery does whatever its inverter is set to. */
  leftAlone(untilMs: number | null): string;
  because(action: string, cause: string): string;
  otherwise(modeName: string, extraCost: number): string;
  /** Each reason without figures. */
  causes: Record<Reason, string>;
  prices: {
    gridDearer(price: number, value: number): string;
    storingPays(value: number, exportPrice: number): string;
    dearerLater(price: number, use: Use): string;
    worthKeeping(price: number, value: number): string;
    cheaperSlotLimited(slot: CheaperSlot): string;
    paidToBuy(price: number): string;
    sellingPays(exportPrice: number, value: number): string;
  };
}

export const decisionPhrases = phrasebook<DecisionPhrases>({
  en: (say) => ({
    lead: {
      advised: "the advice is to",
      pending: "the battery is being told to",
      applied: "the battery is set to",
      failed: "the command is not in force on the inverter, and the aim is to",
    },
    modes: {
      self_consumption: "self-consumption",
      hold: "holding",
      grid_charge: "grid charging",
      limit_charge: "limited charging",
      export: "selling to the grid",
    },
    action: ({ mode, powerW }, untilMs) =>
      ({
        self_consumption: "run on self-consumption",
        hold: "hold the charge",
        grid_charge: `charge from the grid at ${say.power(powerW)}`,
        limit_charge: powerW > 0 ? `store at most ${say.power(powerW)} of sun` : "store no sun",
        export: `sell to the grid at ${say.power(powerW)}`,
      })[mode] + (untilMs === null ? "" : ` until ${say.fixedTime(untilMs)}`),
    leftAlone: (untilMs) => `the battery is left alone${untilMs === null ? "" : ` until ${say.fixedTime(untilMs)}`}`,
    because: (action, cause) => `${action}, because ${cause}`,
    otherwise: (modeName, extraCost) => `${modeName} for this slot instead would cost ${say.money(extraCost)} more`,
    causes: {
      paused: "control is paused",
      taken_over: "someone else changed the inverter's settings, which has paused control",
      no_connection: "Home Assistant cannot be reached",
      no_battery: "the battery is not fully set up",
      no_level: "the battery's level is unknown",
      no_prices: "there is no current price",
      planner_failed: "no plan could be made",
      level_unconfirmed: "the battery's level is not being reported just now",
      car_charging: "the car is charging and must not drain the battery",
      backup_reserve: "the backup reserve must be kept",
      level_limit: "the battery has reached the level that it may go to",
      cross_charging: "one battery must not charge another",
      import_limit: "the house must stay under its import limit",
      feed_in_limit: "the house must stay under its feed-in limit",
      override: "a manual override is set",
      charge_goal: "that is the cheapest way to meet the charge goal",
      covering_house: "no other mode available would save enough to be worth a change",
      storing_surplus: "the sun is expected to cover the house, with some left to store",
      battery_empty: "the battery is at its floor and nothing is gained by charging from the grid now",
      battery_full: "the battery is full and the sun is expected to cover the house",
      saving_for_later: "the stored energy is worth more later",
      charging_for_later: "the stored energy is worth more later",
      negative_price: "the price is negative",
      room_for_sun: "room is needed for later sun that could be clipped or paid less",
      not_full_before: "the battery is not to be full before the time that you set",
      selling_dear: "selling pays more than keeping the energy",
    },
    prices: {
      gridDearer: (price, value) =>
        `power costs ${say.price(price)} now and stored energy is worth ${say.price(value)} later`,
      storingPays: (value, exportPrice) =>
        `stored sun is worth ${say.price(value)} later and selling it pays ${say.price(exportPrice)}`,
      dearerLater: (price, use) =>
        `power costs ${say.price(price)} now and the stored energy will be used from ${say.fixedTime(use.atMs)}, at ${say.price(use.pricePerKwh)}`,
      worthKeeping: (price, value) =>
        `power costs ${say.price(price)} now and stored energy is expected to be worth ${say.price(value)} later`,
      cheaperSlotLimited: ({ atMs, pricePerKwh, limit }) => {
        const bound: Partial<Record<CheaperSlot["limit"], string>> = {
          charge_power: "is already at full charging power",
          import_limit: "is already at the import limit",
        };
        return `and the cheaper slot at ${say.fixedTime(atMs)}, at ${say.price(pricePerKwh)}, ${bound[limit] ?? "cannot take more"}`;
      },
      paidToBuy: (price) => `the price is negative, at ${say.price(price)}`,
      sellingPays: (exportPrice, value) =>
        `selling pays ${say.price(exportPrice)} now and stored energy is worth ${say.price(value)} later`,
    },
  }),
  de: (say) => ({
    lead: {
      advised: "die Empfehlung ist,",
      pending: "der Speicher wird gerade angewiesen,",
      applied: "der Speicher ist darauf eingestellt,",
      failed: "der Befehl ist am Wechselrichter nicht in Kraft, und das Ziel ist,",
    },
    modes: {
      self_consumption: "Eigenverbrauch",
      hold: "Halten",
      grid_charge: "Netzladen",
      limit_charge: "begrenztes Laden",
      export: "Einspeisen",
    },
    action: ({ mode, powerW }, untilMs) =>
      (untilMs === null ? "" : `bis ${say.fixedTime(untilMs)} `) +
      {
        self_consumption: "im Eigenverbrauch zu laufen",
        hold: "die Ladung zu halten",
        grid_charge: `mit ${say.power(powerW)} aus dem Netz zu laden`,
        limit_charge:
          powerW > 0 ? `höchstens ${say.power(powerW)} Solarstrom zu speichern` : "keinen Solarstrom zu speichern",
        export: `mit ${say.power(powerW)} ins Netz einzuspeisen`,
      }[mode],
    leftAlone: (untilMs) =>
      `der Speicher bleibt${untilMs === null ? "" : ` bis ${say.fixedTime(untilMs)}`} sich selbst überlassen`,
    because: (action, cause) => `${action}, denn ${cause}`,
    otherwise: (modeName, extraCost) => `${modeName} würde in diesem Zeitfenster ${say.money(extraCost)} mehr kosten`,
    causes: {
      paused: "die Steuerung ist pausiert",
      taken_over: "jemand anderes hat den Wechselrichter verstellt, und die Steuerung pausiert",
      no_connection: "Home Assistant ist nicht erreichbar",
      no_battery: "der Speicher ist nicht vollständig eingerichtet",
      no_level: "der Ladestand ist unbekannt",
      no_prices: "es gibt keinen aktuellen Preis",
      planner_failed: "es konnte kein Plan erstellt werden",
      level_unconfirmed: "der Ladestand wird gerade nicht gemeldet",
      car_charging: "das Auto lädt und soll den Speicher nicht leeren",
      backup_reserve: "die Notstromreserve muss erhalten bleiben",
      level_limit: "der Speicher hat seine Ladestandsgrenze erreicht",
      cross_charging: "kein Speicher soll einen anderen laden",
      import_limit: "das Haus muss unter seiner Bezugsgrenze bleiben",
      feed_in_limit: "das Haus muss unter seiner Einspeisegrenze bleiben",
      override: "eine manuelle Vorgabe ist gesetzt",
      charge_goal: "so wird das Ladeziel am günstigsten erreicht",
      covering_house: "kein anderer verfügbarer Modus spart genug für einen Wechsel",
      storing_surplus: "die Sonne deckt voraussichtlich das Haus, und der Rest wird gespeichert",
      battery_empty: "der Speicher ist an seiner Untergrenze, und Netzladen bringt jetzt keinen Vorteil",
      battery_full: "der Speicher ist voll, und die Sonne deckt voraussichtlich das Haus",
      saving_for_later: "die gespeicherte Energie ist später mehr wert",
      charging_for_later: "die gespeicherte Energie ist später mehr wert",
      negative_price: "der Preis ist negativ",
      room_for_sun:
        "es wird Platz für späteren Solarstrom gebraucht, der sonst abgeregelt oder schlechter vergütet werden könnte",
      not_full_before: "der Speicher soll nicht vor der eingestellten Uhrzeit voll sein",
      selling_dear: "Einspeisen bringt mehr als Aufheben",
    },
    prices: {
      gridDearer: (price, value) =>
        `Strom kostet jetzt ${say.price(price)}, und gespeicherte Energie ist später ${say.price(value)} wert`,
      storingPays: (value, exportPrice) =>
        `gespeicherter Solarstrom ist später ${say.price(value)} wert, und Einspeisen bringt ${say.price(exportPrice)}`,
      dearerLater: (price, use) =>
        `Strom kostet jetzt ${say.price(price)}, und die gespeicherte Energie wird ab ${say.fixedTime(use.atMs)} bei ${say.price(use.pricePerKwh)} genutzt`,
      worthKeeping: (price, value) =>
        `Strom kostet jetzt ${say.price(price)}, und gespeicherte Energie ist später voraussichtlich ${say.price(value)} wert`,
      cheaperSlotLimited: ({ atMs, pricePerKwh, limit }) => {
        const bound: Partial<Record<CheaperSlot["limit"], string>> = {
          charge_power: "lädt schon mit voller Leistung",
          import_limit: "liegt schon an der Bezugsgrenze",
        };
        return `und das günstigere Zeitfenster um ${say.fixedTime(atMs)} mit ${say.price(pricePerKwh)} ${bound[limit] ?? "kann nicht mehr aufnehmen"}`;
      },
      paidToBuy: (price) => `der Preis ist negativ, bei ${say.price(price)}`,
      sellingPays: (exportPrice, value) =>
        `Einspeisen bringt jetzt ${say.price(exportPrice)}, und gespeicherte Energie ist später ${say.price(value)} wert`,
    },
  }),
});
