import { entityPhrases } from "../../core/language/phrases/entities.ts";
import type { OwnEntity } from "../../homeassistant/entities/entity.ts";
import type { Call } from "../operation.ts";

type Names = ReturnType<typeof entityPhrases>;
export type SensorKey = { [Key in keyof Names]: Names[Key] extends string ? Key : never }[keyof Names];

export const TIMESTAMP = { device_class: "timestamp" };

export function timestampOf(timeMs: number | null | undefined): string | null {
  return typeof timeMs === "number" ? `${new Date(timeMs).toISOString().slice(0, -".000Z".length)}+00:00` : null;
}

/** Makes sensors that are named in the call's language. */
export function sensorMaker({ say }: Call) {
  const names = entityPhrases(say);
  return (
    key: SensorKey,
    traits: OwnEntity["traits"],
    state: OwnEntity["state"] | undefined,
    attributes: OwnEntity["attributes"] = {},
  ): OwnEntity => ({ domain: "sensor", key, name: names[key], traits, state: state ?? null, attributes });
}
