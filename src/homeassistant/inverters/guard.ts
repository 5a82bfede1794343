import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { Clock } from "../../core/clock.ts";
import type { Fault } from "../../core/fault.ts";
import { withFullStop } from "../../core/fault.ts";
import { MINUTE_MS, SECOND_MS } from "../../core/time.ts";
import { atMost } from "../../runtime/at-most.ts";
import type { Log } from "../../runtime/log.ts";
import { messageOf } from "../../runtime/owner-error.ts";
import type { RegistryEntry } from "../inventory.ts";
import type { Link } from "../link.ts";
import { storedAutomation } from "../stored-automation.ts";
import type { Binding } from "./binding.ts";
import { guardAutomation } from "./guard-automation.ts";
import { guardNames, NOTE_IDLE } from "./guard-note.ts";
import { HEARTBEAT_ENTITY, type Heartbeat } from "./heartbeat.ts";

const RETRY_MS = 5 * MINUTE_MS;
/** Finds an automation that someone edited. */
const RECHECK_MS = 60 * MINUTE_MS;
/** A slow memory card must not hold up a command. */
const SAVE_MS = 2 * SECOND_MS;
const MAX_NOTE_LENGTH = 255;

/** The automation and the note that let go of one inverter when we cannot. */
export interface Guard {
  /** Finds its two entities, which the owner may have renamed. */
  locate(registry: readonly RegistryEntry[]): void;
  entities(): { automation: string; note: string };
  /** Installs or mends it where that is due. Resolves to whether it looked. Never rejects. */
  maintain(binding: Binding): Promise<boolean>;
  /** Installing it has been tried, since the entities were last looked for. */
  settled(): boolean;
  /** Why it cannot be relied on. */
  fault(): Fault | null;
  note(): string | null;
  /** Resolves to why the note could not be written. */
  arm(note: string): Promise<Fault | null>;
  disarm(): Promise<unknown>;
}

interface GuardParts {
  link: Link;
  clock: Clock;
  log: Log;
  heartbeat: Heartbeat;
}

export function createGuard(inverterId: string, { link, clock, log, heartbeat }: GuardParts): Guard {
  const { automationId, noteId, noteName } = guardNames(inverterId);
  const automation = storedAutomation(link, automationId);
  const entities = { automation: `automation.${automationId}`, note: `input_text.${noteId}` };
  let installed: object | null = null;
  let refusal: string | null = null;
  let triedAtMs: number | null = null;
  let wanted: object | null = null;
  let looked = false;
  let busy = false;

  const note = () => link.state(entities.note)?.state ?? null;
  const hasNote = () => (note() ?? "unavailable") !== "unavailable";
  const automationState = () => link.state(entities.automation)?.state ?? "unavailable";

  async function createNote(): Promise<void> {
    // A second helper of the same name would get another id, and one more at each try.
    const helpers = await link.send({ type: "input_text/list" }, z.array(z.object({ id: z.string() })));
    if (helpers.some(({ id }) => id === noteId)) return;
    await link.send({ type: "input_text/create", name: noteName, max: MAX_NOTE_LENGTH }, z.unknown());
  }

  async function install(config: object): Promise<void> {
    if (!hasNote()) await createNote();
    if (isDeepStrictEqual(await automation.read(), config)) return;
    await automation.write(config);
    log.info(`Installed the guard ${entities.automation}.`);
  }

  function isDue(): boolean {
    if (triedAtMs === null) return true;
    const whole = installed !== null && hasNote() && automationState() !== "unavailable";
    return clock.elapsedMs() - triedAtMs >= (whole ? RECHECK_MS : RETRY_MS);
  }

  function fault(): Fault | null {
    const missing = (why: string, cure: string) => ({ cause: `The guard of inverter ${inverterId} ${why}`, cure });
    if (!installed) {
      const why = refusal ? `could not be installed: ${withFullStop(refusal)}` : "is not installed yet.";
      return missing(
        why,
        "It needs an administrator's token, and Home Assistant's config and input_text integrations.",
      );
    }
    if (automationState() === "off") return missing("is switched off.", `Switch ${entities.automation} on.`);
    if (automationState() !== "on") {
      return missing("is not loaded.", 'Check that configuration.yaml has "automation: !include automations.yaml".');
    }
    if (!hasNote()) return missing(`lacks its helper ${entities.note}.`, "Enable that entity in Home Assistant.");
    if (heartbeat.heard()) return null;
    return missing(`does not hear ${HEARTBEAT_ENTITY}.`, "Check that the token may use Home Assistant's REST API.");
  }

  async function write(value: string): Promise<Fault | null> {
    if (note() === value) return null;
    try {
      await link.callAction({ action: "input_text.set_value", data: { entity_id: entities.note, value } });
    } catch (error) {
      return {
        cause: `${entities.note} could not be set: ${messageOf(error)}`,
        cure: "Delete that helper: it is made anew.",
      };
    }
    // Core saves such states every 15 minutes, which a power cut would not wait for.
    const saved = link.callAction({ action: "homeassistant.save_persistent_states" }).catch((error: unknown) => {
      log.debug(`The guard's note could not be saved: ${messageOf(error)}`);
    });
    await atMost(SAVE_MS, saved, clock);
    return null;
  }

  return {
    locate(registry) {
      looked = false;
      for (const { platform, uniqueId, entityId } of registry) {
        if (platform === "automation" && uniqueId === automationId) entities.automation = entityId;
        if (platform === "input_text" && uniqueId === noteId) entities.note = entityId;
      }
    },
    entities: () => entities,
    async maintain(binding) {
      if (busy) return false;
      if (looked && !isDue()) return false;
      const config = guardAutomation(binding, entities.note);
      const unchanged = isDeepStrictEqual(config, wanted);
      [wanted, looked] = [config, true];
      if (unchanged && !isDue()) return true;
      if (!unchanged) [installed, refusal] = [null, null];
      busy = true;
      try {
        await install(config);
        [installed, refusal] = [config, null];
      } catch (error) {
        // A look that failed says nothing against a guard that is as it should be.
        refusal = messageOf(error);
      }
      [triedAtMs, busy] = [link.connected() ? clock.elapsedMs() : null, false];
      return true;
    },
    settled: () => looked && !(busy && !installed && !refusal),
    fault,
    note,
    async arm(value) {
      const cut = {
        cause: `${entities.note} is too short for the guard's note.`,
        cure: "Delete that helper: it is made anew.",
      };
      // Core drops a value that is too long without an error.
      return value.length > Number(link.state(entities.note)?.attributes.max ?? MAX_NOTE_LENGTH) ? cut : write(value);
    },
    disarm: async () => note()?.startsWith("[") && write(NOTE_IDLE),
  };
}
