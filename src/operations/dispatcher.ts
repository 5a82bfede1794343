import type { Cancel, Clock } from "../core/clock.ts";
import type { Locale } from "../core/language/locale.ts";
import { accessPhrases } from "../core/language/phrases/access.ts";
import { speech } from "../core/language/speech.ts";
import type { Supervisor } from "../homeassistant/supervisor.ts";
import type { Options } from "../options/schema.ts";
import type { Log } from "../runtime/log.ts";
import { messageOf } from "../runtime/owner-error.ts";
import type { Database } from "../store/database.ts";
import { type Credentials, createCredentials } from "./access/credentials.ts";
import { startExpiry } from "./access/expiry.ts";
import { keyOperations } from "./access/key-operations.ts";
import { objectionTo } from "./access/policy.ts";
import { createRecords } from "./access/records.ts";
import { trailOperations } from "./access/trail-operations.ts";
import { createVoiceKey } from "./access/voice-key.ts";
import { voiceOperations } from "./access/voice-operations.ts";
import { type Arguments, argumentReader } from "./arguments.ts";
import { type Reply, type Seal, sealer } from "./exchange.ts";
import { logFailure } from "./failure.ts";
import { type Call, type Caller, maySee, type Operation, refuse, unavailable } from "./operation.ts";
import { toolName } from "./twin.ts";
import type { Written } from "./write-runner.ts";
import { createWriteRunner } from "./write-runner.ts";

interface DispatcherSetup {
  /** The battery's operations. Those about keys and the audit trail are added here. */
  operations: readonly Operation[];
  database: Database;
  clock: Clock;
  log: Log;
  options: Pick<Options, "mcp" | "voice" | "api">;
  simulated: boolean;
  locale(): Locale;
  /** `null` until they are known. */
  inverterIds(): readonly string[] | null;
  /** Under the Supervisor only. */
  addon: { dataDir: string; supervisor: Supervisor } | null;
}

export interface Dispatcher extends Credentials {
  operations: readonly Operation[];
  simulated: boolean;
  locale(): Locale;
  /** Tells Home Assistant where its own client finds MCP, now and after each rotation of its key. */
  announceMcp(port: number): void;
  /** By a tool's name, with or without its prefix. MCP knows nothing of the dashboard's own operations. */
  find(name: string, caller: Caller): Operation | null;
  /** All that this caller may use. */
  allowed(caller: Caller): Operation[];
  /** Never rejects. */
  call(caller: Caller, name: string, given: unknown): Promise<Reply>;
  start(): void;
  stop(): void;
}

/** Unknown and out of scope are one answer, so that a key cannot learn of other inverters. */
function inverterObstacle({ input }: Arguments, { caller, say }: Call, knownIds: readonly string[] | null) {
  if (typeof input.inverter_id !== "string") return null;
  if (knownIds === null) {
    const reason = "Home Assistant has not been read yet. Try again in a minute.";
    return unavailable(accessPhrases(say).invertersUnknown, reason);
  }
  const visible = knownIds.filter((id) => maySee(caller, id));
  if (visible.includes(input.inverter_id)) return null;
  const cure = visible.length > 0 ? `Give one of: ${visible.join(", ")}.` : "None is set up for this caller.";
  return refuse("not_found", `There is no inverter with that inverter_id. ${cure}`);
}

export function createDispatcher(setup: DispatcherSetup): Dispatcher {
  const { clock, log, options, simulated, addon } = setup;
  const records = createRecords(setup);
  const voiceKey = addon && options.mcp.enabled ? createVoiceKey({ ...addon, clock, log }) : null;
  const credentials = createCredentials({ options, keys: records.keys, voiceKey });
  const write = createWriteRunner(records, log);
  const operations = [
    ...setup.operations,
    ...trailOperations(records),
    ...keyOperations(records.keys, setup.inverterIds),
    ...voiceOperations(voiceKey),
  ];
  const entries = new Map(
    operations.flatMap((operation) => {
      const entry = { operation, readArguments: argumentReader(operation) };
      return [operation.name, toolName(operation)].map((name) => [name, entry] as const);
    }),
  );
  let stopExpiry: Cancel | undefined;

  function entryFor(name: string, { origin }: Caller) {
    const entry = entries.get(name);
    return origin === "mcp" && entry?.operation.audience === "panel" ? undefined : entry;
  }

  async function run(name: string, given: unknown, call: Call, seal: Seal): Promise<Written> {
    const entry = entryFor(name, call.caller);
    if (!entry) return seal(refuse("not_found", "There is no tool of that name. List the tools to see their names."));
    const { operation } = entry;
    const objection = objectionTo(operation, call.caller, options.mcp);
    if (objection) return seal(refuse("permission.denied", objection));
    const read = entry.readArguments(given);
    if (read.kind === "refusal") return seal(read);
    const obstacle = () => inverterObstacle(read, call, setup.inverterIds());
    if (operation.kind === "read") return seal(obstacle() ?? (await operation.run(read.input, call)));
    // A retry is replayed before the inverter is looked for: after a restart it may not be known yet.
    return write({ ...read, operation, call, seal, propose: () => obstacle() ?? operation.propose(read.input, call) });
  }

  function orWarn(what: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      log.error(`${what} could not be stored (${messageOf(error)}). Free some space on the disk, and restart.`);
    }
  }

  return {
    ...credentials,
    operations,
    simulated,
    locale: setup.locale,
    announceMcp: (port) => voiceKey?.listeningOn(port),
    find: (name, caller) => entryFor(name, caller)?.operation ?? null,
    allowed: (caller) => operations.filter((operation) => objectionTo(operation, caller, options.mcp) === null),
    async call(caller, name, given) {
      const [nowMs, locale] = [clock.nowMs(), setup.locale()];
      const call = { caller, nowMs, locale, say: speech(locale, nowMs) };
      const operation = entryFor(name, caller)?.operation ?? null;
      const seal = sealer({ operation, given, call }, clock, simulated);
      const { row, committed, ...reply }: Written = await run(name, given, call, seal).catch((error: unknown) =>
        seal(logFailure(log, `A call of ${operation?.name}`, error, given)),
      );
      const isPoll = caller.origin === "panel" && operation?.permission === "mcp.read" && row.status === "ok";
      if (isPoll) records.audit.notePoll(row);
      else if (!committed) records.audit.note(row);
      return reply;
    },
    start() {
      if (voiceKey) orWarn("The key for Home Assistant", voiceKey.start);
      if (credentials.everSecured()) orWarn("That a token is set", records.keys.markSecured);
      stopExpiry = startExpiry([records.calls, records.changes, records.idempotency], clock, log);
    },
    stop() {
      voiceKey?.stop();
      stopExpiry?.();
      records.audit.stop();
    },
  };
}
