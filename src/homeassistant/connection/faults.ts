import type { Fault } from "../../core/fault.ts";
import { messageOf } from "../../runtime/owner-error.ts";
import { LinkError } from "../link.ts";
import type { Address } from "./address.ts";

export const TOKEN_REJECTED = "auth_invalid";

const RETRIED = "The connection is retried by itself.";

export const NOT_YET_CONNECTED: Fault = {
  cause: "The connection to Home Assistant is being made.",
  cure: "Wait a few seconds.",
};

export const CORE_STARTING: Fault = {
  cause: "Home Assistant is still starting.",
  cure: "Wait until it has finished; nothing else is needed.",
};

function rejectedToken({ supervised }: Address): Fault {
  return {
    cause: "Home Assistant rejected the access token.",
    cure: supervised
      ? "Restart the add-on, so that the Supervisor gives it a new token."
      : "Create a long-lived access token in Home Assistant under Profile > Security, set it as HA_TOKEN, and start again.",
  };
}

/** Why a connection could not be made, or ended. */
export function connectionFault(error: unknown, address: Address): Fault {
  const code = error instanceof LinkError ? error.code : "unreachable";
  const check = address.supervised ? "Check that Home Assistant is running." : "Check HA_URL, and that it is running.";
  const at = `Home Assistant at ${address.baseUrl}`;
  if (code === TOKEN_REJECTED) return rejectedToken(address);
  if (code === "disconnected") {
    return { cause: `${at} closed the connection.`, cure: `That is normal while it restarts. ${RETRIED}` };
  }
  if (code === "timeout") return { cause: `${at} does not answer.`, cure: `Restart it if this lasts. ${RETRIED}` };
  if (/^50[234]$/.test(code)) {
    return { cause: `${at} is down or restarting (HTTP ${code}).`, cure: `Start it if this lasts. ${RETRIED}` };
  }
  if (code === "403") {
    return {
      cause: `${at} refuses this machine (HTTP 403).`,
      cure: "Remove this machine's address from its ip_bans.yaml and restart it, or check the proxy in front of it.",
    };
  }
  if (/^\d+$/.test(code) || code === "bad_reply") {
    return {
      cause: `What answers at ${address.baseUrl} is not Home Assistant's websocket (${messageOf(error)}).`,
      cure: "Check the address, its port and http or https. A proxy in front of it must let websockets through.",
    };
  }
  if (/CERT|SSL|TLS|EPROTO|UNABLE_TO_VERIFY/.test(code)) {
    return {
      cause: `No secure connection could be made to ${at} (${code}).`,
      cure: "Use the name on its certificate, name your own authority in NODE_EXTRA_CA_CERTS, or use http if it has no certificate.",
    };
  }
  return { cause: `${at} cannot be reached (${code}).`, cure: `${check} ${RETRIED}` };
}
