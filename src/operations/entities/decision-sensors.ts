import { type Decision, deciderOf, steersHouse } from "../../core/decision.ts";
import { sentenceOf } from "../../core/explain/sentence.ts";
import { MODES } from "../../core/modes.ts";
import { round } from "../../core/numbers.ts";
import { fittedState, type OwnEntity } from "../../homeassistant/entities/entity.ts";
import type { Call } from "../operation.ts";
import { sensorMaker, TIMESTAMP, timestampOf } from "./sensor.ts";

/** Without the cost of the next best mode, which shrinks as the slot runs out, and for which a state has no room. */
function shortSentence(decision: Decision, { say }: Call): string {
  return sentenceOf({ ...decision, grounds: decision.grounds && { ...decision.grounds, nextBest: null } }, say);
}

export function decisionSensors(decision: Decision | undefined, call: Call): OwnEntity[] {
  const sensor = sensorMaker(call);
  const perKwh = { unit_of_measurement: `${call.locale.currency}/kWh`, state_class: "measurement", icon: "mdi:cash" };
  return [
    sensor(
      "mode",
      { device_class: "enum", options: MODES, icon: "mdi:home-battery" },
      decision?.command.mode,
      decision && {
        power_w: round(decision.command.powerW),
        decided_by: deciderOf(decision.reason),
        applied: steersHouse(decision),
        inverters: Object.fromEntries(decision.inverters.map(({ id, command }) => [id, command.mode])),
      },
    ),
    sensor(
      "reason",
      { icon: "mdi:comment-question-outline" },
      decision && fittedState(shortSentence(decision, call)),
      decision && { reason_code: decision.reason },
    ),
    sensor("next_change", TIMESTAMP, timestampOf(decision?.untilMs)),
    sensor("stored_energy_value", perKwh, round(decision?.grounds?.storedValuePerKwh ?? null, 3)),
  ];
}
