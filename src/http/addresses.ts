import { header, type Visit } from "./context.ts";

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i;

/** Node gives an IPv4 peer of a dual-stack socket as "::ffff:1.2.3.4". */
export function plainAddress(address: string): string {
  return address.replace(/^::ffff:/i, "");
}

export function peerOf(visit: Visit): string {
  return plainAddress(visit.env.incoming.socket.remoteAddress ?? "unknown");
}

export function isLoopback(host: string): boolean {
  return LOOPBACK.test(plainAddress(host));
}

/** A page that a name was rebound for still sends that name. */
export function hasLoopbackHost(visit: Visit): boolean {
  return isLoopback(header(visit, "host")?.replace(/:\d+$/, "") ?? "");
}

export function isLoopbackOrigin(origin: string): boolean {
  return isLoopback(/^https?:\/\/(.+?)(:\d+)?$/.exec(origin)?.[1] ?? "");
}

/** False when a browser says that the page which asks is not one of ours. */
export function isFromOwnPage(visit: Visit): boolean {
  const origin = header(visit, "origin");
  const site = header(visit, "sec-fetch-site") ?? "same-origin";
  return (
    site === "same-origin" && (origin === undefined || origin.replace(/^https?:\/\//, "") === header(visit, "host"))
  );
}
