import type { Clock } from "../core/clock.ts";
import type { Language, Locale } from "../core/language/locale.ts";
import { speech } from "../core/language/speech.ts";
import type { Call, Caller, Operation, ReadOutcome } from "./operation.ts";

export const AUTOMATIONS: Caller = {
  kind: "automation",
  id: "mqtt",
  name: "Automation (MQTT)",
  role: "operator",
  origin: "mqtt",
  inverterIds: null,
};

/** The add-on reading its own tools, for entities and Assist. No credential is involved, so nothing is audited. */
export interface OwnReads {
  /** This moment, in Home Assistant's language unless another is given. */
  now(language?: Language): Call;
  read(name: string, given: object, call: Call): Promise<ReadOutcome<unknown>>;
}

export function createOwnReads(operations: readonly Operation[], clock: Clock, localeNow: () => Locale): OwnReads {
  return {
    now(language = localeNow().language) {
      const [nowMs, locale] = [clock.nowMs(), { ...localeNow(), language }];
      return { caller: AUTOMATIONS, nowMs, locale, say: speech(locale, nowMs) };
    },
    async read(name, given, call) {
      const operation = operations.find((candidate) => candidate.name === name);
      if (operation?.kind !== "read") throw new Error(`${name} is not a read tool.`);
      return operation.run(operation.input.parse(given), call);
    },
  };
}
