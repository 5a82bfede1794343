import { resolve } from "node:path";
import type { AppSetup } from "../app/app.ts";
import { OwnerError } from "../runtime/owner-error.ts";

type Environment = Readonly<Record<string, string | undefined>>;

export interface ServeFlags {
  options?: string;
  data?: string;
  host?: string;
  port?: number;
}

export const DEFAULT_PORT = 8099;
export const LOOPBACK = "127.0.0.1";

const ADDON = { dataDir: "/data", supervisorUrl: "http://supervisor", ingressPeer: "172.30.32.2" };

export function isAddon(env: Environment): boolean {
  return Boolean(env.SUPERVISOR_TOKEN);
}

export function dataDirOf({ data }: Pick<ServeFlags, "data">, env: Environment): string {
  return resolve(data ?? (isAddon(env) ? ADDON.dataDir : "data"));
}

/** The way to Home Assistant: through the Supervisor, or direct. */
export function connectionOf(env: Environment): Pick<AppSetup, "homeAssistant" | "supervisor"> {
  if (env.SUPERVISOR_TOKEN) {
    const url = (env.SUPERVISOR_URL || ADDON.supervisorUrl).replace(/\/+$/, "");
    const token = env.SUPERVISOR_TOKEN;
    const supervisor = { url, token, ingressPeer: env.INGRESS_PEER || ADDON.ingressPeer };
    return { homeAssistant: { url: `${url}/core`, token }, supervisor };
  }
  const [url, token] = [env.HA_URL?.trim(), env.HA_TOKEN?.trim()];
  if (url && token) return { homeAssistant: { url, token }, supervisor: null };
  const missing = url ? "HA_TOKEN is" : token ? "HA_URL is" : "HA_URL and HA_TOKEN are";
  throw new OwnerError(
    `${missing} not set, so Home Assistant cannot be reached.`,
    'Set HA_URL to its address, such as http://homeassistant.local:8123, and HA_TOKEN to a long-lived access token from your profile\'s Security tab. To try a simulated home, run "batcontrol-edge demo".',
  );
}
