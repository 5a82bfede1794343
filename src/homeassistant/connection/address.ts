import { OwnerError } from "../../runtime/owner-error.ts";

export interface Address {
  /** "http://host:8123", with no slash at the end and no credentials. */
  baseUrl: string;
  /** Through the Supervisor's proxy, which serves Core under /core. */
  supervised: boolean;
}

/** What gets pasted along with the address: the API's path, or the page that the browser was showing. */
const PASTED_PATH = /\/(api|lovelace|dashboard-[^/]*|home|profile|config|energy|developer-tools)(\/.*)?$/i;

function unquoted(text: string): string {
  return text.trim().replace(/^(["'])(.*)\1$/, "$2");
}

export function parseAddress(typed: string): Address {
  const text = unquoted(typed).replace(/^ws(s?):\/\//i, "http$1://");
  const spelt = text.includes("://") ? text : `http://${text}`;
  const url = URL.canParse(spelt) ? new URL(spelt) : null;
  if (!url || !/^https?:$/.test(url.protocol) || /^https?$/.test(url.hostname)) {
    throw new OwnerError(
      "HA_URL is not a web address.",
      "Set it to the address at which you open Home Assistant, such as http://192.168.1.10:8123.",
    );
  }
  const path = url.pathname.replace(PASTED_PATH, "").replace(/\/+$/, "");
  return { baseUrl: url.origin + path, supervised: path === "/core" };
}

export function parseToken(typed: string): string {
  const token = unquoted(typed).replace(/^bearer\s+/i, "");
  if (!/^[\x21-\x7e]+$/.test(token)) {
    throw new OwnerError(
      "HA_TOKEN is empty, or holds a space, a line break or another character that no token has.",
      "Create a long-lived access token in Home Assistant under Profile > Security, and paste it as one line.",
    );
  }
  return token;
}
