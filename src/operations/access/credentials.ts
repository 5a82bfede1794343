import { timingSafeEqual } from "node:crypto";
import type { Options } from "../../options/schema.ts";
import type { KeyStore } from "../../store/keys.ts";
import { type Caller, type Origin, ROLES } from "../operation.ts";
import { sha256 } from "./secrets.ts";
import type { VoiceKey } from "./voice-key.ts";

export interface Credentials {
  /** Who presents this secret. The dashboard is opened by what opens REST. */
  identify(secret: string, origin: Origin): Caller | null;
  /** Whether any token or key is set, or ever was. */
  everSecured(): boolean;
}

interface CredentialsSetup {
  options: Pick<Options, "api" | "voice">;
  keys: KeyStore;
  voiceKey: VoiceKey | null;
}

export function anonymous(origin: Origin): Caller {
  return { kind: "anonymous", id: "anonymous", name: "anonymous", role: "viewer", origin, inverterIds: null };
}

export function createCredentials({ options: { api, voice }, keys, voiceKey }: CredentialsSetup): Credentials {
  const tokenHashes = { auth_token: sha256(api.auth_token), mcp_auth_token: sha256(api.mcp_auth_token) };
  let secured = false;

  function tokenHolder(hash: Buffer, origin: Origin): Caller | null {
    const option = origin === "mcp" && api.mcp_auth_token ? "mcp_auth_token" : "auth_token";
    if (!api[option] || !timingSafeEqual(hash, tokenHashes[option])) return null;
    return { kind: "token", id: option, name: `api.${option}`, role: "viewer", origin, inverterIds: null };
  }

  function voiceClient(hash: Buffer, origin: Origin): Caller | null {
    const key = origin === "mcp" && voiceKey?.current();
    if (!key || !timingSafeEqual(hash, sha256(key))) return null;
    return { kind: "voice", id: "voice", name: "Home Assistant (voice)", role: voice.role, origin, inverterIds: null };
  }

  // Read afresh each time, since the `key` command is another process. A look-up by hash betrays nothing by its timing.
  function keyHolder(hash: Buffer, origin: Origin): Caller | null {
    const key = keys.withHash(hash);
    const role = ROLES.find((known) => known === key?.role);
    if (!key || !role) return null;
    return { kind: "key", id: `key:${key.id}`, name: key.name, role, origin, inverterIds: key.inverterIds };
  }

  return {
    identify(secret, origin) {
      const hash = sha256(secret);
      return tokenHolder(hash, origin) ?? voiceClient(hash, origin) ?? keyHolder(hash, origin);
    },
    everSecured() {
      secured ||= Boolean(api.auth_token || api.mcp_auth_token || voiceKey?.current()) || keys.everSecured();
      return secured;
    },
  };
}
