import { randomUUID } from "node:crypto";
import * as z from "zod";
import type { Clock } from "../../core/clock.ts";
import { MINUTE_MS } from "../../core/time.ts";
import type { BrokerMessage } from "./session.ts";

const MAX_COMMAND_LENGTH = 500;
const MAX_COMMANDS_PER_MINUTE = 60;
/** Bounds the stamps that are remembered. */
const COMMANDS_PER_TICKET = 1000;

export interface EntityCommand {
  key: string;
  value: string | number;
}

const commandSchema = z.object({
  ticket: z.string(),
  stamp: z.number(),
  key: z.string(),
  value: z.union([z.string(), z.number()]),
});

/** What Home Assistant sends when a control is set. `key` is a slug, so no owner's text reaches the template. */
export function commandTemplate(key: string, ticket: string): string {
  return `{{ {'ticket': '${ticket}', 'stamp': now().timestamp(), 'key': '${key}', 'value': value} | tojson }}`;
}

/**
 * Lets each command act once at most. It must carry the ticket of the present connection, which Home Assistant has from
 * discovery, and a stamp that this ticket has not seen. No clock is compared with another.
 */
export interface CommandGate {
  ticket(): string;
  /** Voids every command made so far. */
  renew(): void;
  admit(message: BrokerMessage): EntityCommand | { ignored: string };
}

function commandIn(payload: string) {
  try {
    return payload.length > MAX_COMMAND_LENGTH ? null : commandSchema.parse(JSON.parse(payload));
  } catch {
    return null;
  }
}

export function createCommandGate(clock: Clock): CommandGate {
  const stamps = new Set<number>();
  let ticket = randomUUID();
  let admittedAtMs: number[] = [];

  function renew(): void {
    ticket = randomUUID();
    stamps.clear();
  }

  return {
    ticket: () => ticket,
    renew,
    admit({ payload, retained }) {
      if (retained) return { ignored: "it was retained" };
      const command = commandIn(payload);
      if (!command) return { ignored: "it does not come from one of the controls" };
      if (command.ticket !== ticket) return { ignored: "it was made for an earlier connection" };
      if (stamps.has(command.stamp)) return { ignored: "it was sent before" };
      if (stamps.add(command.stamp).size >= COMMANDS_PER_TICKET) renew();
      admittedAtMs = admittedAtMs.filter((atMs) => clock.elapsedMs() - atMs < MINUTE_MS);
      if (admittedAtMs.length >= MAX_COMMANDS_PER_MINUTE) {
        return { ignored: `more than ${MAX_COMMANDS_PER_MINUTE} came in a minute` };
      }
      admittedAtMs.push(clock.elapsedMs());
      return { key: command.key, value: command.value };
    },
  };
}
