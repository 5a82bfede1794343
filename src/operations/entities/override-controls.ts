import type { Controller } from "../../controller/controller.ts";
import { entityPhrases } from "../../core/language/phrases/entities.ts";
import { MODES, takesPower } from "../../core/modes.ts";
import type { InverterReading } from "../../core/readings.ts";
import { DAY_MS, MINUTE_MS } from "../../core/time.ts";
import type { OwnEntity } from "../../homeassistant/entities/entity.ts";
import type { EntityCommand } from "../../homeassistant/mqtt/commands.ts";
import { slugOf } from "../../homeassistant/slug.ts";
import type { Log } from "../../runtime/log.ts";
import type { Dispatcher } from "../dispatcher.ts";
import type { Call } from "../operation.ts";
import { AUTOMATIONS } from "../own-reads.ts";
import { timestampOf } from "./sensor.ts";

/** Not "none", which an MQTT select reads as unknown. */
const NO_OVERRIDE = "automatic";
const DURATION_KEY = "override_duration";
const USUAL_MINUTES = 60;

const modeKey = (inverterId: string) => `override_mode_${slugOf(inverterId)}`;
const powerKey = (inverterId: string) => `override_power_${slugOf(inverterId)}`;

export interface ControlParts {
  controller: Pick<Controller, "readings" | "directives">;
  dispatcher: Pick<Dispatcher, "call">;
  log: Log;
}

/** A select for each inverter, which sets or clears its override, and numbers that only prepare the next one. */
export function createOverrideControls({ controller, dispatcher, log }: ControlParts) {
  const numbers = new Map<string, number>();
  const refusals = new Map<string, string | null>();
  const minutes = () => numbers.get(DURATION_KEY) ?? USUAL_MINUTES;
  const powerW = (inverterId: string) => numbers.get(powerKey(inverterId)) ?? 0;

  function controlsOf({ id, name, battery }: InverterReading, { say, nowMs }: Call): OwnEntity[] {
    const override = controller.directives.at(nowMs).overrides.find(({ inverterId }) => inverterId === id);
    const mostW = Math.max(1, Math.floor(Math.max(battery?.maxChargeW ?? 0, battery?.maxDischargeW ?? 0)));
    return [
      {
        domain: "select",
        key: modeKey(id),
        name: entityPhrases(say).override_mode(name),
        traits: { options: [NO_OVERRIDE, ...MODES], icon: "mdi:gesture-tap" },
        state: override?.command.mode ?? NO_OVERRIDE,
        attributes: { until: timestampOf(override?.untilMs), refusal: refusals.get(id) ?? null },
      },
      {
        domain: "number",
        key: powerKey(id),
        name: entityPhrases(say).override_power(name),
        traits: { min: 0, max: mostW, mode: "box", unit_of_measurement: "W", icon: "mdi:flash" },
        state: powerW(id),
      },
    ];
  }

  function overrideFor(inverterId: string, chosen: EntityCommand["value"]) {
    const mode = MODES.find((known) => known === chosen);
    // 0 W stores no sun in limit_charge. In the other modes it stands for full power.
    const withPower = mode && takesPower(mode) && (mode === "limit_charge" || powerW(inverterId) !== 0);
    return { mode: chosen, duration_minutes: minutes(), ...(withPower && { power_w: powerW(inverterId) }) };
  }

  async function choose(id: string, chosen: EntityCommand["value"]): Promise<void> {
    const { envelope } =
      chosen === NO_OVERRIDE
        ? await dispatcher.call(AUTOMATIONS, "clear_override", { inverter_id: id })
        : await dispatcher.call(AUTOMATIONS, "set_override", { inverter_id: id, ...overrideFor(id, chosen) });
    refusals.set(id, envelope.reason);
    if (envelope.reason) log.warn(`An automation's override of ${id} was not made. ${envelope.reason}`);
  }

  return {
    entities: (call: Call): OwnEntity[] => [
      {
        domain: "number",
        key: DURATION_KEY,
        name: entityPhrases(call.say).override_duration,
        traits: { min: 1, max: DAY_MS / MINUTE_MS, mode: "box", unit_of_measurement: "min", icon: "mdi:timer-outline" },
        state: minutes(),
      },
      ...controller.readings().inverters.flatMap((inverter) => controlsOf(inverter, call)),
    ],
    /** Never rejects. A number out of range is refused by the dispatcher, when it is used. */
    async obey({ key, value }: EntityCommand): Promise<void> {
      const ids = controller.readings().inverters.map(({ id }) => id);
      const isNumber = key === DURATION_KEY || ids.some((id) => powerKey(id) === key);
      if (isNumber && typeof value === "number") numbers.set(key, Math.round(value));
      const inverterId = ids.find((id) => modeKey(id) === key);
      if (inverterId !== undefined) await choose(inverterId, value);
    },
  };
}
