import { chmodSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Clock } from "../../core/clock.ts";
import type { Supervisor } from "../../homeassistant/supervisor.ts";
import { createMcpAnnouncer, mcpUrl } from "../../homeassistant/supervisor-discovery.ts";
import type { Log } from "../../runtime/log.ts";
import { KEY_PATTERN, newKey } from "./secrets.ts";

const FILE_NAME = "voice.key";
const OWNER_ONLY = 0o600;

/** The key of Home Assistant's own MCP client. It is announced again at each start, so it cannot be stored hashed. */
export interface VoiceKey {
  /** Reads the key, or makes one. */
  start(): void;
  stop(): void;
  current(): string | null;
  /** Announces the endpoint to Home Assistant, now and after each rotation. */
  listeningOn(port: number): void;
  /** On Home Assistant's internal network. `null` if MCP is not running, or the Supervisor does not answer. */
  url(): Promise<string | null>;
  /** Writes a successor beside the key. The function returned puts it in force, and needs no room on the disk. */
  stageNext(): () => void;
}

export function createVoiceKey(setup: { dataDir: string; supervisor: Supervisor; clock: Clock; log: Log }): VoiceKey {
  const path = join(setup.dataDir, FILE_NAME);
  const announcer = createMcpAnnouncer(setup);
  let key: string | null = null;
  let port: number | null = null;

  function announce(): void {
    if (key !== null && port !== null) announcer.announce({ port, key });
  }

  function stageNext(): () => void {
    const next = newKey();
    const staged = `${path}.new`;
    // A mode applies only to a file that is new.
    rmSync(staged, { force: true });
    writeFileSync(staged, `${next}\n`, { mode: OWNER_ONLY, flag: "wx", flush: true });
    return () => {
      renameSync(staged, path);
      key = next;
      announce();
    };
  }

  return {
    start() {
      const stored = existsSync(path) ? readFileSync(path, "utf8").trim() : "";
      if (KEY_PATTERN.test(stored)) key = stored;
      else stageNext()();
      // A restore from a backup may have widened it.
      chmodSync(path, OWNER_ONLY);
    },
    stop: announcer.stop,
    current: () => key,
    listeningOn(boundPort) {
      port = boundPort;
      announce();
    },
    url: async () => (key === null || port === null ? null : mcpUrl(setup.supervisor, port, key).catch(() => null)),
    stageNext,
  };
}
